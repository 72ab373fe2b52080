// The page's only way out of its sandbox.
import { contextBridge, ipcRenderer } from 'electron';
import type { Bridge, Channel } from '../../../shared/bridge.ts';
import type { CommandEvent } from '../../../shared/commands.ts';

const listeners = new Map<string, (event: CommandEvent) => void>();

// The IPC event is not handed on, because it would give the page `ipcRenderer` itself.
ipcRenderer.on('reprise:event' satisfies Channel, (_, id: string, event: CommandEvent) => listeners.get(id)?.(event));

const bridge: Bridge = {
  async send(id, name, input, onEvent) {
    listeners.set(id, onEvent);
    try {
      return await ipcRenderer.invoke('reprise:send' satisfies Channel, id, name, input);
    } finally {
      listeners.delete(id);
    }
  },
  cancel: (id) => ipcRenderer.send('reprise:cancel' satisfies Channel, id),
};

contextBridge.exposeInMainWorld('reprise', bridge);
