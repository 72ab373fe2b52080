import type { ReactNode } from 'react';
import { OUTCOME_WORDS } from '../../shared/report/words.ts';
import type { ClaimView } from '../../shared/study/view.ts';
import { OutcomeLabel } from '../claim/outcome-label.tsx';

interface Props {
  claims: ClaimView[];
  selected: string | undefined;
  onSelect: (claim: string) => void;
}

/** Whether only its id tells a claim from another. */
function hasNamesake({ id, model, benchmark }: ClaimView, claims: ClaimView[]): boolean {
  return claims.some((other) => other.id !== id && other.model === model && other.benchmark === benchmark);
}

export function ClaimList({ claims, selected, onSelect }: Props): ReactNode {
  return (
    <ul className="claim-list">
      {claims.map((claim) => (
        <li key={claim.id}>
          <button type="button" aria-current={claim.id === selected} onClick={() => onSelect(claim.id)}>
            <span className="claim-line">
              <strong dir="auto">{claim.benchmark}</strong> <span className="number">{claim.printed}</span>
            </span>{' '}
            <span className="muted">
              <bdi>{claim.model}</bdi>
              {hasNamesake(claim, claims) && (
                <>
                  {' '}
                  · <bdi>{claim.id}</bdi>
                </>
              )}
            </span>{' '}
            <OutcomeLabel outcome={claim.verdict.outcome}>{OUTCOME_WORDS[claim.verdict.outcome]}</OutcomeLabel>
          </button>
        </li>
      ))}
    </ul>
  );
}
