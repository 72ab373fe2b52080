import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import type { StudyView } from '../../src/shared/study/view.ts';
import { HomePage } from './pages/home-page.ts';
import { StudyPage } from './pages/study-page.ts';
import { needChromium, test } from './support/fixtures.ts';
import { type Capture, fromRecipeToReport } from './support/main-journey.ts';
import { writeBabbleRecipe, writeSumsRecipe } from './support/recipes.ts';

test.beforeAll(needChromium);

function downloadsOf(page: Page): Capture {
  return async (act) => {
    const [download] = await Promise.all([page.waitForEvent('download'), act()]);
    return readFileSync(await download.path(), 'utf8');
  };
}

test('a recipe becomes an exported report', async ({ page, folder, serve }) => {
  writeSumsRecipe(folder);
  await serve();
  const capture = downloadsOf(page);
  await fromRecipeToReport(page, capture);

  // A reload comes back to the study, and every other format holds its result.
  await page.reload();
  const study = new StudyPage(page);
  const expected = { Markdown: 'Reproduced with assumptions', CSV: 'exact', JSON: 'with_assumptions', Recipe: 'drop' };
  for (const [format, text] of Object.entries(expected))
    expect(await capture(() => study.export(format))).toContain(text);
});

test('a frozen reading moves only by a correction with a reason', async ({ page, folder, serve }) => {
  writeSumsRecipe(folder);
  await serve('sums.yaml');
  const study = new StudyPage(page);
  await study.run();
  await expect(study.verdict).toContainText('Not reproduced');

  const worksheet = await study.worksheet();
  const stated = await worksheet.edit('parsing.marker', 'Stated');
  await stated.getByLabel('Value').fill('A:');
  await stated.getByRole('button', { name: 'Save' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Cancel' }).click();
  await stated.getByRole('button', { name: 'Cancel' }).click();
  await expect(worksheet.row('parsing.marker')).toContainText('Answer:');

  const assumed = await worksheet.edit('parsing.trailing_period', 'Assumed');
  await assumed.getByLabel('Assumed value').selectOption('drop');
  await assumed.getByRole('button', { name: 'Save as a further setup' }).click();
  const row = worksheet.row('parsing.trailing_period');
  await expect(row).toContainText('Since the reading froze, assumed as drop');
  await study.run();
  await expect(study.verdict).toContainText('Reproduced with assumptions');

  await row.getByRole('button', { name: 'Make it a correction' }).click();
  await study.giveReason('I misread the appendix');
  await expect(study.verdict).toContainText('Reproduced as published');
  await expect((await study.results()).corrections.getByRole('listitem')).toHaveText([/I misread the appendix/]);
});

test('a cancelled run of a model goes on from where it stopped', async ({ page, folder, serve }) => {
  const items = 500;
  writeBabbleRecipe(folder, items);
  await serve('babble.yaml');
  const study = new StudyPage(page);
  await study.startRun();
  await study.firstResponses();
  await study.cancel();
  await expect(study.statusBar).toContainText('Cancelled');
  await expect((await study.results()).attempts).toHaveText([/unfinished/]);
  await expect(study.verdict).toContainText('Pending');

  await study.run();
  const view: StudyView = JSON.parse(await downloadsOf(page)(() => study.export('JSON')));
  const attempts = view.claims[0]?.attempts ?? [];
  expect(attempts).toMatchObject([{ finished: true, counts: { items }, frozen: { command: ['browser'] } }]);
  expect(attempts[0]?.work?.reused).toBeGreaterThan(0);
  expect(attempts[0]?.work?.computed).toBe(items - (attempts[0]?.work?.reused ?? 0));
});

test('what goes wrong is said, with what to do', async ({ page, folder, serve, complaints }) => {
  writeSumsRecipe(folder);
  const recipe = readFileSync(join(folder, 'sums.yaml'), 'utf8');
  writeFileSync(join(folder, 'typo.yaml'), recipe.replace('parsing.marker', 'parsing.markr'));
  const app = await serve();
  const home = new HomePage(page);
  await home.openPath('typo.yaml');
  await expect(home.problem).toContainText(/typo\.yaml:\d+.*parsing\.markr.*parsing\.marker/s);

  await app.stop();
  await home.openPath('sums.yaml');
  await expect(home.problem).toContainText(/cannot reach Reprise.*start it again/);
  expect(complaints.splice(0)).toEqual([expect.stringContaining('ERR_CONNECTION_REFUSED')]);
});

test('the worksheet takes a conflict, and a template with all its whitespace', async ({ page, folder, serve }) => {
  writeBabbleRecipe(folder, 2);
  await serve('babble.yaml');
  const worksheet = await new StudyPage(page).worksheet();

  const stated = await worksheet.edit('prompt.shots', 'Stated');
  await stated.getByLabel('Quote').fill('zero-shot');
  await stated.getByRole('button', { name: 'Add a statement' }).click();
  const second = stated.getByRole('group', { name: 'Statement 2' }).getByLabel('Value');
  await second.fill('five');
  await second.press('Enter');
  await expect(stated.getByRole('alert')).toHaveText('prompt.shots: expected a number');
  await second.fill('5');
  await second.press('Enter');
  const row = worksheet.row('prompt.shots');
  await expect(row).toContainText(/conflicting.*The source: 0 zero-shot.*The source: 5/);
  await expect(row.getByRole('button', { name: 'Edit' })).toBeFocused();

  const template = ' Q:\t{{ question }}\nA: ';
  const assumed = await worksheet.edit('prompt.template', 'Assumed');
  await assumed.getByLabel('Assumed value').fill(template);
  await assumed.getByRole('button', { name: 'Save' }).click();
  await expect(assumed).toBeHidden();
  const shown = worksheet.row('prompt.template').locator('.value');
  await expect(shown).toHaveJSProperty('textContent', template);
  await expect(shown.locator('span')).toHaveClass(['space', 'tab', 'space', 'space', 'newline', 'space']);
});

test('the example opens with its three outcomes', async ({ page, serve }) => {
  await serve();
  await page.getByRole('button', { name: 'Open the example' }).click();
  const claims = page.getByRole('navigation', { name: 'Claims' });
  for (const outcome of ['Reproduced as published', 'Reproduced with assumptions', 'Not reproduced']) {
    await claims.getByRole('button', { name: outcome }).click();
    await expect(new StudyPage(page).verdict).toContainText(outcome);
  }
});
