import { fragmentOf } from '../../../shared/bridge.ts';
import { startWorker } from '../worker/client.ts';
import { readPageFiles } from './page-files.ts';
import { startServer } from './server.ts';

/** Prints the page's address, and serves it until the process is told to stop. */
export async function serveToBrowser(path: string | null): Promise<void> {
  const files = readPageFiles();
  const worker = startWorker({ command: ['browser'] });
  try {
    const server = await startServer(worker.relay, files);
    const stopped = new Promise((resolve) => {
      process.once('SIGINT', resolve);
      process.once('SIGTERM', resolve);
    });
    process.stderr.write('Open this address in a browser. Press Ctrl+C to stop.\n');
    process.stdout.write(`${server.origin}/${fragmentOf({ token: server.token, open: path })}\n`);
    await stopped;
    await server.close();
  } finally {
    await worker.close();
  }
}
