// A checkpoint's JSON files, kept with their text so that a message can name a line.
import { existsSync, readFileSync } from 'node:fs';
import { isObject, type JsonObject } from '../../shared/json.ts';
import { InputError, messageOf, type Place } from '../../shared/problem.ts';

export interface JsonFile {
  file: string;
  text: string;
  value: JsonObject;
}

export function readText(file: string): string {
  try {
    return readFileSync(file, 'utf8');
  } catch (error) {
    const cause = existsSync(file) ? `cannot be read (${messageOf(error)})` : 'is missing';
    throw new InputError('bad_model', `the file ${cause}`, { at: { file } });
  }
}

export function readJsonFile(file: string): JsonFile {
  return parseJsonFile(file, readText(file));
}

export function readOptionalJsonFile(file: string): JsonFile | null {
  return existsSync(file) ? readJsonFile(file) : null;
}

export function parseJsonFile(file: string, text: string): JsonFile {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    const cause = messageOf(error).replace(/( in JSON)? at position .*|, (\.\.\.)?".*/s, '');
    throw new InputError('bad_model', `not valid JSON (${cause})`, { at: { file, line: lineAt(text, faultIn(text)) } });
  }
  if (!isObject(value)) throw new InputError('bad_model', 'expected a JSON object', { at: { file, line: 1 } });
  return { file, text, value };
}

/** Where a key is first written. */
export function placeOf({ file, text }: JsonFile, key: string): Place {
  const offset = text.indexOf(`${JSON.stringify(key)}:`);
  return offset < 0 ? { file } : { file, line: lineAt(text, offset) };
}

function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}

/** V8 gives no position for some errors, so bisect for the longest start of the text that could still become JSON. */
function faultIn(text: string): number {
  let sound = 0;
  let broken = text.trimEnd().length + 1;
  while (broken - sound > 1) {
    const middle = (sound + broken) >> 1;
    if (couldBecomeJson(text.slice(0, middle))) sound = middle;
    else broken = middle;
  }
  return sound;
}

function couldBecomeJson(start: string): boolean {
  try {
    JSON.parse(start);
    return true;
  } catch (error) {
    const position = /at position (\d+)/.exec(messageOf(error))?.[1];
    return position === undefined ? messageOf(error).startsWith('Unexpected end') : Number(position) >= start.length;
  }
}
