import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { writeTinyCheckpoint } from '../../support/tiny-checkpoint.ts';

/** Markup and right-to-left text, which must both come through as the text that they are. */
export const MODEL_NAME = 'Adder <img src=x> نموذج';

function writeRecipe(folder: string, name: string, rows: object[], claim: object): void {
  writeFileSync(join(folder, `${name}.jsonl`), rows.map((row) => `${JSON.stringify(row)}\n`).join(''));
  writeFileSync(join(folder, `${name}.yaml`), stringify({ reprise: 1, title: `A study of ${name}`, claims: [claim] }));
}

/**
 * sums.yaml: twenty released outputs. Ten are right as they stand, five are right but end in a full stop, and five are
 * wrong. So the literal setup gives 50, and dropping the full stop gives the published 75.
 */
export function writeSumsRecipe(folder: string): void {
  const rows = Array.from({ length: 20 }, (_, place) => ({
    gold: String(place + 2),
    output: `${place} and 2 make that. Answer: ${place < 15 ? place + 2 : 0}${place >= 10 && place < 15 ? '.' : ''}`,
  }));
  writeRecipe(folder, 'sums', rows, {
    id: 'sums',
    model: MODEL_NAME,
    benchmark: 'Sums',
    metric: 'accuracy',
    published: '75.0',
    data: { files: 'sums.jsonl', gold: 'gold', response: 'output' },
    stated: {
      'parsing.parser': 'after_marker',
      'parsing.marker': { value: 'Answer:', quote: 'after the cue', page: 3 },
    },
  });
}

/** babble.yaml: a tiny model that generates for long enough to be interrupted. */
export function writeBabbleRecipe(folder: string, items: number): void {
  writeTinyCheckpoint(join(folder, 'model'));
  const rows = Array.from({ length: items }, (_, place) => ({
    question: `What follows ${place}?`,
    gold: `${place + 1}`,
  }));
  writeRecipe(folder, 'babble', rows, {
    id: 'babble',
    model: 'Tiny',
    benchmark: 'Counting',
    metric: 'accuracy',
    published: '50',
    data: { files: 'babble.jsonl', gold: 'gold' },
    assumed: { 'model.source': './model', 'prompt.template': '{{ question }}\n', 'decoding.max_tokens': 48 },
  });
}
