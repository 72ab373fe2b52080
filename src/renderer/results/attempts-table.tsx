import type { ReactNode } from 'react';
import { showGap, showInterval, showScore, showSetup } from '../../shared/report/words.ts';
import type { AttemptView, ClaimView, SideScore } from '../../shared/study/view.ts';
import { agrees } from '../../shared/verdict/agreement.ts';
import { showCount } from '../parts/format.ts';
import { Changes } from '../parts/value.tsx';
import { kindOf, MarkerIcon } from './marker.tsx';

interface Props {
  claim: ClaimView;
  selected: string;
  onSelect: (attempt: string) => void;
}

export function AttemptsTable({ claim, selected, onSelect }: Props): ReactNode {
  const parsed = claim.attempts.some(({ parsers }) => parsers !== null);
  return (
    <div className="card scrolls">
      <table className="attempts">
        <thead>
          <tr>
            <th scope="col">Setup</th>
            <th scope="col" className="number">
              Score
            </th>
            <th scope="col" className="number">
              Gap
            </th>
            <th scope="col">Agreement</th>
            {parsed && (
              <>
                <th scope="col" className="number">
                  Strict
                </th>
                <th scope="col" className="number">
                  Permissive
                </th>
              </>
            )}
          </tr>
        </thead>
        <tbody>
          {claim.attempts.map((attempt, place) => (
            <tr key={attempt.id} className={attempt.id === selected ? 'selected' : undefined}>
              <th scope="row">
                <label className="setup">
                  <input
                    type="radio"
                    name="attempt"
                    checked={attempt.id === selected}
                    onChange={() => onSelect(attempt.id)}
                  />
                  <span className="muted number">{place + 1}</span> <Setup attempt={attempt} />
                </label>
              </th>
              <td className="number">
                <strong>{showScore(attempt.score, claim)}</strong>
                {attempt.interval && <small>{showInterval(attempt, claim)}</small>}
                {attempt.counts.unparsed > 0 && <small>{showCount(attempt.counts.unparsed)} unparsed</small>}
              </td>
              <td className="number">{showGap(attempt.score, claim)}</td>
              <td className="agreement">
                <MarkerIcon kind={kindOf(attempt)} filled={agrees(attempt.agreement)} />{' '}
                {attempt.agreement ?? 'unfinished'}
              </td>
              {parsed && (
                <>
                  <SideCell side={attempt.parsers?.strict} claim={claim} />
                  <SideCell side={attempt.parsers?.permissive} claim={claim} />
                </>
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Setup({ attempt }: { attempt: AttemptView }): ReactNode {
  const { literal, changes, deviations, evidence, superseded } = attempt;
  return (
    <span>
      {literal || Object.keys(changes).length === 0 ? showSetup(attempt) : <Changes changes={changes} />}{' '}
      {deviations.length > 0 && <span className="tag deviation">deviation</span>}{' '}
      {evidence === 'proxy' && <span className="tag proxy">proxy</span>}{' '}
      {superseded && <span className="tag">superseded</span>}
    </span>
  );
}

function SideCell({ side, claim }: { side: SideScore | undefined; claim: ClaimView }): ReactNode {
  return (
    <td className="number">
      {showScore(side?.score ?? null, claim)}
      {side && <small>{showCount(side.unparsed)} unparsed</small>}
    </td>
  );
}
