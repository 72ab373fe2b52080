// Downloads a checkpoint into a folder of its own, which takes its real name only when every file is whole.
import { createHash } from 'node:crypto';
import { createWriteStream, existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { InputError } from '../../shared/problem.ts';
import { readConfig } from './config.ts';
import { CONFIG, OPTIONAL_FILES, SHARD_INDEX, TOKENIZER, WEIGHTS } from './file-names.ts';
import { causeOf, type HubFile, type HubModel, hubAddress, requestFile, unavailable } from './hub.ts';
import { type JsonFile, parseJsonFile, readText } from './json-file.ts';
import { shardNames } from './safetensors.ts';
import { isComplete, namesCommit, ownRepository, type Snapshot } from './snapshots.ts';

export interface DownloadOptions {
  signal: AbortSignal;
  /** In bytes of one file. The total is 0 if the hub does not give it. */
  onProgress: (progress: { file: string; done: number; total: number }) => void;
}

interface Download extends DownloadOptions {
  /** At a commit, so that a branch that moves meanwhile cannot mix two revisions. */
  model: HubModel;
  folder: string;
}

const PARTIAL = 'partial-';
const ABANDONED_MILLISECONDS = 24 * 60 * 60 * 1000;

export async function downloadModel(model: HubModel, options: DownloadOptions): Promise<Snapshot> {
  const { id, revision } = model;
  const config = await requestFile(model, CONFIG, options.signal);
  if (config === null) {
    const cause = `${id} is not a folder, and ${hubAddress()} has no such model at revision ${revision} (404)`;
    throw unavailable(cause, 'Check the name and the revision.');
  }
  const { commit } = config;
  if (namesCommit(revision) && !commit.startsWith(revision)) {
    throw unavailable(`${hubAddress()} sent revision ${commit} of ${id}, not ${revision}`);
  }
  const repository = ownRepository(id);
  const snapshot = join(repository, 'snapshots', commit);
  await mkdir(dirname(snapshot), { recursive: true });
  await removeAbandoned(repository);
  const work = await mkdtemp(join(repository, PARTIAL));
  try {
    const download = { ...options, model: { id, revision: commit }, folder: join(work, 'files') };
    await mkdir(download.folder);
    await save(download, CONFIG, config);
    if (!isComplete(snapshot)) {
      await fetchRest(download);
      await publish(download.folder, snapshot);
    }
    if (!namesCommit(revision)) await writeReference(join(repository, 'refs', revision), commit, work);
  } finally {
    await rm(work, { recursive: true, force: true });
  }
  return { folder: snapshot, revision: commit };
}

async function fetchRest(download: Download): Promise<void> {
  const lacks = (name: string): InputError =>
    new InputError('unsupported_model', `${download.model.id} has no ${name}, which the engine needs`);
  // A model that would be refused is not worth its gigabytes.
  readConfig(readFetched(download, CONFIG));
  if (!(await fetchFile(download, TOKENIZER))) throw lacks(TOKENIZER);
  for (const name of OPTIONAL_FILES) await fetchFile(download, name);
  if (await fetchFile(download, WEIGHTS)) return;
  if (!(await fetchFile(download, SHARD_INDEX))) throw lacks(WEIGHTS);
  for (const name of shardNames(readFetched(download, SHARD_INDEX))) {
    if (!(await fetchFile(download, name))) throw lacks(name);
  }
}

function readFetched({ model, folder }: Download, name: string): JsonFile {
  return parseJsonFile(`${model.id}/${name}`, readText(join(folder, name)));
}

async function fetchFile(download: Download, name: string): Promise<boolean> {
  const file = await requestFile(download.model, name, download.signal);
  if (file !== null) await save(download, name, file);
  return file !== null;
}

async function save(download: Download, name: string, file: HubFile): Promise<void> {
  const { model, signal, onProgress } = download;
  const failed = (cause: string): InputError => unavailable(`The download of ${name} of ${model.id} failed: ${cause}`);
  if (file.commit !== model.revision) throw failed('the hub sent it from another revision');
  if (name.endsWith('.safetensors') && file.sha256 === null) throw failed('the hub gave no SHA-256 to check it by');

  const hash = createHash('sha256');
  let done = 0;
  async function* counted(): AsyncGenerator<Uint8Array> {
    for await (const chunk of file.body) {
      hash.update(chunk);
      done += chunk.length;
      onProgress({ file: name, done, total: file.size ?? 0 });
      yield chunk;
    }
  }
  try {
    await pipeline(counted, createWriteStream(join(download.folder, name), { flush: true }), { signal });
  } catch (error) {
    signal.throwIfAborted();
    throw failed(causeOf(error));
  }
  if (file.sha256 !== null && hash.digest('hex') !== file.sha256) throw failed("its SHA-256 is not the hub's");
}

async function publish(folder: string, snapshot: string): Promise<void> {
  if (existsSync(snapshot) && !isComplete(snapshot)) await rm(snapshot, { recursive: true, force: true });
  try {
    await rename(folder, snapshot);
  } catch (error) {
    // Another process has published the same commit first.
    if (!isComplete(snapshot)) throw error;
  }
}

async function writeReference(reference: string, commit: string, work: string): Promise<void> {
  const draft = join(work, 'reference');
  await writeFile(draft, commit);
  await mkdir(dirname(reference), { recursive: true });
  await rename(draft, reference);
}

/** Clears what killed processes left. Only age tells those from downloads that are still going on. */
async function removeAbandoned(repository: string): Promise<void> {
  for (const name of await readdir(repository)) {
    const path = join(repository, name);
    const status = name.startsWith(PARTIAL) ? await stat(path).catch(() => null) : null;
    if (status && Date.now() - status.mtimeMs > ABANDONED_MILLISECONDS)
      await rm(path, { recursive: true, force: true });
  }
}
