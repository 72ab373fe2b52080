import { asRow, type Format } from './format.ts';
import { parseJson } from './parse-json.ts';
import { readLines } from './text.ts';

const EXTENSIONS = ['jsonl', 'ndjson', 'jsonlines'];

/** One object on each line. */
export const jsonLines: Format = {
  recognizes({ opening, extension }, options) {
    if (options.rows) return false;
    // Lists, and objects that run over several lines, are left to the JSON reader, whatever the file is called.
    if (/^(\[|[^\r\n]*[{[,:][ \t]*[\r\n])/.test(opening)) return false;
    return EXTENSIONS.includes(extension) || (!options.columns && /^\{\s*"[^\r\n]*\}[ \t]*[\r\n]\s*\{/.test(opening));
  },

  async *read(source) {
    let line = 0;
    for await (const lines of readLines(source)) {
      for (const text of lines) {
        line++;
        // Trimming also takes the byte-order marks that joining files leaves at the start of a line.
        const trimmed = text.trim();
        if (trimmed === '') continue;
        const at = { file: source.name, line };
        yield { row: asRow(parseJson(trimmed, at), at), line };
      }
    }
  },
};
