// Electron's main process: one sandboxed window, whose commands run in a worker thread.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { app, BrowserWindow, Menu, nativeTheme, session } from 'electron';
import { fragmentOf } from '../../../shared/bridge.ts';
import { messageOf } from '../../../shared/problem.ts';
import { homeFolder, packageRoot } from '../../installation.ts';
import { startWorker } from '../worker/client.ts';
import { answerCommands } from './ipc.ts';
import { confineChromium, confineSession, PAGE_ORIGIN } from './page-session.ts';

function createWindow(): BrowserWindow {
  return new BrowserWindow({
    title: 'Reprise',
    width: 1280,
    height: 800,
    minWidth: 1024,
    minHeight: 560,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#16191d' : '#ffffff',
    webPreferences: {
      preload: join(packageRoot, 'out', 'preload', 'preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      webviewTag: false,
      spellcheck: false,
    },
  });
}

/** The stock menu links to the web. Without any, macOS has no copy and paste. */
function createMenu(): Menu {
  return Menu.buildFromTemplate([
    { role: process.platform === 'darwin' ? 'appMenu' : 'fileMenu' },
    { role: 'editMenu' },
    { label: 'View', submenu: [{ role: 'reload' }, { role: 'resetZoom' }, { role: 'zoomIn' }, { role: 'zoomOut' }] },
    { role: 'windowMenu' },
  ]);
}

async function start(): Promise<void> {
  await app.whenReady();
  confineSession(session.defaultSession);
  Menu.setApplicationMenu(createMenu());
  const worker = startWorker({ command: ['window'] });
  app.on('window-all-closed', () => app.quit());
  app.once('will-quit', (event) => {
    event.preventDefault();
    void worker.close().finally(() => app.exit(0));
  });

  const window = createWindow();
  answerCommands(window.webContents, worker.relay);
  const open = process.argv.find((argument) => argument.startsWith('--open='))?.slice('--open='.length) ?? null;
  await window.loadURL(`${PAGE_ORIGIN}/${fragmentOf({ token: null, open })}`);
}

confineChromium();
const profile = join(homeFolder(), 'window');
mkdirSync(profile, { recursive: true });
app.setPath('userData', profile);
app.on('web-contents-created', (_, contents) => {
  contents.on('will-frame-navigate', (event) => {
    // The page may reload itself, and go nowhere else.
    if (event.url.split('#')[0] !== `${PAGE_ORIGIN}/`) event.preventDefault();
  });
  contents.setWindowOpenHandler(() => ({ action: 'deny' }));
});

// Electron is not ready until this module has been evaluated, so a top-level await would wait for ever.
start().catch((error: unknown) => {
  console.error(messageOf(error));
  app.exit(1);
});
