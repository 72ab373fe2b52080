// A lock between processes that clears itself when its holder has died.
import { randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { utimes } from 'node:fs/promises';
import { hostname } from 'node:os';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf } from './errors.ts';

const HEARTBEAT_MS = 5_000;
/** Covers what a process id cannot: a holder on another machine, a thread that died, an id that was used again. */
const SILENCE_MS = 120_000;
const UNWRITTEN_MS = 2_000;
const RETRY_MS = 50;

function isAlive(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return true;
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

function holderOf(path: string): { token: string; pid: number; abandoned: boolean } | null {
  try {
    const token = readFileSync(path, 'utf8');
    const age = Date.now() - statSync(path).mtimeMs;
    const [pid, host] = token.split('\n');
    const dead = host === undefined ? age > UNWRITTEN_MS : host === hostname() && !isAlive(Number(pid));
    return { token, pid: Number(pid), abandoned: dead || age > SILENCE_MS };
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return null;
    throw error;
  }
}

/** Synchronous, to keep the time between looking at a lock and removing it as short as it can be. */
function release(path: string, token: string): void {
  if (holderOf(path)?.token === token) rmSync(path, { force: true });
}

function tryTake(path: string, token: string): boolean {
  mkdirSync(dirname(path), { recursive: true });
  try {
    writeFileSync(path, token, { flag: 'wx' });
    return true;
  } catch (error) {
    if (codeOf(error) === 'EEXIST') return false;
    throw error;
  }
}

export async function withLock<T>(
  path: string,
  work: () => Promise<T>,
  waiting: { signal?: AbortSignal; onWait?: (pid: number) => void } = {},
): Promise<T> {
  const token = [process.pid, hostname(), randomUUID()].join('\n');
  let told = false;
  while (!tryTake(path, token)) {
    const holder = holderOf(path);
    if (!holder) continue;
    if (holder.abandoned) {
      release(path, holder.token);
      continue;
    }
    if (!told) waiting.onWait?.(holder.pid);
    told = true;
    await sleep(RETRY_MS, undefined, { signal: waiting.signal });
  }
  const beat = (): void => void utimes(path, new Date(), new Date()).catch(() => undefined);
  const heartbeat = setInterval(beat, HEARTBEAT_MS).unref();
  try {
    return await work();
  } finally {
    clearInterval(heartbeat);
    release(path, token);
  }
}
