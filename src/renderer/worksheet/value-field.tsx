import { type ReactNode, useId } from 'react';
import type { Setting } from '../../shared/catalogue/catalogue.ts';
import type { Json } from '../../shared/json.ts';
import { showValue } from '../../shared/report/words.ts';
import { MarkedText } from '../parts/value.tsx';
import { textOf } from './value-text.ts';

interface Props {
  setting: Setting;
  label: string;
  text: string;
  onChange: (text: string) => void;
  /** Values to offer beneath the field. */
  suggestions?: readonly Json[];
}

/** The control that the catalogue asks for. */
export function ValueField({ setting, label, text, onChange, suggestions = setting.alternatives }: Props): ReactNode {
  const id = useId();
  const { input, alternatives } = setting;
  const control = { id, value: text, onChange: ({ target }: { target: { value: string } }) => onChange(target.value) };
  const typing = { ...control, className: 'mono', dir: 'auto', spellCheck: false };
  const offered = input === 'options' ? [] : suggestions.filter((value) => value !== null);
  return (
    <div className="field grow">
      <label htmlFor={id}>{label}</label>
      {input === 'options' ? (
        <select {...control}>
          {alternatives.map((value) => (
            <option key={textOf(setting, value)} value={textOf(setting, value)}>
              {showValue(value)}
            </option>
          ))}
        </select>
      ) : input === 'number' ? (
        <input {...typing} inputMode="decimal" />
      ) : (
        // A one-line input would silently drop the line breaks that any text may hold.
        <textarea {...typing} rows={input === 'template' ? 3 : 1} />
      )}
      {(input === 'template' || (input === 'text' && /^\s|\s$|\n/.test(text))) && (
        <p className="marked-preview">
          <MarkedText text={text} />
        </p>
      )}
      {offered.length > 0 && (
        <p className="suggestions">
          <span className="muted">Often:</span>
          {offered.map((value) => (
            <button
              key={showValue(value)}
              type="button"
              className="mono"
              onClick={() => onChange(textOf(setting, value))}
            >
              {showValue(value)}
            </button>
          ))}
        </p>
      )}
    </div>
  );
}
