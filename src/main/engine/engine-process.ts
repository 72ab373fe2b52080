// The parent's end of one engine process.
import { type ChildProcess, fork } from 'node:child_process';
import { InputError } from '../../shared/problem.ts';
import type { Replies } from './engine.ts';
import type { Order, Report } from './protocol.ts';

const KEPT_ERROR_CHARACTERS = 2000;

export class EngineProcess {
  readonly #child: ChildProcess;
  readonly #ended: Promise<void>;
  readonly #reports: Report[] = [];
  #errorOutput = '';
  #death: Error | null = null;
  #wake: () => void = () => {};

  constructor(entry: string) {
    this.#child = fork(entry, [], {
      env: { ...process.env, ELECTRON_RUN_AS_NODE: '1', ORT_DISABLE_TELEMETRY: '1' },
      execArgv: [],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    this.#child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      this.#errorOutput = (this.#errorOutput + text).slice(-KEPT_ERROR_CHARACTERS);
    });
    this.#child.on('message', (report: Report) => {
      this.#reports.push(report);
      this.#wake();
    });
    this.#ended = new Promise((resolve) => {
      const die = (how: string): void => {
        this.#death ??= new Error(`The engine's process ${how}\n${this.#errorOutput}`.trim());
        this.#wake();
        resolve();
      };
      this.#child.on('error', (error) => die(`failed: ${error.message}`));
      this.#child.on('close', (code, signal) => die(describeExit(code, signal)));
    });
  }

  /** Gives an order, and yields its replies until it is done. */
  async *ask(order: Order, signal: AbortSignal | null): AsyncGenerator<Replies> {
    const wake = (): void => this.#wake();
    signal?.addEventListener('abort', wake);
    try {
      // A send fails only when the process has gone, and its exit says more about why.
      this.#child.send(order, () => {});
      for (;;) {
        const report = await this.#next(signal);
        if (report.kind === 'done') return;
        if (report.kind === 'fault') throw new Error(`The engine failed: ${report.message}`);
        if (report.kind === 'replies') yield report.replies;
        else throw new InputError(report.problem.code, report.problem.message, { hint: report.problem.hint });
      }
    } finally {
      signal?.removeEventListener('abort', wake);
    }
  }

  /** Ends the process at once, even in the middle of a pass. It holds nothing that needs saving. */
  stop(): Promise<void> {
    this.#death ??= new Error('The engine was stopped.');
    this.#child.kill('SIGKILL');
    return this.#ended;
  }

  async #next(signal: AbortSignal | null): Promise<Report> {
    for (;;) {
      signal?.throwIfAborted();
      const report = this.#reports.shift();
      if (report !== undefined) return report;
      if (this.#death !== null) throw this.#death;
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
    }
  }
}

function describeExit(code: number | null, signal: NodeJS.Signals | null): string {
  if (signal === 'SIGKILL') return 'was killed (SIGKILL), perhaps for lack of memory.';
  return signal === null ? `exited with code ${code}.` : `was ended by ${signal}.`;
}
