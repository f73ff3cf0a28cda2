import { z } from 'zod';
import { Reviewer } from './review.js';

/** How a claim's values read: a fraction shown as a percentage, a count of questions, or a plain number. */
export const Unit = z.enum(['rate', 'count', 'score', 'ms', 'tokens', 'money', 'rank']);
export type Unit = z.infer<typeof Unit>;

/** The labels behind a claim of a review. */
export const ClaimReview = z.object({
  /** How many sampled rows it rests on, and who labelled them. */
  labels: z.int(),
  reviewers: z.array(Reviewer),
  /** The ledger line of its draw. A difference has two, and gives neither. */
  draw: z.int().optional(),
  /** Of a reviewed rate: its rows by the grader's verdict, the drawn ones, and those whose label counts. */
  strata: z
    .array(
      z.object({
        verdict: z.string(),
        rows: z.int(),
        reviewed: z.int(),
        counted: z.int(),
        graderCounts: z.boolean(),
      }),
    )
    .optional(),
});
export type ClaimReview = z.infer<typeof ClaimReview>;

export const Claim = z.object({
  /** `<arm>.<metric>`, `<arm>.<metric>.<group>` or, for a difference, `<arm>-vs-<arm>.<metric>`. */
  id: z.string(),
  published: z.boolean(),
  /** Why it is not published. */
  withheld: z.string().optional(),
  /** An arm's id, which stands for its latest series, or `<arm>@<series>`. */
  arm: z.string(),
  /** Present in a difference, which is `arm` minus `against`. */
  against: z.string().optional(),
  /** Present in every claim of an arm's history: the series that `against` names, or else that `arm` does. */
  series: z.int().optional(),
  /** Of a rank: the metric that the arms are ranked on, and how many they are. */
  rankBy: z.string().optional(),
  among: z.int().optional(),
  metric: z.string(),
  /** The group's own label, where the claim is of one group of questions. */
  group: z.string().optional(),
  title: z.string(),
  /** Numerator and denominator, in words. */
  formula: z.string(),
  unit: Unit,
  /** Of a scorer's claims: the ends of its scale, and which is the good one. */
  range: z.tuple([z.number(), z.number()]).optional(),
  better: z.enum(['higher', 'lower']).optional(),
  /** How many questions it is made from, and how many clusters they form where the study has those. */
  questions: z.int(),
  clusters: z.int().optional(),
  /** Totals over all runs. A difference has none, nor has a reviewed rate, which is an estimate. */
  count: z.number().optional(),
  of: z.number().optional(),
  mean: z.number(),
  /** The band. */
  min: z.number().optional(),
  max: z.number().optional(),
  /** The noise floor: the band's width, or the wider band's in a difference. */
  floor: z.number().optional(),
  /** The mean, had every unusable row gone one way or the other. */
  extremes: z.tuple([z.number(), z.number()]).optional(),
  /** The 95% interval, and the effective sample size behind a rate's. Of a rank: the best and the worst. */
  lower: z.number().optional(),
  upper: z.number().optional(),
  nEff: z.number().optional(),
  verdict: z.enum(['real', 'within-noise']).optional(),
  /** A difference of rates, in rows of one run. */
  rows: z.number().optional(),
  /** The runs that it rests on, each with its own totals where it has them, or else its own estimate. */
  runs: z.array(
    z.object({
      id: z.string(),
      count: z.number().optional(),
      of: z.number().optional(),
      mean: z.number().optional(),
    }),
  ),
  review: ClaimReview.optional(),
});
export type Claim = z.infer<typeof Claim>;
