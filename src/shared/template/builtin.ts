import { fail, type Value } from './values.ts';

/** A method, filter or test: something that takes a subject and Python-style arguments. */
export type Builtin<Subject = Value> = (
  subject: Subject,
  positional: Value[],
  named: ReadonlyMap<string, Value>,
) => Value;

export const REQUIRED = undefined;
export const NO_NAMED: ReadonlyMap<string, Value> = new Map();

/** Binds arguments to parameters, given in order with their defaults. An argument that fits none is never ignored. */
export function builtin<Name extends string, Subject = Value>(
  parameters: Record<Name, Value | undefined>,
  run: (subject: Subject, bound: Record<Name, Value>) => Value,
): Builtin<Subject> {
  const names = Object.keys(parameters) as Name[];
  return (subject, positional, named) => {
    if (positional.length > names.length) fail(`it takes at most ${names.length} arguments, not ${positional.length}`);
    for (const name of named.keys()) {
      if (names.indexOf(name as Name) < positional.length) fail(`it cannot take the argument "${name}" here`);
    }
    const bound = {} as Record<Name, Value>;
    for (const [at, name] of names.entries()) {
      const value = at < positional.length ? positional[at] : named.has(name) ? named.get(name) : parameters[name];
      bound[name] = value === undefined ? fail(`it needs the argument "${name}"`) : value;
    }
    return run(subject, bound);
  };
}

/** A Map, so that a name like "constructor" finds nothing. */
export function table<Entry>(entries: Record<string, Entry>): ReadonlyMap<string, Entry> {
  return new Map(Object.entries(entries));
}
