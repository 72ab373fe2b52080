// Times whole runs of the built command line, each into a new study, and measures their memory. Linux only.
// Usage, with nothing else running: npm run bench -- RECIPE [--claim ID] [--runs N] [--node PATH]
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { parseArgs } from 'node:util';

const POLL_MS = 20;
const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: {
    claim: { type: 'string' },
    runs: { type: 'string', default: '3' },
    node: { type: 'string', default: process.execPath },
  },
});
if (positionals.length !== 1) throw new Error('Name one recipe');

/** Notes the kernel's high-water mark of resident memory, in bytes, for a process and each of its descendants. */
function notePeaks(pid: number, peaks: Map<number, number>) {
  try {
    const kilobytes = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1];
    if (kilobytes) peaks.set(pid, Number(kilobytes) * 1024);
    for (const child of readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? [])
      notePeaks(Number(child), peaks);
  } catch {
    // The process has just ended, and its last reading stands.
  }
}

async function measure() {
  const folder = mkdtempSync(join(tmpdir(), 'reprise-bench-'));
  const only = values.claim ? ['--claim', values.claim] : [];
  const words = ['run', positionals[0], '--study', join(folder, 'study'), '--json', ...only];
  const started = performance.now();
  const child = spawn(values.node, [resolve(import.meta.dirname, '../../out/main/cli.js'), ...words]);
  const peaks = new Map<number, number>();
  const poll = setInterval(() => notePeaks(child.pid, peaks), POLL_MS);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  const seconds = (performance.now() - started) / 1000;
  clearInterval(poll);
  rmSync(folder, { recursive: true });
  if (status !== 0) throw new Error(stderr);
  const attempts = JSON.parse(stdout).claims.flatMap((claim) => claim.attempts);
  const total = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);
  return {
    seconds: Number(seconds.toFixed(2)),
    // The sum of each process's own peak, which is no less than their peak together.
    megabytes: Math.round(total([...peaks.values()]) / 1e6),
    processes: peaks.size,
    attempts: attempts.length,
    tokens: total(attempts.map((attempt) => attempt.work.tokens)),
  };
}

const runs = [];
for (let run = 0; run < Number(values.runs); run++) runs.push(await measure());
console.log(`${cpus().length} × ${cpus()[0].model}`);
console.table(runs);
