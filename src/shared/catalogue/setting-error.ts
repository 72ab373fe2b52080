import { InputError, type Place } from '../problem.ts';

/** Bad input that one setting is to blame for, so that the message can be led by that setting's line in the recipe. */
export class SettingError extends InputError {
  readonly setting: string;

  constructor(setting: string, code: string, cause: string, details: { at?: Place; hint?: string | null } = {}) {
    super(code, cause, details);
    this.setting = setting;
  }
}

/** Lays bad input at a setting's door; any other error is returned as it is. */
export function blamed(setting: string, error: unknown, at?: Place): unknown {
  if (!(error instanceof InputError) || error instanceof SettingError) return error;
  const { code, hint } = error.problem;
  return new SettingError(setting, code, `${setting}: ${error.message}`, { at, hint });
}

export function blaming<T>(setting: string, work: () => T, at?: Place): T {
  try {
    return work();
  } catch (error) {
    throw blamed(setting, error, at);
  }
}
