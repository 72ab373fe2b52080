import { type ReactNode, useState } from 'react';
import { CATEGORIES } from '../../shared/catalogue/setting.ts';
import { isLeading, plural, showScore } from '../../shared/report/words.ts';
import type { Assumption, AttemptView, ClaimView } from '../../shared/study/view.ts';
import { Section } from '../parts/section.tsx';
import { Value } from '../parts/value.tsx';
import { ReasonField } from './reason-field.tsx';

const ORIGIN_WORDS: Record<Assumption['origin'], string> = {
  default: 'Default',
  preset: 'From a preset',
  user: 'Chosen',
  search: 'Found by a search',
};

interface Props {
  claim: ClaimView;
  attempt: AttemptView;
}

export function Assumptions({ claim, attempt }: Props): ReactNode {
  // A default that is given a reason would move up the page under the cursor, so it stays put while it is shown.
  const [held, setHeld] = useState<string[]>([]);
  const isFolded = (assumption: Assumption): boolean => !isLeading(assumption) || held.includes(assumption.setting);
  const leading = attempt.assumptions.filter((assumption) => !isFolded(assumption));
  const folded = attempt.assumptions.filter(isFolded);
  return (
    <Section level={4} title="Assumptions">
      {leading.length === 0 && (
        <p className="muted">
          None was chosen or shown to matter. To test a default, give it candidates in the worksheet.
        </p>
      )}
      <AssumptionList claim={claim} attempt={attempt} assumptions={leading} />
      {folded.length > 0 && (
        <details
          onToggle={({ currentTarget }) => setHeld(currentTarget.open ? folded.map(({ setting }) => setting) : [])}
        >
          <summary>{plural(folded.length, 'untested default')}</summary>
          <AssumptionList claim={claim} attempt={attempt} assumptions={folded} />
        </details>
      )}
    </Section>
  );
}

function AssumptionList({ claim, attempt, assumptions }: Props & { assumptions: Assumption[] }): ReactNode {
  return CATEGORIES.filter((name) => assumptions.some(({ category }) => category === name)).map((name) => (
    <div key={name} className="assumption-group">
      <h5 className="overline">{name}</h5>
      <ul>
        {assumptions
          .filter(({ category }) => category === name)
          .map(({ setting, value, origin, conflict, effect, reason }) => (
            <li key={setting} className="assumption">
              <div>
                {setting} = <Value value={value} />
                <small>
                  {conflict ? 'Chosen in a conflict' : ORIGIN_WORDS[origin]}
                  {effect !== null &&
                    ` · ${effect === 0 ? 'made no difference' : `moves the score by up to ${showScore(Math.abs(effect), claim)}`}`}
                </small>
              </div>
              <ReasonField attempt={attempt.id} setting={setting} reason={reason ?? ''} />
            </li>
          ))}
      </ul>
    </div>
  ));
}
