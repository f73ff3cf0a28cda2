import { z } from 'zod';
import { Prices } from './arm.js';
import { Name } from './basics.js';
import { Expectation } from './method.js';

/** What the gate needs beside the ledger: how the workspace stood when it was published. */
export const Standing = z.strictObject({
  /** Arms that are new, or whose measured settings changed, and have not run since. They do not pass. */
  pending: z.array(Name),
  /** The names of the settings that changed, for each pending arm that has runs. */
  changed: z.record(Name, z.array(z.string())).optional(),
  /** Analytic changes that no amendment records yet. With any, nothing of the study is published. */
  differs: z.array(z.string()),
  /** Runs whose files no longer match their hashes, with what was found. An arm with a clean one does not pass. */
  damaged: z.record(z.string(), z.array(z.string())),
  /** Expectations that the ledger does not hold. They are shown as added later. */
  expectations: z.array(Expectation),
  prices: z.record(Name, Prices),
  /** The workspace has its ledger and no longer the study. Nothing of it is published but that ledger. */
  withdrawn: z.literal(true).optional(),
  /** Accuracy is withheld until every arm has a whole review. */
  requireReview: z.literal(true).optional(),
});
export type Standing = z.infer<typeof Standing>;
