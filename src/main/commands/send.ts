// The handler of each command, and the one place where input is checked and failures become data.

import { isCommandName } from '../../shared/bridge.ts';
import {
  type CommandInput,
  type CommandName,
  type CommandOutputs,
  commandInputs,
  type Reply,
  type Send,
} from '../../shared/commands.ts';
import { InputError, messageOf } from '../../shared/problem.ts';
import { check } from '../../shared/recipe/issues.ts';
import type { z } from '../../shared/zod.ts';
import { inWords } from '../files/errors.ts';
import type { CommandContext } from '../run/context.ts';
import { runStudy } from '../run/run-study.ts';
import { statusOf } from '../study/status.ts';
import { addNote, editWorksheet, giveReason } from './edit.ts';
import { emitItems } from './items.ts';
import { listFolder, openExample, openPath } from './open.ts';

type Handlers = {
  [Name in CommandName]: (input: CommandInput<Name>, context: CommandContext) => Promise<CommandOutputs[Name]>;
};

const schemas: { [Name in CommandName]: z.ZodType<CommandInput<Name>> } = commandInputs;

const handlers: Handlers = {
  'folder.list': ({ folder }) => listFolder(folder),
  'study.open': ({ path }) => openPath(path),
  'study.example': (_, context) => openExample(context),
  'study.status': ({ study, claims }) => statusOf(study, claims),
  'study.run': async (input, context) => {
    await runStudy(input, context);
    return statusOf(input.study);
  },
  // Loaded on use, since it brings React with it.
  'study.export': async (input) => (await import('../export/export.ts')).exportStudy(input),
  'claim.edit': editWorksheet,
  'assumption.explain': giveReason,
  'assumption.note': addNote,
  'attempt.items': emitItems,
};

function failure(thrown: unknown): Reply<never> {
  const error = inWords(thrown);
  if (error instanceof InputError) return { ended: 'refused', problem: error.problem };
  const trace = error instanceof Error ? (error.stack ?? '') : '';
  const hint = `This is a fault in Reprise. Finished responses are kept, and running again resumes.\n${trace}`.trim();
  return { ended: 'fault', problem: { code: 'fault', message: messageOf(error), hint } };
}

/** Runs commands in this process. `command` says how Reprise was invoked, and each attempt records it. */
export function createSend({ command }: { command: string[] }): Send {
  return async (name, input, { signal = new AbortController().signal, onEvent } = {}) => {
    try {
      if (!isCommandName(name)) throw new InputError('unknown_command', `there is no command "${name}"`);
      const checked = check(schemas[name], input);
      if ('faults' in checked) throw new InputError('bad_input', checked.faults[0].cause);
      const output = await handlers[name](checked.value, { command, signal, emit: async (event) => onEvent?.(event) });
      return { ended: 'done', output };
    } catch (error) {
      return signal.aborted ? { ended: 'cancelled' } : failure(error);
    }
  };
}
