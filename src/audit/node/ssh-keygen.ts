import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { TercetError } from '../../schema/error.js';

/** So that a signature made for another purpose cannot pass for a release's. */
export const NAMESPACE = 'tercet';

export function sshKeygen(args: string[], input?: Uint8Array): { ok: boolean; out: string; why: string } {
  const { error, status, stdout, stderr } = spawnSync('ssh-keygen', ['-Y', ...args], { input });
  if (error && 'code' in error && error.code === 'ENOENT') {
    throw new TercetError({
      code: 'no-ssh-keygen',
      what: 'Signatures need ssh-keygen, which was not found.',
      fix: 'Install OpenSSH 8.2 or later.',
    });
  }
  const why = String(stderr)
    .trim()
    .split(/\r?\n/)
    .filter((line) => !/^(Signing|@)/.test(line))
    .join(' ');
  return { ok: status === 0, out: String(stdout), why };
}

export function requireFile(path: string, name: string, fix: string): string {
  if (existsSync(path)) return resolve(path);
  throw new TercetError({
    code: `no-${name}`,
    what: `There is no ${name} file ${JSON.stringify(path)}.`,
    fix,
  });
}
