import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { decode } from '../../dataset/decode.js';
import { TercetError } from '../../schema/error.js';
import { SIGNATURE_FILE } from '../files/release-hash.js';
import type { VerifySignature } from '../files/signature.js';
import { NAMESPACE, requireFile, sshKeygen } from './ssh-keygen.js';

/** `signers` is a file of allowed signers, as ssh-keygen defines it. */
export function makeVerifier(signers: string): VerifySignature {
  const fix = 'Give a file with a line "NAME KEY-TYPE KEY" for each public key that you trust.';
  const bytes = readFileSync(requireFile(signers, 'signers', fix));
  // ssh-keygen would take a byte-order mark for part of a name.
  const text = decode(bytes, undefined, signers, []).replace(/^[^\S\n]+|[^\S\n]+$/gm, '');
  if (!/^[^#\s]\S*\s+(.*\s)?(ssh|ecdsa|sk)-\S+\s+AAAA/m.test(text)) {
    const what = 'The file names no signer. A bare public key needs a name before it.';
    throw new TercetError({ code: 'no-signers', what, where: signers, fix });
  }
  return (sums, signature) => {
    const folder = mkdtempSync(join(tmpdir(), 'tercet-signature-'));
    try {
      const file = join(folder, SIGNATURE_FILE);
      const allowed = join(folder, 'signers');
      writeFileSync(file, signature);
      writeFileSync(allowed, `${text}\n`);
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
