import type { Locator, Page } from '@playwright/test';

export class WorksheetPanel {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  row(setting: string): Locator {
    return this.page.getByRole('listitem', { name: setting, exact: true });
  }

  /** Opens one part of a setting's editor, and gives its form. */
  async edit(setting: string, part: 'Assumed' | 'Candidates' | 'Stated' | 'Confirmed'): Promise<Locator> {
    const row = this.row(setting);
    await row.getByRole('button', { name: 'Edit' }).click();
    await row.getByRole('tab', { name: part }).click();
    return row.getByRole('tabpanel');
  }
}
