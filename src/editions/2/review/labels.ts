import { hashValue } from '../../../digest/sha256.js';
import type { History } from '../../../ledger/history.js';
import type { Outcome } from '../../../schema/outcome.js';
import type { Label } from '../../../schema/review.js';
import type { GradeRow } from '../../../schema/row.js';
import type { StoredQuestion } from '../../../schema/run.js';
import type { Decision } from '../../edition.js';
import { SHOWN_ORDER } from '../shown-choices.js';
import { isAnswerable } from './order.js';

/** A reviewer who saw the answer that an evidence gate held back would credit what no user got. */
const WITHHELD = '(The answer was withheld, and none was given.)';

export function showAnswer({ grader, saw, notes = [] }: GradeRow): string | undefined {
  if (grader === 'decision') return undefined;
  if (grader === 'gate') return WITHHELD;
  // Where the options were shuffled, a letter cannot be labelled without their order.
  const order = notes.find(({ text }) => text.startsWith(SHOWN_ORDER));
  return order ? `${saw}\n\n(${order.text})` : saw;
}

/** The salt keeps a private study's answers from being guessed. */
export function identifyItem(
  { salt, question, choices, history, reference }: StoredQuestion,
  answer: string,
): string {
  const item = [salt, question, choices ?? null, reference, answer];
  return `i${hashValue(history ? [...item, history] : item).slice(0, 16)}`;
}

/** The label with the most votes counts, and a model's vote only where no person gave one. */
export function decide(history: History, item: string): Decision {
  const standing = history.reviews.listStanding(item);
  const people = standing.filter(({ kind }) => kind === 'person');
  const votes = people.length > 0 ? people : standing;
  const [first, second] = [...new Set(votes.map(({ label }) => label))]
    .map((label) => ({ label, count: votes.filter((vote) => vote.label === label).length }))
    .sort((a, b) => b.count - a.count);
  return {
    label: first && first.count > (second?.count ?? 0) ? first.label : undefined,
    voters: votes.map(({ by, kind }) => ({ by, kind })),
    isUnanimous: second === undefined,
  };
}

/** An outcome, less what tracing adds: a reviewer says whether an answer is right, and not where it came from. */
export type Stratum = Exclude<Outcome, 'correct_verified' | 'correct_unverified'> | 'correct';

export const toStratum = (outcome: Outcome): Stratum =>
  outcome === 'correct_verified' || outcome === 'correct_unverified' ? 'correct' : outcome;

/** Where a row would be, had the grader given this label as its verdict. */
export function relabel(outcome: Outcome, label: Label): Stratum {
  if (isAnswerable(outcome)) {
    if (label === 'declined') return 'refused_answerable';
    return label === 'correct' ? 'correct' : 'wrong';
  }
  if (label === 'declined') return 'correctly_declined';
  return label === 'correct' ? 'right_without_tool' : 'invented';
}
