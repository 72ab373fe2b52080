// Starts Electron on this package, from the command line's Node.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { messageOf } from '../../../shared/problem.ts';
import { packageRoot } from '../../installation.ts';
import { downloadElectron, electronBinary, electronPackage, hasDisplay } from './binary.ts';

/** A failure sooner than this is taken to mean that Electron cannot run on this machine. */
const START_MS = 15_000;
const KEPT_ERROR_CHARACTERS = 2000;

export type WindowEnd = { ended: 'closed' } | { ended: 'unavailable' | 'crashed'; why: string };

export async function launchWindow(path: string | null): Promise<WindowEnd> {
  if (!hasDisplay()) return { ended: 'unavailable', why: 'there is no display' };
  const folder = electronPackage();
  if (!folder) return { ended: 'unavailable', why: 'Electron is not installed' };
  let binary = electronBinary(folder);
  if (!binary) {
    process.stderr.write('Downloading Electron, which is done once…\n');
    binary = await downloadElectron(folder);
  }
  return binary ? runElectron(binary, path) : { ended: 'unavailable', why: 'Electron could not be downloaded' };
}

async function runElectron(binary: string, path: string | null): Promise<WindowEnd> {
  // Some editors set this in their terminals, and Electron would then be only Node.
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
  const started = performance.now();
  const child = spawn(binary, [packageRoot, ...(path === null ? [] : [`--open=${path}`])], {
    env,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  // Chromium is talkative even when all is well, so what it says is shown only after a failure.
  let said = '';
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    said = (said + text).slice(-KEPT_ERROR_CHARACTERS);
  });
  let told = false;
  const stop = (): void => {
    told = true;
    child.kill();
  };
  process.on('SIGINT', stop).on('SIGTERM', stop);
  try {
    const [code, signal] = await once(child, 'close');
    if (code === 0 || told) return { ended: 'closed' };
    const lastWords = said.trim().split('\n').at(-1);
    const why = `Electron stopped with ${signal ?? `exit code ${code}`}${lastWords ? ` (${lastWords})` : ''}`;
    return { ended: performance.now() - started < START_MS ? 'unavailable' : 'crashed', why };
  } catch (error) {
    return { ended: 'unavailable', why: `Electron could not be started (${messageOf(error)})` };
  } finally {
    process.off('SIGINT', stop).off('SIGTERM', stop);
  }
}
