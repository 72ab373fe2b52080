// Asks the Hugging Face hub for one file of a model.
import { InputError, messageOf } from '../../shared/problem.ts';
import { isCommit } from './snapshots.ts';

export interface HubModel {
  id: string;
  revision: string;
}

export interface HubFile {
  commit: string;
  /** Known for large files, which the hub keeps apart from git. */
  sha256: string | null;
  size: number | null;
  body: AsyncIterable<Uint8Array>;
}

const MOST_REDIRECTS = 10;
const UNCOMPRESSED = { 'accept-encoding': 'identity' };

export function hubAddress(): string {
  return (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '');
}

/** Gives null if the hub has no such file, revision or model. */
export async function requestFile(model: HubModel, name: string, signal: AbortSignal): Promise<HubFile | null> {
  const addressAt = (revision: string): string =>
    `${hubAddress()}/${model.id}/resolve/${encodeURIComponent(revision)}/${name}`;
  const unreachable = (error: unknown): never => {
    signal.throwIfAborted();
    throw unavailable(`${model.id} is not on this machine, and ${hubAddress()} cannot be reached (${causeOf(error)})`);
  };

  const { status, headers } = await describe(addressAt(model.revision), signal).catch(unreachable);
  if (status === 404) return null;
  if (status >= 400) throw refusal(model, name, status);
  const commit = headers.get('x-repo-commit') ?? '';
  if (!isCommit(commit)) throw unavailable(`${hubAddress()} does not say which revision of ${model.id} it has`);

  const response = await fetch(addressAt(commit), { signal, headers: UNCOMPRESSED }).catch(unreachable);
  if (response.status !== 200 || response.body === null) {
    await response.body?.cancel();
    throw refusal(model, name, response.status);
  }
  const tag = headers.get('x-linked-etag') ?? headers.get('etag') ?? '';
  const size = response.headers.get('content-length') ?? headers.get('x-linked-size');
  return {
    commit,
    sha256: /^(?:W\/)?"?([0-9a-f]{64})"?$/.exec(tag)?.[1] ?? null,
    size: size === null ? null : Number(size),
    body: response.body,
  };
}

export function unavailable(cause: string, hint = 'Try again, or give the path of a checkpoint folder.'): InputError {
  return new InputError('model_not_found', cause, { hint });
}

/** fetch says only "fetch failed", and keeps the reason underneath. */
export function causeOf(error: unknown): string {
  return (error instanceof Error && error.cause ? messageOf(error.cause) : '') || messageOf(error);
}

/**
 * The hub's own headers for a file. It redirects a renamed model, which is followed, and a large file to a storage
 * host, which is not: that host's ETag need not be the SHA-256.
 */
async function describe(start: string, signal: AbortSignal): Promise<Response> {
  let address = new URL(start);
  for (let hop = 0; hop < MOST_REDIRECTS; hop++) {
    const response = await fetch(address, { method: 'HEAD', redirect: 'manual', signal, headers: UNCOMPRESSED });
    const location = response.headers.get('location');
    if (location === null || response.headers.has('x-repo-commit')) return response;
    address = new URL(location, address);
  }
  throw new Error('too many redirects');
}

function refusal({ id, revision }: HubModel, name: string, status: number): InputError {
  if (status !== 401 && status !== 403) return unavailable(`${hubAddress()} answered ${status} for ${name} of ${id}`);
  return unavailable(
    `${id} is not a folder, and ${hubAddress()} refused its revision ${revision} (${status}): it is gated, private or misspelt`,
    'Check the name. Fetch a gated model with the hf command, and it will be found in the Hugging Face cache.',
  );
}
