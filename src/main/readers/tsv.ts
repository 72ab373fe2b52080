import type { Format } from './format.ts';
import { readTable } from './table.ts';

export const tsv: Format = {
  recognizes: ({ extension }) => extension === 'tsv' || extension === 'tab',
  read: (source, options) => readTable(source, '\t', options.columns),
};
