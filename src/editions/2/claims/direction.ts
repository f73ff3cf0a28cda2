import type { Claim } from '../../../schema/claim.js';
import type { Metric } from '../../edition.js';

const HIGHER = new Set([
  'correct',
  'correct_verified',
  'correctly_declined',
  'right',
  'answerable_answered',
  'answer_accuracy',
  'task_success',
  'tool_score',
  'tool_precision',
  'recovery_rate',
  'successes_per_call',
  'grader_agrees',
  'reviewers_agree',
]);

const LOWER = new Set([
  'wrong',
  'refused_answerable',
  'invented',
  'invented_figure',
  'unusable',
  'unusable_answerable',
  'unusable_unanswerable',
  'risk',
  'brier',
  'tool_regret',
  'tool_cost',
  'step_limit',
  'latency_ms',
  'input_tokens',
  'output_tokens',
  'cost',
  'rank',
]);

/**
 * Which way is better. Undefined where neither is: `correct_unverified` rises when wrong answers are mended and
 * when sources are lost, and a higher `attempted` is good only on questions that the arm can answer.
 */
export function findBetter({ metric, better }: Pick<Claim, 'metric' | 'better'>): Claim['better'] {
  if (better) return better;
  const plain = metric.replace(/^reviewed_|_draw_\d+$/g, '');
  if (HIGHER.has(plain) || /^(?:any|all)_of_\d+$/.test(plain)) return 'higher';
  return LOWER.has(plain) || plain.startsWith('penalty_') ? 'lower' : undefined;
}

/** What a real difference says of `arm` beside `against`. Undefined within noise, or where no way is better. */
export function judgeDifference(
  claim: Pick<Claim, 'metric' | 'better' | 'verdict' | 'mean'>,
): 'better' | 'worse' | undefined {
  const better = findBetter(claim);
  if (!better || claim.verdict !== 'real') return undefined;
  return claim.mean > 0 === (better === 'higher') ? 'better' : 'worse';
}

/** The main metrics that can say which arm is better: accuracy, then the scores, then the others. */
export function listLeading(metrics: Metric[]): Metric[] {
  const place = ({ id, better }: Metric): number => (id === 'correct' ? 0 : better ? 1 : 2);
  return metrics
    .filter(({ id, role, better }) => role === 'main' && findBetter({ metric: id, better }))
    .sort((a, b) => place(a) - place(b));
}
