import { type IncomingHttpHeaders, request } from 'node:http';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { BODY_LIMIT_BYTES } from '../../src/main/hosts/browser/guards.ts';
import { readPageFiles } from '../../src/main/hosts/browser/page-files.ts';
import { type PageServer, startServer } from '../../src/main/hosts/browser/server.ts';
import type { Relay } from '../../src/main/hosts/worker/client.ts';
import { scratch } from '../support/scratch.ts';

const DONE = { ended: 'done', output: { items: 0 } } as const;
const FINISHED = { kind: 'finished', claim: 'c', attempt: 'a' } as const;

async function serve(relay: Relay = async () => DONE): Promise<PageServer> {
  const folder = scratch({ 'page/index.html': 'the page', 'page/assets/app.js': 'the script', 'beside.js': 'private' });
  const server = await startServer(relay, readPageFiles(join(folder, 'page')));
  onTestFinished(server.close);
  return server;
}

interface Asked {
  method?: string;
  path?: string;
  headers?: Record<string, string>;
  body?: string;
}

function commandHeaders({ token }: PageServer): Record<string, string> {
  return { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
}

/** A good command, but for what is given. Unlike `fetch`, this sends any header and leaves the path alone. */
function ask(
  server: PageServer,
  asked: Asked = {},
): Promise<{ status?: number; headers: IncomingHttpHeaders; text: string }> {
  const { method = 'POST', path = '/commands/folder.list', body = method === 'POST' ? '{}' : '' } = asked;
  const headers = { ...commandHeaders(server), ...asked.headers };
  return new Promise((resolve, reject) => {
    request(server.origin, { method, path, headers }, async (response) => {
      const text = Buffer.concat(await response.toArray()).toString();
      resolve({ status: response.statusCode, headers: response.headers, text });
    })
      .on('error', reject)
      .end(body);
  });
}

test('listens on loopback, with a new token for each launch', async () => {
  const [first, second] = [await serve(), await serve()];
  expect(first.origin).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  expect(first.token).toMatch(/^[0-9a-f]{48}$/);
  expect((await ask(first, { headers: commandHeaders(second) })).status).toBe(401);
});

describe('a command', () => {
  test('is answered by its events and then its reply', async () => {
    const relay = vi.fn<Relay>(async (_name, _input, options) => {
      await options?.onEvent?.(FINISHED);
      return DONE;
    });
    const server = await serve(relay);
    const { text } = await ask(server, { body: '{"folder":"é"}', headers: { origin: server.origin } });
    expect(text).toBe(`${JSON.stringify({ event: FINISHED })}\n${JSON.stringify({ reply: DONE })}\n`);
    expect(relay.mock.calls[0]?.slice(0, 2)).toEqual(['folder.list', { folder: 'é' }]);
  });

  test('may come through a tunnel with another port', async () => {
    const headers = { host: 'localhost:8000', origin: 'http://localhost:8000' };
    expect((await ask(await serve(), { headers })).status).toBe(200);
  });

  test.for<[string, Asked, number, string]>([
    ['no token', { headers: { authorization: '' } }, 401, 'wrong_token'],
    ['a wrong token', { headers: { authorization: 'Bearer 0' } }, 401, 'wrong_token'],
    ['another host', { headers: { host: 'other.invalid' } }, 403, 'wrong_host'],
    ['a host that only starts alike', { headers: { host: '127.0.0.1.other.invalid' } }, 403, 'wrong_host'],
    ['another origin', { headers: { origin: 'http://other.invalid' } }, 403, 'wrong_origin'],
    ['the origin of another port', { headers: { origin: 'http://127.0.0.1:1' } }, 403, 'wrong_origin'],
    ['an opaque origin', { headers: { origin: 'null' } }, 403, 'wrong_origin'],
    ['the wrong method', { method: 'GET' }, 405, 'wrong_method'],
    ["a form's media type", { headers: { 'content-type': 'text/plain' } }, 415, 'not_json'],
    ['broken JSON', { body: '{' }, 400, 'not_json'],
    ['too long a body', { body: JSON.stringify('x'.repeat(BODY_LIMIT_BYTES)) }, 413, 'too_large'],
    ['a name outside the table', { path: '/commands/constructor' }, 404, 'unknown_command'],
  ])('is refused, and not run, with %s', async ([, asked, status, code]) => {
    const relay = vi.fn<Relay>();
    const answer = await ask(await serve(relay), asked);
    expect([answer.status, JSON.parse(answer.text).reply.problem.code]).toEqual([status, code]);
    expect(relay).not.toHaveBeenCalled();
  });

  test('streams while it runs, and is cancelled when its request is aborted', async () => {
    let signal: AbortSignal | undefined;
    const server = await serve((_name, _input, options) => {
      signal = options?.signal;
      void options?.onEvent?.(FINISHED);
      return new Promise((resolve) => signal?.addEventListener('abort', () => resolve({ ended: 'cancelled' })));
    });
    const controller = new AbortController();
    const sent = { method: 'POST', headers: commandHeaders(server), body: '{}', signal: controller.signal };
    const response = await fetch(`${server.origin}/commands/study.run`, sent);
    await response.body?.getReader().read();
    expect(signal?.aborted).toBe(false);
    controller.abort();
    await vi.waitFor(() => expect(signal?.aborted).toBe(true), 10_000);
  });
});

describe('the page', () => {
  test('comes with a strict content policy', async () => {
    const { text, headers } = await ask(await serve(), { method: 'GET', path: '/' });
    expect(text).toBe('the page');
    expect(headers['content-security-policy']).toMatch(/^default-src 'none'; script-src 'self';/);
    expect(headers['content-security-policy']).not.toMatch(/unsafe|\*|data:/);
  });

  test('is the only thing that is served', async () => {
    const server = await serve();
    const paths = ['/assets/app.js', '/../beside.js', '/%2e%2e/beside.js', '/assets/../../beside.js', '/assets', '/%'];
    const answers = await Promise.all(paths.map((path) => ask(server, { method: 'GET', path })));
    expect(answers.map(({ status }) => status)).toEqual([200, 404, 404, 404, 404, 404]);
  });

  test('is kept from other hosts and origins', async () => {
    const server = await serve();
    const rebound = await ask(server, { method: 'GET', path: '/', headers: { host: 'other.invalid' } });
    const preflight = await ask(server, { method: 'OPTIONS', headers: { origin: 'http://other.invalid' } });
    expect([rebound.status, preflight.status]).toEqual([403, 403]);
    expect(preflight.headers).not.toHaveProperty('access-control-allow-origin');
  });
});
