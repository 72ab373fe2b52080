// An attempt's mark. Its shape and colour tell what kind of attempt it is, and its fill whether it is in the band.
import type { ReactNode } from 'react';
import type { AttemptView } from '../../shared/study/view.ts';

export const MARKER_KINDS = {
  faithful: { words: 'No deviation', path: 'M-5.5 0a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0z' },
  deviation: { words: 'Deviates from the source', path: 'M0-7L7 0L0 7L-7 0z' },
  proxy: { words: 'Proxy model', path: 'M-5-5h10v10h-10z' },
  deviating_proxy: { words: 'Proxy that deviates', path: 'M0-6.5L6.5 5H-6.5z' },
} as const;
export type MarkerKind = keyof typeof MARKER_KINDS;

export function kindOf({ deviations, evidence }: AttemptView): MarkerKind {
  if (evidence === 'proxy') return deviations.length > 0 ? 'deviating_proxy' : 'proxy';
  return deviations.length > 0 ? 'deviation' : 'faithful';
}

interface Props {
  kind: MarkerKind;
  filled: boolean;
}

export function Marker({ kind, filled, x = 0, y = 0 }: Props & { x?: number; y?: number }): ReactNode {
  const className = `marker ${kind}${filled ? ' filled' : ''}`;
  return <path className={className} d={MARKER_KINDS[kind].path} transform={`translate(${x} ${y})`} />;
}

/** The mark in a line of text. */
export function MarkerIcon(props: Props): ReactNode {
  return (
    <svg className="marker-icon" viewBox="-9 -9 18 18" aria-hidden="true">
      <Marker {...props} />
    </svg>
  );
}
