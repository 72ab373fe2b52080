import { isObject, type JsonObject } from '../../shared/json.ts';
import { InputError, type Place } from '../../shared/problem.ts';

export interface DataFile {
  /** Where the bytes are. */
  path: string;
  /** The person's own path to it, which gives the extension and stands in messages. */
  name: string;
}

export interface ReadOptions {
  /** The dotted path to the list inside a JSON file. */
  rows?: string;
  /** Names for a table that has no header. */
  columns?: string[];
}

export interface NumberedRow {
  row: JsonObject;
  /** The line where the row starts, from 1. In a file that has no lines, the row's number. */
  line: number;
}

/** A data file whose opening has been seen. */
export interface Source extends DataFile {
  /** In lower case, without the dot and without `.gz`. */
  extension: string;
  gzipped: boolean;
  /** The first bytes, unpacked. */
  head: Buffer;
  /** The same as text, from its first visible character. For telling formats apart only: it is decoded leniently. */
  opening: string;
}

export interface Format {
  recognizes(source: Source, options: ReadOptions): boolean;
  read(source: Source, options: ReadOptions): AsyncIterable<NumberedRow>;
}

/** Far above any real item, and low enough that a missing quote or bracket cannot fill the memory. */
export const MAX_ROW_LENGTH = 64 * 2 ** 20;

export function rowTooLong(at: Place): InputError {
  return new InputError('row_too_long', `this row is longer than ${MAX_ROW_LENGTH / 2 ** 20} MB`, {
    at,
    hint: 'Look for a quote or bracket that is never closed. If the rows are a list inside a JSON file, set data.rows.',
  });
}

export function asRow(value: unknown, at: Place): JsonObject {
  if (isObject(value)) return value;
  const kind = value === null ? 'null' : Array.isArray(value) ? 'a list' : `a ${typeof value}`;
  throw new InputError('row_not_object', `this row is ${kind}, not an object with named fields`, {
    at,
    hint: 'Write each row like {"question": "…", "answer": "…"}.',
  });
}
