import { type ReactNode, useEffect, useId, useRef, useState } from 'react';
import { type Question, useReason } from './reason-store.ts';

export function ReasonDialog(): ReactNode {
  const question = useReason((state) => state.question);
  return question && <ReasonForm {...question} />;
}

function ReasonForm({ subject, answer }: Question): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const [reason, setReason] = useState('');
  const id = useId();
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      aria-labelledby={id}
      onClose={({ currentTarget }) => answer(currentTarget.returnValue === 'correct' ? reason.trim() : null)}
    >
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          dialog.current?.close('correct');
        }}
      >
        <h2 id={id}>Correct {subject}?</h2>
        <p className="muted">
          This claim already has a result, so the change can move its verdict. It is logged as a correction and shows in
          the report, with your reason.
        </p>
        <label className="field">
          Reason for the correction
          <input dir="auto" required value={reason} onChange={({ target }) => setReason(target.value)} />
        </label>
        <div className="actions end">
          <button type="button" onClick={() => dialog.current?.close()}>
            Cancel
          </button>
          <button type="submit" className="primary" disabled={reason.trim() === ''}>
            Log the correction
          </button>
        </div>
      </form>
    </dialog>
  );
}
