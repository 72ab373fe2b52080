// A recipe lets a plain value stand for `{ value }`, and one statement for a list of them.
import { isObject, type Json, type JsonObject } from '../json.ts';

function mapTable(table: Json | undefined, change: (entry: Json) => Json): Json | undefined {
  return isObject(table)
    ? Object.fromEntries(Object.entries(table).map(([key, entry]) => [key, change(entry)]))
    : table;
}

function isEntry(entry: Json): entry is JsonObject {
  return isObject(entry) && ['value', 'quote', 'reason'].some((key) => key in entry);
}

function spelledEntry(entry: Json): Json {
  return isEntry(entry) ? entry : { value: entry };
}

/** A list of entries is a conflict; any other list is one value, such as the stop strings. */
function spelledStatements(entry: Json): Json {
  return Array.isArray(entry) && entry.some(isEntry) ? entry.map(spelledEntry) : [spelledEntry(entry)];
}

function shortEntry(entry: Json): Json {
  const bare = isObject(entry) && Object.keys(entry).length === 1 ? entry.value : undefined;
  return bare === undefined || isEntry(bare) ? entry : bare;
}

function shortStatements(entry: Json): Json {
  return Array.isArray(entry) && entry.length === 1 ? shortEntry(entry[0] ?? null) : entry;
}

function rewrite(claim: JsonObject, statements: (entry: Json) => Json, assumption: (entry: Json) => Json): JsonObject {
  const sections = {
    stated: mapTable(claim.stated, statements),
    confirmed: mapTable(claim.confirmed, statements),
    assumed: mapTable(claim.assumed, assumption),
  };
  // A key with nothing after it, as is left when its lines are commented out, says nothing.
  const isEmpty = (value: Json | undefined): boolean =>
    value == null || (typeof value === 'object' && Object.keys(value).length === 0);
  return Object.fromEntries(
    Object.entries({ ...claim, ...sections }).flatMap(([key, value]) =>
      value === undefined || isEmpty(value) ? [] : [[key, value]],
    ),
  );
}

export function spellOut(claim: Json): Json {
  return isObject(claim) ? rewrite(claim, spelledStatements, spelledEntry) : claim;
}

export function shorten(claim: JsonObject): JsonObject {
  return rewrite(claim, shortStatements, shortEntry);
}
