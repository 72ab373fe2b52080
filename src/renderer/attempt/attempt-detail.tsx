import type { ReactNode } from 'react';
import { EVIDENCE_WORDS, showScore } from '../../shared/report/words.ts';
import type { AttemptView, ClaimView } from '../../shared/study/view.ts';
import { Facts } from '../parts/facts.tsx';
import { capitalised, showCount } from '../parts/format.ts';
import { Section } from '../parts/section.tsx';
import { Value } from '../parts/value.tsx';
import { Assumptions } from './assumptions.tsx';
import { FrozenInputs } from './frozen-inputs.tsx';
import { Notes } from './notes.tsx';

interface Props {
  claim: ClaimView;
  attempt: AttemptView;
}

export function AttemptDetail({ claim, attempt }: Props): ReactNode {
  const { counts, deviations, record } = attempt;
  return (
    <Section title={`Attempt ${claim.attempts.indexOf(attempt) + 1}`} className="attempt">
      <div className="card">
        <div className="section">
          <p className="muted">
            {attempt.finished ? capitalised(EVIDENCE_WORDS[attempt.evidence]) : 'Unfinished'} ·{' '}
            <span className="mono">{attempt.id}</span>
          </p>
          {attempt.finished && (
            <Facts
              layout="across"
              facts={Object.entries(counts).map(([name, count]) => [capitalised(name), showCount(count)])}
            />
          )}
        </div>
        {deviations.length > 0 && (
          <Section level={4} title="Deviations from the source">
            <Facts
              facts={deviations.map(({ setting, value, stated }) => [
                setting,
                <span key={setting}>
                  <Value value={value} /> where the source states <Value value={stated} />
                </span>,
              ])}
            />
          </Section>
        )}
        <Assumptions claim={claim} attempt={attempt} />
        <Notes claim={claim} attempt={attempt.id} />
        <Section level={4} title="For the record">
          <Facts
            facts={record.map(({ setting, stated, actual }) => [
              setting,
              <span key={setting}>
                <bdi>{actual === null ? 'Not recorded' : String(actual)}</bdi>{' '}
                <span className="muted">
                  ·{' '}
                  {stated === null ? (
                    'not stated'
                  ) : (
                    <>
                      stated as <Value value={stated} compact />
                    </>
                  )}
                </span>
              </span>,
            ])}
          />
        </Section>
        {attempt.groups.length > 1 && <Groups claim={claim} attempt={attempt} />}
        <FrozenInputs attempt={attempt} />
      </div>
    </Section>
  );
}

function Groups({ claim, attempt: { groups } }: Props): ReactNode {
  return (
    <details className="section">
      <summary>Scores of {showCount(groups.length)} groups</summary>
      <table>
        <thead>
          <tr>
            <th scope="col">Group</th>
            <th scope="col" className="number">
              Items
            </th>
            <th scope="col" className="number">
              Score
            </th>
          </tr>
        </thead>
        <tbody>
          {groups.map(({ group, items, score }) => (
            <tr key={group}>
              <th scope="row">
                <bdi>{group}</bdi>
              </th>
              <td className="number">{showCount(items)}</td>
              <td className="number">{showScore(score, claim)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  );
}
