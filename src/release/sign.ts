import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SIGNATURE_FILE, SUMS_FILE } from '../audit/files/release-hash.js';
import { NAMESPACE, requireFile, sshKeygen } from '../audit/node/ssh-keygen.js';
import { TercetError } from '../schema/error.js';

const KEY_FIX = 'Give a private SSH key that only you can read. `ssh-keygen -t ed25519 -f KEY` makes one.';

/** Call it before a build, so that a mistyped path costs no time. */
export const requireKey = (key: string): string => requireFile(key, 'key', KEY_FIX);

/** Writes SHA256SUMS.sig beside a site's SHA256SUMS. */
export function signSums(folder: string, key: string): void {
  const sums = readFileSync(join(folder, SUMS_FILE));
  const { ok, out, why } = sshKeygen(['sign', '-f', requireKey(key), '-n', NAMESPACE], sums);
  if (!ok) {
    throw new TercetError({ code: 'cannot-sign', what: `Signing failed: ${why}`, where: key, fix: KEY_FIX });
  }
  writeFileSync(join(folder, SIGNATURE_FILE), out);
}
