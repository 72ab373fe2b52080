// The one table of commands. Electron's IPC, the browser host and the command line all go through it.
import type { Problem } from './problem.ts';
import { noteSchema, statementOf, toleranceSchema } from './recipe/claim.ts';
import type { ItemView, StudyView } from './study/view.ts';
import { z } from './zod.ts';

export const EXPORT_FORMATS = ['html', 'md', 'csv', 'json', 'recipe'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

const path = z.string().min(1);
const reason = z.string().trim().min(1);
const inStudy = { study: path };
const inClaim = { study: path, claim: z.string() };

const changeSchema = z.discriminatedUnion('section', [
  /** No statement makes the setting unstated, and two that differ make a conflict. */
  z.strictObject({
    section: z.enum(['stated', 'confirmed']),
    setting: z.string(),
    statements: z.array(statementOf(z.json())),
  }),
  /** Without a value, the setting goes back to its default. */
  z.strictObject({ section: z.literal('assumed'), setting: z.string(), value: z.json().optional() }),
  z.strictObject({ section: z.literal('candidates'), setting: z.string(), values: z.array(z.json()) }),
  z.strictObject({ section: z.literal('tolerance'), tolerance: toleranceSchema }),
]);
export type Change = z.infer<typeof changeSchema>;

export const commandInputs = {
  /** Lists a folder's studies, recipes and other folders; by default, the folder that Reprise was started in. */
  'folder.list': z.strictObject({ folder: path.optional() }),
  /** Opens a study. A recipe is opened as its own study, which is made if need be. Nothing is run. */
  'study.open': z.strictObject({ path }),
  /** Opens the example study, running it first. */
  'study.example': z.strictObject({}),
  'study.status': z.strictObject({ ...inStudy, claims: z.array(z.string()).optional() }),
  /** Takes in the recipe, if there is one, and runs what is planned and not yet done. Emits progress. */
  'study.run': z.strictObject({
    ...inStudy,
    recipe: path.optional(),
    claims: z.array(z.string()).optional(),
    /** Takes the recipe's edits to frozen readings as corrections, for this reason. */
    correct: reason.optional(),
    /** Finishes attempts in which some requests failed, counting those items as missing. */
    acceptFailures: z.boolean().optional(),
  }),
  /** Gives the export's text, and writes it if there is an `out`. */
  'study.export': z.strictObject({ ...inStudy, format: z.enum(EXPORT_FORMATS), out: path.optional() }),
  /**
   * Edits the worksheet, the candidates or the band. Once the reading is frozen, `correct` makes the edit a logged
   * correction. Without it an assumed value becomes a further setup, and an edit to what is stated or confirmed, or to
   * the band, is refused with the code `needs_reason`.
   */
  'claim.edit': z.strictObject({ ...inClaim, change: changeSchema, correct: reason.optional() }),
  /** Gives the reason for an attempt's assumption, and so for the same value in other attempts. Empty removes it. */
  'assumption.explain': z.strictObject({ ...inStudy, attempt: z.string(), setting: z.string(), reason: z.string() }),
  /** Adds an assumption that no setting expresses. */
  'assumption.note': z.strictObject({ ...inClaim, note: noteSchema }),
  /** Emits an attempt's items, in order. */
  'attempt.items': z.strictObject({ ...inStudy, attempt: z.string() }),
};

export interface OpenStudy {
  /** The study's folder, which other commands take as `study`. */
  study: string;
  view: StudyView;
}

export interface FolderListing {
  folder: string;
  parent: string | null;
  entries: { name: string; path: string; kind: 'study' | 'recipe' | 'folder' }[];
}

export interface CommandOutputs {
  'folder.list': FolderListing;
  'study.open': OpenStudy;
  'study.example': OpenStudy;
  'study.status': StudyView;
  'study.run': StudyView;
  'study.export': { name: string; mediaType: string; text: string };
  'claim.edit': StudyView;
  'assumption.explain': StudyView;
  'assumption.note': StudyView;
  'attempt.items': { items: number };
}

export type CommandName = keyof typeof commandInputs;
export type CommandInput<Name extends CommandName> = z.infer<(typeof commandInputs)[Name]>;

export interface Progress {
  kind: 'progress';
  /** What is being done, such as "arc-easy: setup 1 of 3". */
  label: string;
  done: number;
  /** Null where the size of the work is not known. */
  total: number | null;
  unit: 'bytes' | 'responses' | null;
}

export type CommandEvent =
  | Progress
  /** An attempt has finished, so the study's status has changed. */
  | { kind: 'finished'; claim: string; attempt: string }
  | { kind: 'items'; items: ItemView[] };

/** How a command ended. `refused` is bad input, and `fault` is a bug of ours. */
export type Reply<Output> =
  { ended: 'done'; output: Output } | { ended: 'refused' | 'fault'; problem: Problem } | { ended: 'cancelled' };

export interface SendOptions {
  signal?: AbortSignal;
  /** A host that returns a promise holds the command back until it settles. */
  onEvent?: (event: CommandEvent) => void | Promise<void>;
}

/** Runs a command, wherever its handler lives. It never rejects. */
export type Send = <Name extends CommandName>(
  name: Name,
  input: CommandInput<Name>,
  options?: SendOptions,
) => Promise<Reply<CommandOutputs[Name]>>;
