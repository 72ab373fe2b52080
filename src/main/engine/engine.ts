import type { ChatFormat, ModelIdentity, ModelRequest, ModelResponse } from '../../shared/model.ts';

/** A checkpoint on disk that the engine has agreed to run. */
export interface Checkpoint {
  folder: string;
  identity: ModelIdentity;
  chat: ChatFormat | null;
}

/** The result of the request at `index`. A failure of one request is data, and the others go on. */
export type Reply = { index: number; response: ModelResponse } | { index: number; failure: string };

export interface Replies {
  replies: Reply[];
  /** Tokens that went through the network for these replies. */
  tokens: number;
}

/** A loaded model. */
export interface Engine {
  /** Answers every request once, in any order, as soon as each is ready. Throws if the engine dies or is aborted. */
  respond(requests: readonly ModelRequest[], signal: AbortSignal): AsyncIterable<Replies>;
  close(): Promise<void>;
}
