import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { TercetError } from '../schema/error.js';
import { errorCode } from '../store/files.js';

export interface Listening {
  origin: string;
  close(): Promise<void>;
}

/** With no port given, it takes the usual one or any. */
export async function listenOnLoopback(server: Server, usualPort: number, port?: number): Promise<Listening> {
  // Closing an idle connection can race a busy client's next request on it.
  server.keepAliveTimeout = 0;
  const listen = (on: number): Promise<void> =>
    new Promise((resolve, reject) => server.once('error', reject).listen(on, '127.0.0.1', resolve));
  await listen(port ?? usualPort).catch((error) => {
    if (errorCode(error) !== 'EADDRINUSE') throw error;
    if (port === undefined) return listen(0);
    const fix = 'Give another with --port, or leave it out.';
    throw new TercetError({ code: 'port-in-use', what: `Port ${port} is in use.`, fix });
  });
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close() {
      server.closeAllConnections();
      return new Promise((resolve) => server.close(() => resolve()));
    },
  };
}
