import type { ReactNode } from 'react';
import type { Problem } from '../../shared/problem.ts';

interface Props {
  problem: Problem | null;
  onDismiss?: () => void;
  /** What can be done about it here. */
  children?: ReactNode;
}

export function ProblemNotice({ problem, onDismiss, children }: Props): ReactNode {
  if (!problem) return null;
  return (
    <div className="notice problem" role="alert">
      <div className="grow">
        <p className="message lead" dir="auto">
          {problem.message}
        </p>
        {problem.hint && (
          <p className="message" dir="auto">
            {problem.hint}
          </p>
        )}
      </div>
      {children}
      {onDismiss && (
        <button type="button" onClick={onDismiss}>
          Dismiss
        </button>
      )}
    </div>
  );
}
