import { type ReactNode, useState } from 'react';
import { showCoverage } from '../../shared/report/words.ts';
import type { ClaimView } from '../../shared/study/view.ts';
import { AttemptsChart } from './attempts-chart.tsx';
import { BandControl, previewIn } from './band-control.tsx';
import { kindOf, MARKER_KINDS, MarkerIcon } from './marker.tsx';

interface Props {
  claim: ClaimView;
  onSelect: (attempt: string) => void;
}

/** The chart and its band. Before any result there is only the band, which is best chosen then. */
export function AttemptsFigure({ claim, onSelect }: Props): ReactNode {
  const [typed, setTyped] = useState<string | null>(null);
  const preview = previewIn(typed, claim);
  const drawn = claim.attempts.filter(({ score }) => score !== null);
  return (
    <div className="card figure">
      {drawn.length > 0 && (
        <figure>
          <AttemptsChart claim={claim} preview={preview} onSelect={onSelect} />
          <figcaption className="muted">
            {[...new Set(drawn.map(kindOf))].map((kind) => (
              <span key={kind} className="legend">
                <MarkerIcon kind={kind} filled /> {MARKER_KINDS[kind].words}{' '}
              </span>
            ))}
            A filled mark is in the {preview === null ? 'shaded band' : 'dashed band of the preview'}, and a hollow one
            is outside it or inconclusive.{' '}
            {drawn.some(({ superseded }) => superseded) && 'A faint one is a subset that a full run has superseded. '}
            {showCoverage(claim)}
          </figcaption>
        </figure>
      )}
      <BandControl claim={claim} typed={typed} onType={setTyped} />
    </div>
  );
}
