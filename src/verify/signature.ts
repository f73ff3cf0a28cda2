/** tercet has no cryptography of its own beside hashing, so whoever starts an audit hands this in. */
export type VerifySignature = (
  sums: Uint8Array,
  signature: string,
) => { signer: string } | { refused: string };
