import { expect, type Locator, type Page } from '@playwright/test';

export class ResultsPanel {
  readonly page: Page;
  readonly attempts: Locator;
  readonly marks: Locator;
  readonly marksInBand: Locator;
  readonly band: Locator;
  readonly slider: Locator;
  readonly preview: Locator;
  readonly corrections: Locator;

  constructor(page: Page) {
    this.page = page;
    this.attempts = page.getByRole('region', { name: 'Attempts' }).locator('tbody tr');
    this.marks = page.locator('.recharts-scatter .marker');
    this.marksInBand = page.locator('.recharts-scatter .marker.filled');
    this.band = page.getByRole('spinbutton', { name: 'Band' });
    this.slider = page.getByRole('slider');
    this.preview = page.getByRole('status').filter({ hasText: 'Preview only' });
    this.corrections = page.getByRole('region', { name: 'Corrections' });
  }

  async keepBand(): Promise<void> {
    await this.page.getByRole('button', { name: 'Keep this band' }).click();
  }

  async select(setup: string): Promise<void> {
    await this.attempts.getByRole('radio', { name: setup }).check();
  }

  async explain(setting: string, reason: string): Promise<void> {
    await this.page.getByLabel(`Reason for ${setting}`).fill(reason);
    await this.page.keyboard.press('Enter');
    await expect(this.page.getByRole('status').filter({ hasText: 'Saved' })).toBeVisible();
  }

  async addNote(text: string): Promise<void> {
    await this.page.getByLabel('Another assumption').fill(text);
    await this.page.keyboard.press('Enter');
    await expect(this.page.getByText(text)).toBeVisible();
  }
}
