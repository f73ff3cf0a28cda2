import { asString, isRecord } from '../../../digest/json.js';
import type { Score } from '../../../schema/row.js';
import type { ScorerMethod } from '../../../schema/scorer.js';
import type { ScorerInput, Scoring } from '../../edition.js';
import { rougeL, tokenF1 } from './overlap.js';
import { buildRubricRequest, readRubric } from './rubric.js';

const BUILT_IN: Partial<Record<ScorerMethod['kind'], typeof tokenF1>> = {
  'token-f1': tokenF1,
  'rouge-l': rougeL,
};
const LONGEST_REASON = 2000;
const LONGEST_QUOTE = 120;

export const isBuiltIn = ({ kind }: ScorerMethod): boolean => kind in BUILT_IN;
export const nameFact = (scorer: string): string => `score.${scorer}`;

/** The best over a reference's aliases. */
function compute({ kind }: ScorerMethod, { reference, response }: ScorerInput): number | undefined {
  const compare = BUILT_IN[kind];
  if (!compare || reference === null) return undefined;
  return [reference].flat().reduce((best, alias) => Math.max(best, compare(response, alias)), 0);
}

function readScore({ range: [least, most] }: ScorerMethod, given: unknown): Score | string {
  const { score, reason } = isRecord(given) ? given : { score: given, reason: undefined };
  if (typeof score !== 'number' || !Number.isFinite(score)) {
    const shown = typeof given === 'number' ? String(given) : (JSON.stringify(given) ?? 'nothing');
    return `gave ${shown.slice(0, LONGEST_QUOTE)}, which is neither a number nor { score, reason }`;
  }
  if (score < least || score > most)
    return `gave ${score}, which is outside its range of ${least} to ${most}`;
  // JSON has no minus zero.
  return { score: score + 0, reason: asString(reason)?.slice(0, LONGEST_REASON) };
}

export const scoring: Scoring = {
  toInput({ history, question, context = '', choices, reference, fields = {} }, response) {
    return { history, question, context, choices, reference, response, fields };
  },
  compute,
  buildRubricRequest,
  readRubric,
  readScore,
};
