// What a request must show before the loopback server acts on it.
import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { Problem } from '../../../shared/problem.ts';

export const BODY_LIMIT_BYTES = 1024 * 1024;

/** Any port will do, because a tunnel may have another at its near end. A rebound domain fails by its name. */
const LOOPBACK_HOST = /^(?:127\.0\.0\.1|localhost)(?::\d{1,5})?$/;

const USE_PRINTED_ADDRESS = 'Open the whole address that Reprise printed when it started.';

export class Refusal extends Error {
  readonly status: number;
  readonly problem: Problem;

  constructor(status: number, code: string, message: string, hint: string | null = null) {
    super(message);
    this.status = status;
    this.problem = { code, message, hint };
  }
}

export function checkHostAndOrigin({ headers: { host = '', origin } }: IncomingMessage): void {
  if (!LOOPBACK_HOST.test(host))
    throw new Refusal(403, 'wrong_host', 'Reprise answers only at its loopback address.', USE_PRINTED_ADDRESS);
  if (origin !== undefined && origin !== `http://${host}`)
    throw new Refusal(403, 'wrong_origin', 'Reprise answers only its own page.', USE_PRINTED_ADDRESS);
}

export function checkToken({ headers: { authorization = '' } }: IncomingMessage, token: string): void {
  // Hashes have one length, so the time taken tells nothing of the token.
  if (!timingSafeEqual(hash(authorization), hash(`Bearer ${token}`)))
    throw new Refusal(401, 'wrong_token', "This page's address lacks the token of this launch.", USE_PRINTED_ADDRESS);
}

function hash(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}

export async function readJsonBody(request: IncomingMessage): Promise<unknown> {
  if (request.headers['content-type']?.split(';')[0]?.trim() !== 'application/json')
    throw new Refusal(415, 'not_json', "A command's input must be sent as application/json.");
  const chunks: Buffer[] = [];
  let size = 0;
  // Destroying the request on a refusal would close the socket before the refusal was sent.
  for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > BODY_LIMIT_BYTES) throw new Refusal(413, 'too_large', "A command's input may be at most 1 MiB.");
    chunks.push(chunk);
  }
  try {
    return JSON.parse(Buffer.concat(chunks).toString('utf8'));
  } catch {
    throw new Refusal(400, 'not_json', "The command's input is not JSON.");
  }
}
