import { Component, type ReactNode } from 'react';
import { messageOf, type Problem } from '../../shared/problem.ts';
import { ProblemNotice } from './problem-notice.tsx';

interface State {
  problem: Problem | null;
}

/** Shows a fault in drawing, which would otherwise leave the window blank. */
export class FaultBoundary extends Component<{ children: ReactNode }, State> {
  override state: State = { problem: null };

  static getDerivedStateFromError(error: unknown): State {
    const hint = 'This is a fault in Reprise. The study on disk is unharmed.';
    return { problem: { code: 'fault', message: `This could not be shown: ${messageOf(error)}`, hint } };
  }

  override render(): ReactNode {
    if (!this.state.problem) return this.props.children;
    return (
      <ProblemNotice problem={this.state.problem}>
        <button type="button" onClick={() => location.reload()}>
          Reload
        </button>
      </ProblemNotice>
    );
  }
}
