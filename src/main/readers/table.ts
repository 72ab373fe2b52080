import { CsvError, parse } from 'csv-parse';
import { InputError, type Place } from '../../shared/problem.ts';
import { MAX_ROW_LENGTH, type NumberedRow, rowTooLong, type Source } from './format.ts';
import { detectLayout, isBlank, LINE_ENDINGS, quotesWrapCells } from './table-layout.ts';
import { countLineBreaks, readLines, readText } from './text.ts';

interface Cells {
  cells: string[];
  line: number;
  /** The row as it stands in the file. */
  raw: string;
}

/** Rows of delimited text. Every cell is a string, exactly as typed. */
export async function* readTable(source: Source, usual: string, columns?: string[]): AsyncGenerator<NumberedRow> {
  const { delimiter, preamble } = detectLayout(source, usual, columns);
  const quoted = delimiter !== '\t' || (await quotesWrapCells(source, preamble, !columns));
  let names = columns && checkNames(columns, { file: source.name });
  let toSkip = preamble;
  for await (const batch of quoted ? splitQuoted(source, delimiter) : splitAtTabs(source)) {
    for (const { cells, line, raw } of batch) {
      // In a table of one column, "" is how a writer tells an empty cell from a blank line.
      if (isBlank(cells) && !(names?.length === 1 && raw.startsWith('"'))) continue;
      if (toSkip-- > 0) continue;
      const at = { file: source.name, line };
      if (quoted) checkQuotes(cells, raw, delimiter, at);
      if (!names) {
        names = checkNames(
          cells.map((cell) => cell.trim()),
          at,
        );
        continue;
      }
      checkCells(cells, names, columns ? 'data.columns' : 'the header', at);
      yield { row: nameCells(cells, names), line };
    }
  }
}

async function* splitAtTabs(source: Source): AsyncGenerator<Cells[]> {
  let line = 1;
  for await (const lines of readLines(source))
    yield lines.map((raw) => ({ cells: raw.split('\t'), line: line++, raw }));
}

async function* splitQuoted(source: Source, delimiter: string): AsyncGenerator<Cells[]> {
  const batch: Cells[] = [];
  let line = 1;
  const parser = parse({
    delimiter,
    record_delimiter: LINE_ENDINGS,
    relax_quotes: true,
    relax_column_count: true,
    max_record_size: MAX_ROW_LENGTH,
    raw: true,
    // Rows are taken here rather than from the stream, which would lose those that come just before a fault.
    on_record: (entry) => {
      const { record, raw } = entry as unknown as { record: string[]; raw: string };
      batch.push({ cells: record, line, raw });
      // The parser's own count takes a CRLF inside a cell for two lines.
      line += record.reduce((count, cell) => count + countLineBreaks(cell), 1);
      return null;
    },
  });
  const failed = new Promise<unknown>((resolve) => parser.on('error', resolve));
  async function* feed(text: string | null): AsyncGenerator<Cells[]> {
    const error = await new Promise<unknown>((resolve) =>
      text === null ? parser.end(resolve) : parser.write(text, resolve),
    );
    yield batch.splice(0);
    if (error) throw explain(await failed, { file: source.name, line });
  }
  for await (const text of readText(source)) yield* feed(text);
  yield* feed(null);
}

function explain(error: unknown, at: Place): unknown {
  if (!(error instanceof CsvError)) return error;
  if (error.code === 'CSV_MAX_RECORD_SIZE') return rowTooLong(at);
  return badQuote(
    error.code === 'CSV_QUOTE_NOT_CLOSED' ? 'a quote opens in this row and is never closed' : error.message,
    at,
  );
}

/**
 * The parser is lenient so that `5" nail` is read. It then also lets a quoted cell run on past its closing quote, which
 * is how a forgotten quote swallows rows. Such a cell starts with a quote, but not as a writer would have put it.
 */
function checkQuotes(cells: string[], raw: string, delimiter: string, at: Place): void {
  for (const cell of cells) {
    // Where a space follows each delimiter, one that lacks its space would hide the quoted cell after it.
    const hidesCell = delimiter.length > 1 && cell.includes(`${delimiter.trim()}"`);
    if (!cell.startsWith('"') && !hidesCell) continue;
    const [firstLine = ''] = cell.split(/[\r\n]/, 1);
    const written = `"${cell.replaceAll('"', '""')}"`;
    if (!raw.includes(written)) {
      throw badQuote(
        `the cell ${JSON.stringify(firstLine.slice(0, 40))} ${hidesCell ? 'holds a quote after a delimiter that lacks its space' : 'opens with a quote that does not close at its end'}`,
        at,
      );
    }
  }
}

function badQuote(cause: string, at: Place): InputError {
  const hint = 'Put quotes around the whole cell and double each quote inside it: "She said ""yes""".';
  return new InputError('bad_quote', cause, { at, hint });
}

function checkNames(names: string[], at: Place): string[] {
  const seen = new Set<string>();
  for (const name of names) {
    if (name !== '' && seen.has(name)) {
      throw new InputError('duplicate_column', `two columns are named ${JSON.stringify(name)}`, {
        at,
        hint: 'Give each column its own name. If the table has no header, name its columns in data.columns.',
      });
    }
    seen.add(name);
  }
  return names;
}

function checkCells(cells: string[], names: string[], origin: string, at: Place): void {
  if (cells.length !== names.length) {
    const count = `${cells.length} ${cells.length === 1 ? 'cell' : 'cells'}`;
    throw new InputError('ragged_row', `this row has ${count}, but ${origin} has ${names.length}`, {
      at,
      hint: 'Give every row the same number of cells, and put quotes around a cell that holds a delimiter or a line break.',
    });
  }
  if (names.length > 1 && cells.every((cell, index) => cell.trim().toLowerCase() === names[index]?.toLowerCase())) {
    throw new InputError('repeated_header', `this row repeats ${origin}`, {
      at,
      hint: 'Remove the row. A table that has a header needs no data.columns.',
    });
  }
}

function nameCells(cells: string[], names: string[]): Record<string, string> {
  const entries: [string, string][] = [];
  for (const [index, cell] of cells.entries()) {
    // A column without a header gets the name that pandas gives it. Spreadsheets add empty ones, which mean nothing.
    if (names[index] || cell !== '') entries.push([names[index] || `Unnamed: ${index}`, cell]);
  }
  return Object.fromEntries(entries);
}
