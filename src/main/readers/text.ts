import { isUtf8 } from 'node:buffer';
import { InputError } from '../../shared/problem.ts';
import { readBytes } from './bytes.ts';
import { MAX_ROW_LENGTH, rowTooLong, type Source } from './format.ts';

type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be';

/** A whole file as text: UTF-8 or UTF-16, less its byte-order mark. Line endings stay as they are. */
export function decodeText(bytes: Uint8Array, name: string): string {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  return createDecoder(buffer, name)(buffer, true);
}

/** The file as pieces of text. No piece ends inside a character, or between CR and LF. */
export async function* readText(source: Source): AsyncGenerator<string> {
  const decode = createDecoder(source.head, source.name);
  for await (const chunk of readBytes(source)) yield decode(chunk, false);
  yield decode(Buffer.alloc(0), true);
}

/** The file's lines, a batch at a time. LF, CRLF and CR each end a line; U+2028 and the like do not. */
export async function* readLines(source: Source): AsyncGenerator<string[]> {
  let unfinished = '';
  let count = 0;
  for await (const text of readText(source)) {
    const lines = text.includes('\r') ? text.split(/\r\n?|\n/) : text.split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    count += lines.length;
    yield lines;
    if (unfinished.length > MAX_ROW_LENGTH) throw rowTooLong({ file: source.name, line: count + 1 });
  }
  if (unfinished !== '') yield [unfinished];
}

/** What the first bytes roughly say, faults and all. */
export function previewText(head: Buffer): string {
  return new TextDecoder(detectEncoding(head)).decode(head);
}

export function countLineBreaks(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  for (let at = text.indexOf('\r'); at >= 0; at = text.indexOf('\r', at + 1)) if (text[at + 1] !== '\n') count++;
  return count;
}

function detectEncoding(head: Buffer): Encoding {
  if (head[0] === 0xff && head[1] === 0xfe) return 'utf-16le';
  if (head[0] === 0xfe && head[1] === 0xff) return 'utf-16be';
  // Without a mark, UTF-16 shows in its ASCII characters, whose every other byte is zero.
  const sample = head.subarray(0, 64);
  const zerosAt = (parity: number): number => sample.filter((byte, at) => byte === 0 && at % 2 === parity).length;
  const [even, odd] = [zerosAt(0), zerosAt(1)];
  if (Math.max(even, odd) < Math.max(2, sample.length / 16)) return 'utf-8';
  return odd > 4 * even ? 'utf-16le' : even > 4 * odd ? 'utf-16be' : 'utf-8';
}

function createDecoder(head: Buffer, name: string): (chunk: Buffer, last: boolean) => string {
  if (['fffe0000', '0000feff'].includes(head.toString('hex', 0, 4))) throw badEncoding('the file is UTF-32', name, 1);
  const encoding = detectEncoding(head);
  let heldBytes: Buffer = Buffer.alloc(0);
  let heldReturn = '';
  let atStart = true;
  let line = 1;

  return (chunk, last) => {
    const all = heldBytes.length > 0 ? Buffer.concat([heldBytes, chunk]) : chunk;
    const bytes = last ? all : all.subarray(0, endOfWholeCharacters(all, encoding));
    heldBytes = all.subarray(bytes.length);
    const decoded = encoding === 'utf-8' ? decodeUtf8(bytes) : decodeUtf16(bytes, encoding);
    let text = heldReturn + decoded.text;
    if (decoded.fault) throw badEncoding(decoded.fault, name, line + countLineBreaks(text));
    if (atStart && text !== '') {
      text = text.replace(/^\uFEFF+/, '');
      atStart = false;
    }
    heldReturn = !last && text.endsWith('\r') ? '\r' : '';
    if (heldReturn) text = text.slice(0, -1);
    line += countLineBreaks(text);
    return text;
  };
}

/** Where to cut so that a character which the next chunk may finish is held back. */
function endOfWholeCharacters(bytes: Buffer, encoding: Encoding): number {
  if (encoding === 'utf-8') {
    for (let at = bytes.length - 1; at >= Math.max(0, bytes.length - 3); at--) {
      if ((bytes[at] ?? 0) >= 0xc0) return at;
    }
    return bytes.length;
  }
  const end = bytes.length - (bytes.length % 2);
  const highByte = bytes[encoding === 'utf-16le' ? end - 1 : end - 2] ?? 0;
  return (highByte & 0xfc) === 0xd8 ? end - 2 : end;
}

/** With a fault, `text` is what stands before it. */
interface Decoded {
  text: string;
  fault?: string;
}

function decodeUtf8(bytes: Buffer): Decoded {
  const text = bytes.toString('utf8');
  if (isUtf8(bytes)) return { text };
  // The first fault is where the lenient reading, encoded again, parts from the bytes.
  const again = Buffer.from(text);
  const parting = bytes.findIndex((byte, at) => byte !== again[at]);
  const before = bytes.toString('utf8', 0, parting < 0 ? bytes.length : parting);
  const near = JSON.stringify(before.slice(-20).replace(/^.*[\r\n]/s, ''));
  return { text: before, fault: `the text${near === '""' ? '' : ` after ${near}`} is not valid UTF-8` };
}

const LONE_SURROGATE = /\p{Surrogate}/u;

function decodeUtf16(bytes: Buffer, encoding: Encoding): Decoded {
  const whole = bytes.subarray(0, bytes.length - (bytes.length % 2));
  const text = (encoding === 'utf-16be' ? Buffer.from(whole).swap16() : whole).toString('utf16le');
  const at = text.search(LONE_SURROGATE);
  if (at >= 0) return { text: text.slice(0, at), fault: 'the text is not valid UTF-16' };
  return whole.length === bytes.length ? { text } : { text, fault: 'the UTF-16 text ends inside a character' };
}

// A code page is not guessed: the same bytes are "é" in one and "й" in another, and a prompt must not depend on luck.
function badEncoding(cause: string, file: string, line: number): InputError {
  return new InputError('bad_encoding', cause, {
    at: { file, line },
    hint: 'The file may be in a Windows code page, or cut short. Save it as UTF-8 (in Excel, "CSV UTF-8").',
  });
}
