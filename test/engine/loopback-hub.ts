// A stand-in for the Hugging Face hub that serves one folder as the model `owner/tiny`.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

export const COMMIT: string = 'a1'.repeat(20);

export interface LoopbackHub {
  address: string;
  /** The names of the files whose bytes were asked for. */
  fetched: string[];
  /** The revisions that it answers to, always with `COMMIT`. */
  revisions: string[];
  /** Answers everything with this status. */
  status: number | null;
  sendWeights: (response: ServerResponse, bytes: Buffer) => void;
  close(): void;
}

export async function startHub(folder: string): Promise<LoopbackHub> {
  const server = createServer((request, response) => {
    const [, revision, name = ''] = /^\/(?:owner\/tiny\/resolve\/([^/]+)|storage)\/(.+)$/.exec(request.url ?? '') ?? [];
    const known = revision === undefined || hub.revisions.includes(decodeURIComponent(revision));
    if (hub.status !== null || name === '' || !known || !existsSync(join(folder, name))) {
      response.writeHead(hub.status ?? 404).end();
      return;
    }
    const bytes = readFileSync(join(folder, name));
    const large = name.endsWith('.safetensors');
    if (large && revision !== undefined) {
      const tag = `"${createHash('sha256').update(bytes).digest('hex')}"`;
      response.writeHead(302, { location: `/storage/${name}`, 'x-repo-commit': COMMIT, 'x-linked-etag': tag }).end();
      return;
    }
    if (request.method === 'GET') hub.fetched.push(name);
    const described = large ? { etag: `"${'0'.repeat(64)}"` } : { 'x-repo-commit': COMMIT };
    response.writeHead(200, { 'content-length': bytes.length, ...described });
    if (large) hub.sendWeights(response, bytes);
    else response.end(bytes);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const hub: LoopbackHub = {
    address: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    fetched: [],
    revisions: ['main', COMMIT],
    status: null,
    sendWeights: (response, bytes) => response.end(bytes),
    close: () => server.close().closeAllConnections(),
  };
  onTestFinished(hub.close);
  return hub;
}
