import { type ReactNode, useState } from 'react';
import { CATEGORIES, type Category } from '../../shared/catalogue/setting.ts';
import type { ClaimView } from '../../shared/study/view.ts';
import { send } from '../host/send.ts';
import { ProblemNotice } from '../parts/problem-notice.tsx';
import { Section } from '../parts/section.tsx';
import { useSubmission } from '../parts/use-submission.ts';
import { changeStudy } from '../study/study-store.ts';

interface Props {
  claim: ClaimView;
  attempt: string;
}

export function Notes({ claim, attempt }: Props): ReactNode {
  const [text, setText] = useState('');
  const [category, setCategory] = useState<Category>(CATEGORIES[0]);
  const [forAll, setForAll] = useState(true);
  const { problem, submit } = useSubmission();

  async function add(): Promise<void> {
    const note = { category, text: text.trim(), ...(forAll ? {} : { attempt }) };
    const command = (study: string) => send('assumption.note', { study, claim: claim.id, note });
    if (await submit(() => changeStudy(command))) setText('');
  }

  return (
    <Section level={4} title="Assumptions that no setting expresses">
      {claim.notes.map(
        (note, place) =>
          (note.attempt ?? attempt) === attempt && (
            <div key={place} className="assumption-group">
              <span className="overline">{note.category}</span>
              <p>
                <bdi>{note.text}</bdi>
                <small>{note.attempt ? 'This attempt only' : 'Every attempt'}</small>
              </p>
            </div>
          ),
      )}
      <form
        className="actions"
        onSubmit={(event) => {
          event.preventDefault();
          void add();
        }}
      >
        <select
          aria-label="Category"
          value={category}
          onChange={({ target }) => setCategory(CATEGORIES[target.selectedIndex] ?? category)}
        >
          {CATEGORIES.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <input
          className="grow"
          aria-label="Another assumption"
          placeholder="Anything else that was assumed"
          dir="auto"
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
        <label className="choice">
          <input type="checkbox" checked={forAll} onChange={({ target }) => setForAll(target.checked)} />
          In every attempt
        </label>
        <button type="submit" disabled={text.trim() === ''}>
          Add
        </button>
      </form>
      <ProblemNotice problem={problem} />
    </Section>
  );
}
