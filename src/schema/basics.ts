import { z } from 'zod';

export const Sha256 = z.string().regex(/^[0-9a-f]{64}$/);
export const Time = z.string().regex(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/);
export const FileDigest = z.strictObject({ sha256: Sha256, bytes: z.int().nonnegative() });

/** Names become folders, addresses and claim ids. A dot would split a claim id. */
export const Name = z
  .string()
  .regex(
    /^[A-Za-z0-9][A-Za-z0-9_-]{0,79}$/,
    'Use letters, digits, "-" and "_", starting with a letter or digit',
  );
export const RunId = z.string().regex(/^[A-Za-z0-9][A-Za-z0-9_-]{0,79}-[1-9]\d*$/);

export const JsonObject = z.record(z.string(), z.json());
export type JsonObject = z.infer<typeof JsonObject>;
