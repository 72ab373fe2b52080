// The commands and their flags.
import { existsSync } from 'node:fs';
import { Command, Option } from 'commander';
import { CATEGORIES, type Category } from '../../../shared/catalogue/setting.ts';
import { EXPORT_FORMATS, type ExportFormat } from '../../../shared/commands.ts';
import { suggest } from '../../../shared/suggest.ts';
import { readManifest } from '../../manifest.ts';
import { call, print } from './call.ts';
import { printStudy } from './print-study.ts';
import { jsonText, printable } from './text.ts';

interface Flags {
  study: string;
  out: string;
  format: ExportFormat;
  category: Category;
  claim?: string[];
  attempt?: string;
  correct?: string;
  acceptFailures?: boolean;
  browser?: boolean;
  open?: boolean;
  json?: boolean;
}

const json = (): Option => new Option('--json', 'print one JSON document');
const browser = (): Option => new Option('--browser', 'serve the app to a browser, and print its address');
const claims = (): Option =>
  new Option('--claim <id>', 'only this claim; may be repeated').argParser((id, ids: string[] = []) => [...ids, id]);

async function openApp(path: string | null, flags: Flags): Promise<void> {
  await (await import('../open.ts')).openApp({ path, browser: flags.browser ?? false });
}

function addWindowCommands(program: Command): void {
  program
    .command('open', { isDefault: true })
    .description('open the app, on a study or a recipe if one is named')
    .argument('[study]')
    .addOption(browser())
    .action(async (path: string | undefined, flags: Flags) => {
      // A mistyped command arrives here as a path.
      const meant =
        path &&
        !existsSync(path) &&
        suggest(
          path,
          program.commands.map((command) => command.name()),
        );
      if (meant) program.error(printable(`error: there is no command or study "${path}". ${meant}`));
      await openApp(path === undefined ? null : (await call('study.open', { path })).study, flags);
    });
  program
    .command('example')
    .description('run the example study, print its verdicts, and open it')
    .addOption(browser())
    .option('--no-open', 'only print')
    .addOption(json())
    .action(async (flags: Flags) => {
      const { study, view } = await call('study.example', {});
      await printStudy(view, flags.json);
      process.stderr.write(`\nThe study is in ${printable(study)}\n`);
      if (flags.open) await openApp(study, flags);
    });
}

function addStudyCommands(program: Command): void {
  program
    .command('run')
    .description('create or update a study from a recipe, and run what is planned and not yet done')
    .argument('[recipe]', 'without one, the study runs as it stands')
    .requiredOption('--study <folder>')
    .addOption(claims())
    .option('--correct <reason>', "take the recipe's edits to frozen readings as corrections, which are logged")
    .option('--accept-failures', 'finish attempts in which requests failed, counting those items as missing')
    .addOption(json())
    .action(async (recipe: string | undefined, { study, claim, correct, acceptFailures, json }: Flags) => {
      await printStudy(await call('study.run', { study, recipe, claims: claim, correct, acceptFailures }), json);
    });
  program
    .command('status')
    .description("print a study's result")
    .argument('<study>')
    .addOption(claims())
    .addOption(json())
    .action(async (study: string, flags: Flags) => {
      await printStudy(await call('study.status', { study, claims: flags.claim }), flags.json);
    });
  program
    .command('items')
    .description('print one JSON line for each item of an attempt')
    .argument('<study>')
    .argument('<attempt>', 'its id, or the beginning of it')
    .addOption(json().hideHelp())
    .action(async (study: string, attempt: string) => {
      await call('attempt.items', { study, attempt });
    });
  program
    .command('export')
    .description('write a report, a table of attempts, or the recipe')
    .argument('<study>')
    .addOption(new Option('--format <format>').choices(EXPORT_FORMATS).makeOptionMandatory())
    .requiredOption('--out <path>')
    .addOption(json())
    .action(async (study: string, { format, out, json }: Flags) => {
      await call('study.export', { study, format, out });
      await print(json ? jsonText({ format, out }) : `Wrote ${printable(out)}\n`);
    });
}

function addAssumptionCommands(program: Command): void {
  program
    .command('reason')
    .description("give the reason for one of an attempt's assumptions")
    .argument('<study>')
    .argument('<attempt>')
    .argument('<setting>')
    .argument('<text>', 'an empty one removes the reason')
    .action(async (study: string, attempt: string, setting: string, reason: string) => {
      await call('assumption.explain', { study, attempt, setting, reason });
    });
  program
    .command('note')
    .description('record an assumption that no setting expresses')
    .argument('<study>')
    .argument('<claim>')
    .argument('<text>')
    .addOption(new Option('--category <category>').choices(CATEGORIES).makeOptionMandatory())
    .option('--attempt <id>', 'only for this attempt')
    .action(async (study: string, claim: string, text: string, { category, attempt }: Flags) => {
      await call('assumption.note', { study, claim, note: { category, text, attempt } });
    });
}

export function createProgram(): Command {
  const program = new Command('reprise')
    .description('Does a published benchmark score hold, and what had to be assumed to get it?')
    .version(readManifest().version)
    .exitOverride();
  addWindowCommands(program);
  addStudyCommands(program);
  addAssumptionCommands(program);
  return program;
}
