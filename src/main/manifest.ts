import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from './installation.ts';

interface Manifest {
  version: string;
  dependencies: Record<string, string>;
}

/** Our own package.json. */
export function readManifest(): Manifest {
  return JSON.parse(readFileSync(join(packageRoot, 'package.json'), 'utf8')) as Manifest;
}
