// SHA-256 of a checkpoint's files. Weights take seconds to hash, so theirs are remembered.
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { mkdir, readFile, realpath, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { homeFolder } from '../installation.ts';

/** File times are coarse: a file this new could be written again and keep them. */
const SETTLING_MILLISECONDS = 2000;

export async function hashFile(file: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(file, { highWaterMark: 1 << 18 })) hash.update(chunk);
  return hash.digest('hex');
}

export async function hashWeights(file: string): Promise<string> {
  const path = await realpath(file);
  const { size, mtimeMs, ctimeMs } = await stat(path);
  const key = createHash('sha256').update(JSON.stringify([path, size, mtimeMs, ctimeMs]));
  const note = join(homeFolder(), 'hashes', key.digest('hex'));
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
