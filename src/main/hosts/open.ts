import { resolve } from 'node:path';
import { serveToBrowser } from './browser/serve.ts';
import { launchWindow } from './electron/launch.ts';

/** Shows the app on a study or recipe, in a window if one can be had, until it is closed or the process is stopped. */
export async function openApp(options: { path: string | null; browser: boolean }): Promise<void> {
  const path = options.path === null ? null : resolve(options.path);
  if (!options.browser) {
    const window = await launchWindow(path);
    if (window.ended === 'closed') return;
    if (window.ended === 'crashed') throw new Error(window.why);
    process.stderr.write(`Reprise cannot open its own window: ${window.why}. It serves the same app to a browser.\n`);
  }
  await serveToBrowser(path);
}
