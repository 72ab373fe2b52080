import type { Locator, Page } from '@playwright/test';

export class HomePage {
  readonly page: Page;
  readonly problem: Locator;

  constructor(page: Page) {
    this.page = page;
    this.problem = page.getByRole('alert');
  }

  async choose(name: string): Promise<void> {
    await this.page.getByRole('region', { name: 'Folder' }).getByRole('button', { name }).click();
  }

  async openPath(path: string): Promise<void> {
    await this.page.getByLabel('Path of a study or recipe').fill(path);
    await this.page.keyboard.press('Enter');
  }
}
