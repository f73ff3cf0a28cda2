import { z } from 'zod';

export const CHECK_IDS = [
  'intact',
  'registered',
  'complete',
  'no-errors',
  'no-blanks',
  'not-truncated',
  'readable',
  'time-floor',
  'tool-policy',
  'no-leak',
  'one-model',
  'fresh',
  'grader-probes',
] as const;
export const CheckId = z.enum(CHECK_IDS);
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
