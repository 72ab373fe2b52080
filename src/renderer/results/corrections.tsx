import type { ReactNode } from 'react';
import { OUTCOME_WORDS } from '../../shared/report/words.ts';
import type { Correction } from '../../shared/study/document.ts';
import { showTime } from '../parts/format.ts';
import { Section } from '../parts/section.tsx';
import { Value } from '../parts/value.tsx';

const WORDS_BY_OUTCOME: Record<string, string> = OUTCOME_WORDS;

export function Corrections({ corrections }: { corrections: Correction[] }): ReactNode {
  if (corrections.length === 0) return null;
  return (
    <Section title="Corrections made after a result was seen">
      <ol className="card rows-list">
        {corrections.map(({ at, reason, outcome, changes }) => (
          <li key={at}>
            <div className="grow">
              {changes.map(({ field, from, to }) => (
                <p key={field}>
                  {field}: from <Value value={from} compact /> to <Value value={to} compact />
                </p>
              ))}
              <q className="quote" dir="auto">
                {reason}
              </q>
            </div>
            <div className="muted aside">
              <time dateTime={at}>{showTime(at)}</time>
              <p>Before: {WORDS_BY_OUTCOME[outcome] ?? outcome}</p>
            </div>
          </li>
        ))}
      </ol>
    </Section>
  );
}
