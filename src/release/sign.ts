import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { TercetError } from '../schema/error.js';
import { SIGNATURE_FILE, SUMS_FILE } from '../verify/release-hash.js';
import type { VerifySignature } from '../verify/signature.js';

/** So that a signature made for another purpose cannot pass for a release's. */
const NAMESPACE = 'tercet';

function sshKeygen(args: string[], input?: Uint8Array): { ok: boolean; out: string; why: string } {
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

function existing(path: string, name: string, fix: string): string {
  if (existsSync(path)) return resolve(path);
  throw new TercetError({
    code: `no-${name}`,
    what: `There is no ${name} file ${JSON.stringify(path)}.`,
    fix,
  });
}

const KEY_FIX = 'Give a private SSH key that only you can read. `ssh-keygen -t ed25519 -f KEY` makes one.';

/** Call it before a build, so that a mistyped path costs no time. */
export const requireKey = (key: string): string => existing(key, 'key', KEY_FIX);

/** Writes SHA256SUMS.sig beside a site's SHA256SUMS. */
export function signSums(folder: string, key: string): void {
  const sums = readFileSync(join(folder, SUMS_FILE));
  const { ok, out, why } = sshKeygen(['sign', '-f', requireKey(key), '-n', NAMESPACE], sums);
  if (!ok) {
    throw new TercetError({ code: 'cannot-sign', what: `Signing failed: ${why}`, where: key, fix: KEY_FIX });
  }
  writeFileSync(join(folder, SIGNATURE_FILE), out);
}

/** `signers` is a file of allowed signers, as ssh-keygen defines it. */
export function verifierFor(signers: string): VerifySignature {
  const fix = 'Give a file with a line "NAME KEY-TYPE KEY" for each public key that you trust.';
  const allowed = existing(signers, 'signers', fix);
  const text = readFileSync(allowed, 'utf8');
  if (!/^[^#\s]\S*\s+(.*\s)?(ssh|ecdsa|sk)-\S+\s+AAAA/m.test(text)) {
    const what = 'The file names no signer. A bare public key needs a name before it.';
    throw new TercetError({ code: 'no-signers', what, where: signers, fix });
  }
  return (sums, signature) => {
    const folder = mkdtempSync(join(tmpdir(), 'tercet-signature-'));
    try {
      const file = join(folder, SIGNATURE_FILE);
      writeFileSync(file, signature);
      const found = sshKeygen(['find-principals', '-f', allowed, '-s', file]);
      if (!found.ok) return { refused: `no allowed signer's key made it (${found.why})` };
      let refused = '';
      for (const signer of found.out.trim().split(/\r?\n/)) {
        const { ok, why } = sshKeygen(
          ['verify', '-f', allowed, '-I', signer, '-n', NAMESPACE, '-s', file],
          sums,
        );
        if (ok) return { signer };
        refused = why;
      }
      return { refused };
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  };
}
