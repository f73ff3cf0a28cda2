import { findBetter } from '../../editions/comparing.js';
import type { Claim } from '../../schema/claim.js';
import type { StudyFacts } from '../model/types.js';
import { grouped, hasOutcomes, mainClaims } from './lookup.js';
import { nameTwin } from './review.js';

/** How plain sentences speak of a metric. */
export interface Wording {
  /** Completes "It did better on …". */
  topic: string;
  /** Completes "106 / 138 …". */
  counted: string;
  /** Completes "It … 76.8% of the time", and says that it did so on no row. */
  deeds?: [some: string, none: string];
}

const word = (topic: string, counted: string, ...deeds: [string, string] | []): Wording => ({
  topic,
  counted,
  deeds: deeds.length === 2 ? deeds : undefined,
});

const WORDINGS: Record<string, Wording> = {
  correct: word('right answers', 'answers were right', 'was right', 'was never right'),
  correct_verified: word(
    'right answers that are found in the record',
    'answers were right, and found in the record',
    'gave a right, verified answer',
    'gave no verified answer',
  ),
  correct_unverified: word(
    'right answers that nothing verified',
    'answers were right, and not found in a record',
    'gave a right answer that nothing verified',
    'left no right answer unverified',
  ),
  wrong: word('wrong answers', 'answers were wrong', 'gave a wrong answer', 'gave no wrong answer'),
  refused_answerable: word('needless refusals', 'replies were refusals', 'refused', 'never refused'),
  correctly_declined: word(
    'declining when it should',
    'replies rightly declined',
    'declined',
    'never declined',
  ),
  invented: word('invented answers', 'answers were invented', 'answered anyway', 'never invented an answer'),
  invented_figure: word(
    'invented figures',
    'answers held an invented figure',
    'invented a figure',
    'never invented a figure',
  ),
  right: word('right answers over all questions', 'answers were right', 'was right', 'was never right'),
  attempted: word(
    'attempts to answer',
    'replies attempted an answer',
    'attempted an answer',
    'attempted no answer',
  ),
  answerable_answered: word(
    'answering when it could',
    'replies gave an answer',
    'gave an answer',
    'gave no answer',
  ),
  answer_accuracy: word('accuracy when it answers', 'answers given were right'),
  risk: word('wrong or unsupported answers', 'answers given were wrong or unsupported'),
  task_success: word('tasks done right', 'tasks were done right', 'did its task right', 'did no task right'),
  tool_precision: word('well-judged tool calls', 'tool calls were well judged'),
  recovery_rate: word('recovering from a failed tool', 'tasks were done right after a tool failed'),
  text_differs: word('answers that differ', 'questions got another answer in some run'),
  rows_moved: word('outcomes that change', 'questions had another outcome in some run'),
};

/** Undefined for a metric that only its title names, such as a scorer's. */
export function findWording(claim: Claim): Wording | undefined {
  const metric = nameTwin(claim);
  return !isScore(claim) && Object.hasOwn(WORDINGS, metric) ? WORDINGS[metric] : undefined;
}

export function nameTopic(claim: Claim): string {
  if (isScore(claim)) return /^score$/i.test(claim.title) ? 'the score' : `the score “${claim.title}”`;
  return findWording(claim)?.topic ?? `“${claim.title}”`;
}

/** Completes "It …", for a difference in something that an arm does. */
export function describeMove(difference: Claim): string | undefined {
  const deed =
    nameTwin(difference) === 'invented' ? 'invented an answer' : findWording(difference)?.deeds?.[0];
  return deed && `${deed} ${difference.mean > 0 ? 'more' : 'less'} often`;
}

export const isScore = ({ better }: Pick<Claim, 'better'>): boolean => better !== undefined;

/** The heading of a study's main measures. */
export function nameResults(study: StudyFacts): string {
  if (!study.metrics.some(isScore)) return 'Rates';
  return hasOutcomes(study) ? 'Rates and scores' : 'Scores';
}

/** Follows a measure's title. */
export function describeDirection(claim: Claim): string {
  const better = findBetter(claim);
  return better ? ` (${better} is better)` : '';
}

/** Whether one rate is, for every arm, the same as another or all that the other leaves. */
function isEcho(some: Claim[], others: Claim[]): boolean {
  const holds = (test: (one: Claim, other: Claim) => boolean): boolean =>
    some.length === others.length &&
    some.every((one, at) => one.of === others[at]?.of && test(one, others[at] ?? one));
  return (
    holds((one, other) => one.count === other.count) ||
    holds((one, other) => (one.count ?? 0) + (other.count ?? 0) === one.of)
  );
}

/** The finer outcomes, each with the rate that it often only repeats. */
const ECHOES: Record<string, string> = {
  correct_verified: 'correct',
  correct_unverified: 'correct',
  wrong: 'correct',
  correctly_declined: 'invented',
};
const ALWAYS_TELLING = ['correct', 'invented'];

/** The main metrics that say something in this study: no row of zeros, and no second telling of one rate. */
export function listTelling(study: StudyFacts): string[] {
  const metrics = new Map(
    grouped(mainClaims(study, 'own'), ({ metric }) => metric).map((some) => [some[0].metric, some]),
  );
  return [...metrics].flatMap(([id, claims]) => {
    const isZero = claims.every(({ unit, mean }) => unit === 'rate' && mean === 0);
    const repeats = Object.hasOwn(ECHOES, id) && isEcho(claims, metrics.get(ECHOES[id] ?? '') ?? []);
    return ALWAYS_TELLING.includes(id) || !(isZero || repeats) ? id : [];
  });
}
