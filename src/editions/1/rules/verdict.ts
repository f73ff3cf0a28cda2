import type { Reference } from '../../../schema/question.js';

/** `answered` stands in for `correct` and `wrong` where the reference is null. */
export type Verdict = 'correct' | 'wrong' | 'declined' | 'blank' | 'answered';

export interface Gradable {
  question?: string | undefined;
  reference: Reference;
  response: string;
}

export interface RuleOptions {
  /** Relative, so 0.02 is 2%. It replaces the rounding rule for measured figures. */
  tolerance?: number | undefined;
  /** Further phrases that mark a refusal. */
  refusals?: readonly string[] | undefined;
  edition?: number | undefined;
}

export interface RuleGrade {
  verdict: Verdict;
  reason: string;
  /** The part of the answer that the verdict rests on, 200 characters at most. */
  basis: string;
  /** A figure that the question did not supply was read as the committed answer. */
  figure: boolean;
  /** Rules settle this beyond doubt: a blank, or a plain number against a numeric reference. */
  plain: boolean;
}

export const RULES_EDITION = 1;
