import { type ReactNode, useState } from 'react';
import type { Problem } from '../../shared/problem.ts';
import { send } from '../host/send.ts';
import { ProblemNotice } from '../parts/problem-notice.tsx';
import { changeStudy } from '../study/study-store.ts';

interface Props {
  attempt: string;
  setting: string;
  reason: string;
}

/** The reason for an assumption, saved on Enter or on leaving the field. */
export function ReasonField({ attempt, setting, reason }: Props): ReactNode {
  const [typed, setTyped] = useState<string | null>(null);
  const [saved, setSaved] = useState(false);
  const [problem, setProblem] = useState<Problem | null>(null);

  async function save(): Promise<void> {
    if (typed === null || typed.trim() === reason) return setTyped(null);
    const reply = await changeStudy((study) =>
      send('assumption.explain', { study, attempt, setting, reason: typed.trim() }),
    );
    setProblem('problem' in reply ? reply.problem : null);
    if (reply.ended !== 'done') return;
    setSaved(true);
    // More may have been typed while this was on its way.
    setTyped((latest) => (latest === typed ? null : latest));
  }

  return (
    <div className="reason">
      <textarea
        rows={1}
        aria-label={`Reason for ${setting}`}
        placeholder="Why was this assumed?"
        dir="auto"
        value={typed ?? reason}
        onChange={({ target }) => setTyped(target.value)}
        onBlur={() => void save()}
        onKeyDown={(event) => {
          if (event.key === 'Escape') setTyped(null);
          if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
          event.preventDefault();
          void save();
        }}
      />
      <small role="status">{saved && typed === null ? 'Saved' : ''}</small>
      <ProblemNotice problem={problem} />
    </div>
  );
}
