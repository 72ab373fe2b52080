// What passes between the page and its host, Electron or the loopback server.
import { type CommandEvent, type CommandName, type CommandOutputs, commandInputs, type Reply } from './commands.ts';

export type AnyReply = Reply<CommandOutputs[CommandName]>;

export function isCommandName(name: unknown): name is CommandName {
  return typeof name === 'string' && Object.hasOwn(commandInputs, name);
}

/** All that Electron's preload gives the page, as `window.reprise`. A signal cannot cross it, so commands have ids. */
export interface Bridge {
  send: (id: string, name: CommandName, input: unknown, onEvent: (event: CommandEvent) => void) => Promise<AnyReply>;
  cancel: (id: string) => void;
}

/** Electron's IPC channels. */
export type Channel = 'reprise:send' | 'reprise:cancel' | 'reprise:answer';

/** One part of a host's answer to a command. The reply is the last. */
export type StreamLine = { event: CommandEvent } | { reply: AnyReply };

/** What a page is started with. It travels in the address's fragment, which no request carries. */
export interface Launch {
  token: string | null;
  /** The study or recipe to open. */
  open: string | null;
}

export function fragmentOf(launch: Launch): string {
  const given = Object.entries(launch).filter((entry): entry is [string, string] => entry[1] !== null);
  return `#${new URLSearchParams(given)}`;
}

export function launchIn(fragment: string): Launch {
  const given = new URLSearchParams(fragment.replace(/^#/, ''));
  return { token: given.get('token'), open: given.get('open') };
}
