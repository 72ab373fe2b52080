import { type ReactNode, useState } from 'react';
import { CATEGORIES } from '../../shared/catalogue/setting.ts';
import { plural } from '../../shared/report/words.ts';
import type { ClaimView, WorksheetRow } from '../../shared/study/view.ts';
import { capitalised, showTime } from '../parts/format.ts';
import { Section } from '../parts/section.tsx';
import { SettingRow } from './setting-row.tsx';

export function Worksheet({ claim }: { claim: ClaimView }): ReactNode {
  const [editing, setEditing] = useState<string | null>(null);
  const applying = claim.worksheet.filter(({ applies }) => applies);
  const others = claim.worksheet.filter(({ applies }) => !applies);

  function groupsOf(rows: WorksheetRow[]): ReactNode {
    return CATEGORIES.filter((name) => rows.some(({ category }) => category === name)).map((name) => (
      <Section key={name} title={capitalised(name)}>
        <ul className="card">
          {rows
            .filter(({ category }) => category === name)
            .map((row) => (
              <SettingRow
                key={row.setting}
                claim={claim}
                row={row}
                editing={editing === row.setting}
                onEditing={(opened) => setEditing(opened ? row.setting : null)}
              />
            ))}
        </ul>
      </Section>
    ));
  }

  return (
    <div className="panel">
      <p className="muted">
        {claim.frozen_at === null
          ? 'This is your first reading of the source. It freezes with the first result, so check it before you run.'
          : `This reading froze with the first result, on ${showTime(claim.frozen_at)}. A later edit is a further setup, or a correction that is logged with its reason.`}
      </p>
      {groupsOf(applying)}
      {others.length > 0 && (
        <details>
          <summary>{plural(others.length, 'setting')} that cannot affect this claim's setups</summary>
          <div className="panel">{groupsOf(others)}</div>
        </details>
      )}
    </div>
  );
}
