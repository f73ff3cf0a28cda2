import { z } from 'zod';
import { FileDigest, JsonObject, Name } from './basics.js';
import { ScorerMethod } from './scorer.js';

export const ANSWER_TYPES = ['choice', 'number', 'math', 'text'] as const;

/** How answers are graded. `source` keeps the grades that imported rows came with. */
export const Grading = z.strictObject({
  kind: z.enum(['rules', 'exact', 'judge', 'source', 'scorer', 'none']),
  tolerance: z.number().nonnegative().optional(),
  refusals: z.array(z.string()).optional(),
  answerAfter: z.string().optional(),
  answer: z.enum(ANSWER_TYPES).optional(),
  /** The judge's model, and whether it gets every answer or those that rules cannot settle. */
  model: z.string().optional(),
  send: z.enum(['unsettled', 'all']).optional(),
  parameters: JsonObject.optional(),
  /** The scorer that decides, and the score that makes an answer right. */
  scorer: Name.optional(),
  atLeast: z.number().optional(),
  atMost: z.number().optional(),
});
export type Grading = z.infer<typeof Grading>;

export const Expectation = z.strictObject({
  arm: Name,
  /** Another arm; the arm's own id or `previous`, for its previous series; or `<arm>@<series>`. */
  against: z.string().regex(/^[\w-]+(?:@[1-9]\d*)?$/, 'Name an arm, `previous`, or a series such as `rag@2`'),
  /** An outcome, or any other rate, such as `correct`. */
  outcome: z.string(),
  /** How many rows of a run it should move; negative for fewer. */
  rows: z.number(),
});
export type Expectation = z.infer<typeof Expectation>;

export const ArmMethod = z.strictObject({ id: Name, minMsPerRow: z.number(), deterministic: z.boolean() });
export type ArmMethod = z.infer<typeof ArmMethod>;

/** Every analytic setting: all that decides a claim beside the sealed answers. The ledger holds it whole. */
export const Method = z.strictObject({
  version: z.string(),
  /** Of the grader and the checks. */
  edition: z.int().positive(),
  kind: z.string(),
  /** The kind's own settings, such as its weights. */
  scoring: JsonObject,
  grader: Grading,
  scorers: z.record(Name, ScorerMethod).optional(),
  allowUnusable: z.number().positive().max(0.05).optional(),
  questions: z.strictObject({
    count: z.int().nonnegative(),
    text: FileDigest,
    commitments: FileDigest,
    groupBy: z.string().optional(),
    clusterBy: z.string().optional(),
    unanswerableWhen: z.strictObject({ column: z.string(), equals: z.string() }).optional(),
    sample: z.strictObject({ size: z.int(), seed: z.int(), of: z.int() }).optional(),
  }),
  arms: z.array(ArmMethod),
  comparisons: z.array(z.tuple([Name, Name])),
  /** Every pair of arms is compared, besides those above, and the arms are ranked. From edition 2. */
  ranking: z.strictObject({ by: z.string().optional() }).optional(),
  expectations: z.array(Expectation),
});
export type Method = z.infer<typeof Method>;
