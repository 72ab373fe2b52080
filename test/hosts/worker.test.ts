import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { type CommandWorker, startWorker } from '../../src/main/hosts/worker/client.ts';
import { scratch } from '../support/scratch.ts';

/** A thread that dies on `study.run`, and otherwise reports progress and waits to be cancelled. */
const FRAGILE_THREAD = `
import { parentPort } from 'node:worker_threads';
parentPort.on('message', ({ kind, id, name }) => {
  if (name === 'study.run') throw new Error('out of luck');
  if (kind === 'send') parentPort.postMessage({ kind: 'event', id, event: { kind: 'progress' }, waits: false });
  if (kind === 'cancel') parentPort.postMessage({ kind: 'reply', id, reply: { ended: 'cancelled' } });
});`;

function start(entry?: string): CommandWorker {
  vi.stubEnv('REPRISE_HOME', scratch());
  const worker = startWorker({ command: ['test'] }, entry);
  onTestFinished(worker.close);
  return worker;
}

function startFragile(): CommandWorker {
  return start(join(scratch({ 'thread.mjs': FRAGILE_THREAD }), 'thread.mjs'));
}

test('the built thread runs commands, and refuses bad input', async () => {
  const { relay } = start();
  const folder = scratch({ 'inner/file.txt': '' });
  expect(await relay('folder.list', { folder })).toMatchObject({ output: { entries: [{ name: 'inner' }] } });
  expect(await relay('folder.list', { folder: 7 })).toMatchObject({ ended: 'refused' });
});

test('the death of the thread ends its commands as faults, and the next command gets a new one', async () => {
  const { relay } = startFragile();
  const fault = {
    ended: 'fault',
    problem: { code: 'worker_stopped', message: expect.stringContaining('out of luck') },
  };
  expect(await Promise.all([relay('study.status', {}), relay('study.run', {})])).toMatchObject([fault, fault]);

  const controller = new AbortController();
  const reply = await relay('study.status', {}, { signal: controller.signal, onEvent: () => controller.abort() });
  expect(reply).toEqual({ ended: 'cancelled' });
});

test('a command whose events cannot be delivered is cancelled', async () => {
  const reply = await startFragile().relay('study.status', {}, { onEvent: () => Promise.reject(new Error('gone')) });
  expect(reply).toEqual({ ended: 'cancelled' });
});

test('closing cancels what is running, and whatever is sent later', async () => {
  const { relay, close } = startFragile();
  const running = relay('study.status', {});
  await close();
  expect([await running, await relay('study.status', {})]).toEqual([{ ended: 'cancelled' }, { ended: 'cancelled' }]);
});
