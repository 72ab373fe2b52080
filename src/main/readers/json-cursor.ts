import type { Json } from '../../shared/json.ts';
import { InputError, type Place } from '../../shared/problem.ts';
import { MAX_ROW_LENGTH, rowTooLong, type Source } from './format.ts';
import { closingQuote, isEscaped, parseJson } from './parse-json.ts';
import { readText } from './text.ts';

/** Steps through a JSON file of any size. It only finds where values end; `JSON.parse` reads them. */
export class JsonCursor {
  readonly #name: string;
  readonly #pieces: AsyncGenerator<string>;
  #text = '';
  #position = 0;
  #line = 1;

  constructor(source: Source) {
    this.#name = source.name;
    this.#pieces = readText(source);
  }

  get place(): Required<Place> {
    return { file: this.#name, line: this.#line };
  }

  async close(): Promise<void> {
    await this.#pieces.return(undefined);
  }

  /** Moves to the next visible character and gives it, or '' at the end of the file. */
  async peek(): Promise<string> {
    do {
      for (; this.#position < this.#text.length; this.#position++) {
        const character = this.#text.charAt(this.#position);
        if (character === '\n' || (character === '\r' && this.#text[this.#position + 1] !== '\n')) this.#line++;
        else if (!' \t\r\uFEFF'.includes(character)) return character;
      }
    } while (await this.#refill());
    return '';
  }

  /** Stands at each element of a list in turn, giving its index. The caller reads or skips the element. */
  async *elements(): AsyncGenerator<number> {
    await this.#take('[');
    if ((await this.peek()) === ']') await this.#take(']');
    else {
      let index = 0;
      do {
        await this.#expectValue();
        yield index++;
      } while ((await this.#take(',]')) === ',');
    }
  }

  /** Stands at each value of an object in turn, giving its key. The caller reads or skips the value. */
  async *members(): AsyncGenerator<string> {
    await this.#take('{');
    if ((await this.peek()) === '}') await this.#take('}');
    else {
      do {
        const next = await this.peek();
        if (next !== '"') throw this.#unexpected(next, 'a name in double quotes');
        const key = String(await this.read());
        await this.#take(':');
        await this.#expectValue();
        yield key;
      } while ((await this.#take(',}')) === ',');
    }
  }

  /** The value that starts here. */
  async read(): Promise<Json> {
    const at = this.place;
    return parseJson(await this.#scan(true), at);
  }

  async skip(): Promise<void> {
    await this.#scan(false);
  }

  async #scan(keep: boolean): Promise<string> {
    const at = this.place;
    const isBare = !'{["'.includes(this.#text.charAt(this.#position));
    const state = { depth: 0, inString: false, escaped: false };
    let kept = '';
    do {
      const start = this.#position;
      const ended = isBare ? this.#advanceBare() : this.#advance(state);
      if (keep) kept += this.#text.slice(start, this.#position);
      if (ended) return kept;
      if (kept.length > MAX_ROW_LENGTH) throw rowTooLong(at);
    } while (await this.#refill());
    // The parser names a stray quote or bracket more exactly than the end of the file does.
    if (keep) parseJson(kept, at);
    if (isBare) return kept;
    throw cutShort(at);
  }

  #advanceBare(): boolean {
    const end = /[\s,\]}]/g;
    end.lastIndex = this.#position;
    const match = end.exec(this.#text);
    this.#position = match?.index ?? this.#text.length;
    return match !== null;
  }

  /** Moves to the end of the value and gives true, or to the end of the text in hand. */
  #advance(state: { depth: number; inString: boolean; escaped: boolean }): boolean {
    const text = this.#text;
    let at = this.#position;
    let ended = false;
    while (!ended && at < text.length) {
      if (state.inString) {
        const from = state.escaped ? at + 1 : at;
        const quote = closingQuote(text, from);
        state.inString = quote < 0;
        state.escaped = quote < 0 && isEscaped(text, text.length, from);
        at = quote < 0 ? text.length : quote + 1;
      } else {
        const character = text[at++];
        if (character === '"') state.inString = true;
        else if (character === '{' || character === '[') state.depth++;
        else if (character === '}' || character === ']') state.depth--;
        else if (character === '\n' || (character === '\r' && text[at] !== '\n')) this.#line++;
      }
      ended = state.depth === 0 && !state.inString;
    }
    this.#position = at;
    return ended;
  }

  async #refill(): Promise<boolean> {
    const piece = await this.#pieces.next();
    this.#text = piece.done ? '' : piece.value;
    this.#position = 0;
    return !piece.done;
  }

  async #take(allowed: string): Promise<string> {
    const next = await this.peek();
    if (next === '' || !allowed.includes(next)) {
      throw this.#unexpected(next, [...allowed].map((character) => `"${character}"`).join(' or '));
    }
    this.#position++;
    return next;
  }

  async #expectValue(): Promise<void> {
    const next = await this.peek();
    if (!/[-\d"{[tfnNI]/.test(next)) throw this.#unexpected(next, 'a value');
  }

  #unexpected(found: string, expected: string): InputError {
    if (found === '') return cutShort(this.place);
    return new InputError('bad_json', `not valid JSON: found ${JSON.stringify(found)} where ${expected} should be`, {
      at: this.place,
      hint: 'JSON needs commas between rows, and allows no comments and no comma before a closing bracket.',
    });
  }
}

function cutShort(at: Place): InputError {
  return new InputError('bad_json', 'not valid JSON: the file ends before its brackets are closed', {
    at,
    hint: 'The file may be cut short. Download or write it again.',
  });
}
