import { type ReactNode, useState } from 'react';
import { Tabs } from '../parts/tabs.tsx';
import { AssumedEditor } from './assumed-editor.tsx';
import { CandidatesEditor } from './candidates-editor.tsx';
import type { EditorProps } from './editor-form.tsx';
import { writtenValue } from './reading.ts';
import { StatementsEditor } from './statements-editor.tsx';

const PARTS = [
  { key: 'assumed', title: 'Assumed' },
  { key: 'candidates', title: 'Candidates' },
  { key: 'stated', title: 'Stated' },
  { key: 'confirmed', title: 'Confirmed' },
] as const;
type Part = (typeof PARTS)[number]['key'];

export function SettingEditor(props: EditorProps): ReactNode {
  const { claim, row, setting } = props;
  const settled = row.status === 'stated' || row.status === 'confirmed' ? row.status : null;
  const [part, setPart] = useState<Part>(settled ?? 'assumed');
  const parts = PARTS.filter(({ key }) => {
    if (key === 'assumed') return settled === null || writtenValue(claim, setting.name) !== undefined;
    return key !== 'candidates' || setting.stage !== 'record';
  });
  return (
    <div className="editor">
      <Tabs label={`What to edit of ${setting.name}`} tabs={parts} selected={part} onSelect={setPart}>
        {part === 'assumed' && <AssumedEditor {...props} />}
        {part === 'candidates' && <CandidatesEditor {...props} />}
        {(part === 'stated' || part === 'confirmed') && <StatementsEditor key={part} section={part} {...props} />}
      </Tabs>
    </div>
  );
}
