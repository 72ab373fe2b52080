import type { ReactNode } from 'react';
import { OUTCOME_WORDS } from '../../shared/report/words.ts';
import type { ClaimView } from '../../shared/study/view.ts';
import { OutcomeLabel } from '../claim/outcome-label.tsx';

interface Props {
  claims: ClaimView[];
  selected: string | undefined;
  onSelect: (claim: string) => void;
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
            <span className="muted clipped" title={`${claim.model} · ${claim.id}`}>
              <bdi>{claim.id}</bdi>
            </span>{' '}
            <OutcomeLabel outcome={claim.verdict.outcome}>{OUTCOME_WORDS[claim.verdict.outcome]}</OutcomeLabel>
          </button>
        </li>
      ))}
    </ul>
  );
}
