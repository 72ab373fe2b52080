// Finds Electron's binary from plain Node. Importing the `electron` package would start a noisy download instead.
import { execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const DOWNLOAD_LIMIT_MS = 5 * 60_000;

/** The folder of the `electron` package, if it is installed. */
export function electronPackage(): string | null {
  try {
    return dirname(createRequire(import.meta.url).resolve('electron/package.json'));
  } catch {
    return null;
  }
}

/** The binary, if it is on disk, by the package's own rules. Nothing is downloaded. */
export function electronBinary(folder: string): string | null {
  const pointer = join(folder, 'path.txt');
  const name = existsSync(pointer) ? readFileSync(pointer, 'utf8') : 'electron';
  const binary = join(process.env.ELECTRON_OVERRIDE_DIST_PATH || join(folder, 'dist'), name);
  return existsSync(binary) ? binary : null;
}

/** Runs the package's own installer, which checks what it downloads against its list of hashes. */
export function downloadElectron(folder: string): Promise<string | null> {
  return new Promise((resolve) => {
    execFile(process.execPath, [join(folder, 'install.js')], { timeout: DOWNLOAD_LIMIT_MS }, (error) =>
      resolve(error ? null : electronBinary(folder)),
    );
  });
}

export function hasDisplay(): boolean {
  const { platform, env } = process;
  return platform === 'darwin' || platform === 'win32' || Boolean(env.DISPLAY || env.WAYLAND_DISPLAY);
}
