import { z } from 'zod';
import { Arm, Endpoint, Prices } from './arm.js';
import { JsonObject, Name } from './basics.js';
import { Examples } from './conversation.js';
import { ReadSettings } from './dataset.js';
import { knownVersion } from './formats.js';
import { ANSWER_TYPES, Expectation } from './method.js';
import { Scorer } from './scorer.js';
import { Tools } from './tools.js';

const Text = z.union([z.string(), z.number()]).transform(String);

const rules = {
  /** Relative: 0.02 accepts a number within 2%. */
  tolerance: z.number().min(0).max(1).optional(),
  refusals: z.array(z.string().min(1)).optional(),
  /** The answer follows the last place where a response has this text. */
  answerAfter: z.string().regex(/\S/, 'It must have visible text').optional(),
  /** How to compare, in place of what the reference looks like. */
  answer: z.enum(ANSWER_TYPES).optional(),
  /** Of the grader and the checks. A study keeps the edition that it began with until this says otherwise. */
  edition: z.int().positive().optional(),
};

export const Grader = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('rules').default('rules'), ...rules }),
  z.strictObject({ kind: z.literal('exact'), ...rules }),
  z.strictObject({ kind: z.literal('source'), ...rules }),
  z.strictObject({ kind: z.literal('none'), ...rules }),
  z.strictObject({
    kind: z.literal('scorer'),
    ...rules,
    scorer: Name,
    /** The score that makes an answer right. `atMost` is for a scorer with `better: lower`. */
    atLeast: z.number().optional(),
    atMost: z.number().optional(),
  }),
  z.strictObject({
    kind: z.literal('judge'),
    ...rules,
    ...Endpoint.shape,
    prices: Prices.optional(),
    send: z.enum(['unsettled', 'all']).default('unsettled'),
    concurrency: z.int().positive().default(8),
  }),
]);
export type Grader = z.infer<typeof Grader>;

export const Dataset = z.strictObject({
  path: z.string().min(1),
  ...ReadSettings.shape,
  examples: Examples.optional(),
  source: z.string().optional(),
  licence: z.string().optional(),
  asOf: Text.optional(),
  split: z.string().optional(),
  groupBy: z.string().optional(),
  clusterBy: z.string().optional(),
  /** Ids of questions that count in no arm. */
  exclude: z.array(Text).default([]),
  publish: z.enum(['text', 'hashes']).default('text'),
});
export type Dataset = z.infer<typeof Dataset>;

/** study.yaml. */
export const Study = z.strictObject({
  format: knownVersion('study').optional(),
  /** The study's earlier id, whose ledger it keeps. False says that it is no renamed study. */
  formerly: z.union([Name, z.literal(false)]).optional(),
  title: z.string().min(1).optional(),
  description: z.string().optional(),
  version: Text.default('1.0'),
  kind: z.string().default('answers'),
  scoring: JsonObject.default({}),
  dataset: Dataset,
  /** The same as `dataset.groupBy`. */
  groupBy: z.string().optional(),
  /** The same as `dataset.examples`. */
  examples: Examples.optional(),
  runs: z.int().positive().max(1000).default(3),
  grader: Grader.default({ kind: 'rules' }),
  scorers: z.record(Name, Scorer).optional(),
  /** The share of a run's questions, on each side, that may be blank, cut off, filtered or failed. */
  allowUnusable: z
    .number()
    .min(0)
    .max(0.05, 'It can be at most 0.05, which is 5% of the questions')
    .optional(),
  tools: Tools.optional(),
  arms: z.record(Name, Arm),
  /** `all` compares every pair, and ranks the arms by `rankBy`. */
  comparisons: z
    .union(
      [z.literal('all'), z.array(z.tuple([Name, Name]))],
      'Give `all`, or a list of pairs such as `[[new, old]]`',
    )
    .optional(),
  rankBy: z.string().min(1).optional(),
  expectations: z.array(Expectation).default([]),
  /** The claim that the study's page opens with. */
  headline: z.string().optional(),
  /** What the withheld comparisons look like so far, in words. */
  soFar: z.string().optional(),
  /** The arms simulate a system and call no model, and the site says so. */
  simulated: z.boolean().default(false),
  /** Withholds accuracy until every arm has a whole review. */
  requireReview: z.boolean().default(false),
});
export type Study = z.infer<typeof Study>;
