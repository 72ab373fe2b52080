import type { ReactNode } from 'react';
import { showTarget } from '../../shared/report/words.ts';
import type { ClaimView } from '../../shared/study/view.ts';
import { Quote } from '../parts/quote.tsx';
import { Tabs } from '../parts/tabs.tsx';
import { Results } from '../results/results.tsx';
import { Worksheet } from '../worksheet/worksheet.tsx';
import { VerdictCard } from './verdict-card.tsx';

const TABS = [
  { key: 'results', title: 'Results' },
  { key: 'worksheet', title: 'Worksheet' },
] as const;
export type ClaimTab = (typeof TABS)[number]['key'];

interface Props {
  claim: ClaimView;
  tab: ClaimTab;
  onTab: (tab: ClaimTab) => void;
}

export function ClaimPane({ claim, tab, onTab }: Props): ReactNode {
  return (
    <article className="claim stack">
      <header>
        <h2>
          <bdi>{claim.model}</bdi> on <bdi>{claim.benchmark}</bdi>
        </h2>
        <p className="muted">
          Published <bdi>{claim.metric}</bdi> <strong className="number">{showTarget(claim)}</strong>{' '}
          <Quote quote={claim.draft.quote} page={claim.draft.page} />
        </p>
      </header>
      <VerdictCard claim={claim} />
      {claim.warnings.length > 0 && (
        <ul className="notice warnings" aria-label="Warnings">
          {claim.warnings.map(({ code, message }) => (
            <li key={`${code} ${message}`} dir="auto">
              {message}
            </li>
          ))}
        </ul>
      )}
      <Tabs label="Views of the claim" tabs={TABS} selected={tab} onSelect={onTab}>
        {tab === 'results' ? <Results claim={claim} /> : <Worksheet claim={claim} />}
      </Tabs>
    </article>
  );
}
