// Weights take seconds to hash, so their SHA-256 is remembered.
import { mkdir, readFile, realpath, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { hashFile, hashValue } from '../files/hash.ts';
import { homeFolder } from '../installation.ts';

/** File times are coarse: a file this new could be written again and keep them. */
const SETTLING_MILLISECONDS = 2000;

export async function hashWeights(file: string): Promise<string> {
  const path = await realpath(file);
  const { size, mtimeMs, ctimeMs } = await stat(path);
  const key = hashValue([path, size, mtimeMs, ctimeMs]);
  const note = join(homeFolder(), 'hashes', key);
  const remembered = await readFile(note, 'utf8').catch(() => '');
  if (/^[0-9a-f]{64}$/.test(remembered)) return remembered;

  const settled = Date.now() - ctimeMs > SETTLING_MILLISECONDS;
  const hash = await hashFile(path);
  if (settled) await remember(note, hash);
  return hash;
}

async function remember(note: string, hash: string): Promise<void> {
  try {
    await mkdir(dirname(note), { recursive: true });
    await writeFile(note, hash);
  } catch {
    // A home that cannot be written to only costs the time to hash again.
  }
}
