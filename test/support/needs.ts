import { existsSync } from 'node:fs';
import { resolve } from 'node:path';

const sharedFolder = resolve(import.meta.dirname, '../../../shared');

/** Skips a test, saying why. In CI a missing need is a failure, so that nothing goes untested unseen. */
export function lacking(context: { skip: (why: string) => never }, why: string): never {
  if (process.env.CI) throw new Error(`CI must not skip this test: ${why}`);
  return context.skip(why);
}

/** The path of outside data, which is kept in a folder beside the project. */
export function sharedPath(context: { skip: (why: string) => never }, path: string) {
  if (!existsSync(sharedFolder)) context.skip('needs the outside data in ../shared');
  return resolve(sharedFolder, path);
}
