import type { ReactNode } from 'react';
import type { Outcome } from '../../shared/study/view.ts';

/** Each outcome has its own sign, so that colour is never the only difference. */
const SIGNS: Record<Outcome, string> = {
  as_published: 'M5 8.2l2.1 2.1L11 6',
  with_assumptions: 'M4.8 6.9c2-2.4 4.4 1.4 6.4-1M4.8 10.1c2-2.4 4.4 1.4 6.4-1',
  pending: 'M8 4.8V8l2.2 1.4',
  inconclusive: 'M6.2 6.5a1.8 1.8 0 1 1 2.6 1.6c-.5.3-.8.5-.8 1M8 11.3v.1',
  not_reproduced: 'M5.7 5.7l4.6 4.6M10.3 5.7l-4.6 4.6',
};

export function OutcomeLabel({ outcome, children }: { outcome: Outcome; children: ReactNode }): ReactNode {
  return (
    <span className={`outcome ${outcome}`}>
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <circle cx="8" cy="8" r="7" />
        <path d={SIGNS[outcome]} />
      </svg>
      {children}
    </span>
  );
}
