// Carries the command table over Electron's IPC, for one window.
import type { IpcMainEvent, IpcMainInvokeEvent, WebContents } from 'electron';
import { type Channel, isCommandName } from '../../../shared/bridge.ts';
import type { CommandEvent } from '../../../shared/commands.ts';
import type { Relay } from '../worker/client.ts';
import { PAGE_ORIGIN } from './page-session.ts';

export function answerCommands(contents: WebContents, relay: Relay): void {
  const running = new Map<unknown, AbortController>();

  // `contents.ipc` hears this window alone; the sender must also be its top frame, showing our page.
  function isOurPage({ senderFrame }: IpcMainEvent | IpcMainInvokeEvent): boolean {
    return senderFrame?.parent === null && senderFrame.origin === PAGE_ORIGIN;
  }

  contents.ipc.handle('reprise:send' satisfies Channel, async (message, id: unknown, name: unknown, input: unknown) => {
    if (!isOurPage(message) || !isCommandName(name) || running.has(id)) throw new Error('The command was refused');
    const controller = new AbortController();
    const onEvent = (event: CommandEvent): void => contents.send('reprise:event' satisfies Channel, id, event);
    running.set(id, controller);
    try {
      return await relay(name, input, { signal: controller.signal, onEvent });
    } finally {
      running.delete(id);
    }
  });

  contents.ipc.on('reprise:cancel' satisfies Channel, (message, id: unknown) => {
    if (isOurPage(message)) running.get(id)?.abort();
  });

  // A page that was reloaded, or has died, can no longer show its commands or cancel them.
  function cancelAll(): void {
    for (const controller of running.values()) controller.abort();
  }
  contents.on('did-start-navigation', ({ isSameDocument }) => {
    if (!isSameDocument) cancelAll();
  });
  contents.on('render-process-gone', cancelAll);
}
