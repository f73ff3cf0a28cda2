import { z } from 'zod';

/** An edition says which checks there are. */
export const CheckId = z.string().regex(/^[a-z][a-z0-9-]{0,39}$/);
export type CheckId = z.infer<typeof CheckId>;

/** Evidence is published even for a void run, so it never holds an answer. */
export const Evidence = z.strictObject({ row: z.string().optional(), found: z.string() });
export type Evidence = z.infer<typeof Evidence>;

export const CheckResult = z.strictObject({
  id: CheckId,
  /** `unsupported`: the run holds nothing for this check to look at, so it needs a waiver. */
  status: z.enum(['passed', 'failed', 'unsupported']),
  measured: z.string(),
  /** All offences; `evidence` lists the first of them. */
  offences: z.int().positive().optional(),
  evidence: z.array(Evidence).optional(),
});
export type CheckResult = z.infer<typeof CheckResult>;
