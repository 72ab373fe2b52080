import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { _electron, type ElectronApplication, expect } from '@playwright/test';
import { electronBinary, electronPackage, hasDisplay } from '../../src/main/hosts/electron/binary.ts';
import { packageRoot } from '../../src/main/installation.ts';
import { complaintsOf, skipSaying, test } from './support/fixtures.ts';
import { type Capture, fromRecipeToReport } from './support/main-journey.ts';
import { writeSumsRecipe } from './support/recipes.ts';

/** Answers the save dialog, which Playwright cannot reach. */
function savesOf(app: ElectronApplication, path: string): Capture {
  return async (act) => {
    const saving = await app.evaluateHandle(({ session }, savePath) => {
      const done = new Promise<string>((resolve) => {
        session.defaultSession.once('will-download', (_, item) => {
          item.setSavePath(savePath);
          item.once('done', (_event, state) => resolve(state));
        });
      });
      return { done };
    }, path);
    await act();
    expect(await saving.evaluate(({ done }) => done)).toBe('completed');
    return readFileSync(path, 'utf8');
  };
}

test('in Electron, a recipe becomes an exported report, from a confined page', async ({ folder }) => {
  const installed = electronPackage();
  const executablePath = installed && electronBinary(installed);
  if (!executablePath) return skipSaying("the Electron test needs Electron's binary: run `npx install-electron`");
  if (!hasDisplay()) return skipSaying('the Electron test needs a display');

  writeSumsRecipe(folder);
  const { ELECTRON_RUN_AS_NODE: _, ...inherited } = process.env;
  const env = { ...inherited, REPRISE_HOME: join(folder, '.home') };
  const app = await _electron.launch({ executablePath, args: [packageRoot], cwd: folder, env });
  try {
    const page = await app.firstWindow();
    const complaints = complaintsOf(page);
    await fromRecipeToReport(page, savesOf(app, join(folder, 'report.html')));
    expect(complaints).toEqual([]);

    const reach = '[typeof require, typeof process, Object.keys(window.reprise).sort(), window.open("about:blank")]';
    expect(await page.evaluate(reach)).toEqual(['undefined', 'undefined', ['cancel', 'send'], null]);
  } finally {
    await app.close();
  }
});
