// Published results, from data that is kept outside the project.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { reprise } from '../support/cli.ts';
import { sharedPath } from '../support/needs.ts';
import { scratch } from '../support/scratch.ts';

test.for(['acegpt-stem', 'bbh-codex', 'gsm8k-solutions', 'recounts'])(
  '%s has its known verdicts and scores',
  async (name, context) => {
    const expected = JSON.parse(readFileSync(sharedPath(context, 'recipes/expected.json'), 'utf8'))[name];
    const { stdout } = await reprise(
      'run',
      sharedPath(context, `recipes/${name}.yaml`),
      '--study',
      join(scratch(), 'study'),
      '--json',
    );
    const { claims } = JSON.parse(stdout);
    expect(claims.map((claim) => claim.id)).toEqual(Object.keys(expected));
    for (const { id, verdict, attempts } of claims) {
      expect(verdict).toMatchObject(expected[id].verdict);
      for (const { where, score, counts = {} } of expected[id].attempts) {
        const matching = attempts.filter(({ settings }) =>
          Object.entries(where).every(([setting, value]) => settings[setting] === value),
        );
        expect(matching).toMatchObject([{ score: expect.closeTo(score, 3), counts }]);
      }
    }
  },
);
