import { closeSync, constants, openSync, realpathSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sha256 } from '../digest/sha256.js';
import { TercetError } from '../schema/error.js';
import { errorCode } from './files.js';

const O_EXLOCK = 0x20;

export type Unlock = () => Promise<void>;

async function hold(name: string): Promise<Unlock> {
  if (process.platform !== 'linux' && process.platform !== 'win32') {
    const flags = constants.O_CREAT | constants.O_RDONLY | constants.O_NONBLOCK | O_EXLOCK;
    const descriptor = openSync(join(tmpdir(), name), flags);
    return async () => closeSync(descriptor);
  }
  const server = createServer((socket) => socket.destroy());
  await new Promise<void>((resolve, reject) => {
    server.once('error', reject);
    server.listen(process.platform === 'linux' ? `\0${name}` : `\\\\.\\pipe\\${name}`, resolve);
  });
  server.unref();
  return () => new Promise((resolve) => server.close(() => resolve()));
}

/** The kernel holds the lock and drops it with the process, so a crash leaves none behind. */
export async function lock(root: string, path: string): Promise<Unlock> {
  try {
    return await hold(`tercet-${sha256(`${realpathSync(root)}\n${path}`).slice(0, 32)}`);
  } catch (error) {
    if (errorCode(error) !== 'EADDRINUSE' && errorCode(error) !== 'EAGAIN') throw error;
    throw new TercetError({
      code: 'busy',
      what: 'Another tercet is already working here.',
      where: path,
      fix: 'Wait for it to finish, or stop it, then run the command again.',
    });
  }
}
