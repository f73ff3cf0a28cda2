import { readText } from '../../digest/lines.js';
import type { Faults } from '../report/faults.js';
import { SIGNATURE_FILE } from './release-hash.js';
import { type SiteFiles, Unreadable } from './site-files.js';

/** tercet has no cryptography of its own beside hashing, so whoever starts an audit hands this in. */
export type VerifySignature = (
  sums: Uint8Array,
  signature: string,
) => { signer: string } | { refused: string };

/** Gives the signer of the very list of hashes that the audit used. */
export async function verifySignature(
  site: SiteFiles,
  sums: string,
  verify: VerifySignature,
  faults: Faults,
): Promise<string | undefined> {
  try {
    const result = verify(new TextEncoder().encode(sums), await readText(site.open(SIGNATURE_FILE)));
    if ('signer' in result) return result.signer;
    faults.add('bad-signature', SIGNATURE_FILE, `The signature is not good: ${result.refused}`);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    faults.add('bad-signature', SIGNATURE_FILE, `The site is not signed. ${error.message}`);
  }
  return undefined;
}
