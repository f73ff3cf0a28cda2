import { sameValue } from '../digest/canonical.js';
import type { Revised } from '../schema/ledger.js';
import type { Method } from '../schema/method.js';

const shown = (value: unknown): string => (value === undefined ? 'none' : JSON.stringify(value));

function changed(name: string, before: unknown, after: unknown): string[] {
  return sameValue(before, after) ? [] : [`${name} changed from ${shown(before)} to ${shown(after)}`];
}

const REFERENCES = "the questions' references or labels changed";
const EXCLUSIONS = 'the excluded questions changed';

function scorerChanges({ scorers: before = {} }: Method, { scorers: after = {} }: Method): string[] {
  const changes = Object.keys({ ...before, ...after }).flatMap((name) => {
    if (!Object.hasOwn(before, name)) return `the scorer ${name} was added`;
    if (!Object.hasOwn(after, name)) return `the scorer ${name} was removed`;
    return sameValue({ ...before[name], place: 0 }, { ...after[name], place: 0 })
      ? []
      : `the scorer ${name} changed`;
  });
  // The first scorer ranks the arms.
  return changes.length === 0 && !sameValue(before, after) ? ['the order of the scorers changed'] : changes;
}

const ruleChanges = (before: Method, after: Method): string[] => [
  ...changed('the grader', before.grader, after.grader),
  ...scorerChanges(before, after),
  ...changed('allowUnusable', before.allowUnusable, after.allowUnusable),
  ...changed('the edition of the rules', before.edition, after.edition),
  ...changed('the kind of study', before.kind, after.kind),
  ...changed('scoring', before.scoring, after.scoring),
  ...changed('unanswerableWhen', before.questions.unanswerableWhen, after.questions.unanswerableWhen),
];

const groupingChanges = ({ questions: old }: Method, { questions: now }: Method): string[] => [
  ...changed('groupBy', old.groupBy, now.groupBy),
  ...changed('clusterBy', old.clusterBy, now.clusterBy),
];

function limitChanges(before: Method, after: Method, arm: string): string[] {
  const [was, is] = [before, after].map((method) => method.arms.find(({ id }) => id === arm));
  return [
    ...changed(`minMsPerRow of ${arm}`, was?.minMsPerRow, is?.minMsPerRow),
    ...changed(`deterministic of ${arm}`, was?.deterministic, is?.deterministic),
  ];
}

/** The changes that can move a grade or a check of this arm's runs, in words that hold no question's text. */
export function gradingChanges(before: Method, after: Method, arm: string): string[] {
  const [old, now] = [before.questions, after.questions];
  const textChanged = old.text.sha256 !== now.text.sha256;
  const grouping = groupingChanges(before, after);
  // An edition has commitments of its own.
  const isAlike = !textChanged && grouping.length === 0 && before.edition === after.edition;
  const excluded = isAlike && old.commitments.sha256 !== now.commitments.sha256;
  return [
    ...ruleChanges(before, after),
    ...(textChanged ? [REFERENCES] : []),
    ...(excluded ? [EXCLUSIONS] : []),
    ...grouping,
    ...limitChanges(before, after, arm),
  ];
}

/** Every analytic change, whichever runs it touches. New arms and new questions are none. */
export function analyticChanges(before: Method, after: Method, revised?: Revised): string[] {
  const arms = new Set(before.arms.map(({ id }) => id));
  return [
    ...ruleChanges(before, after),
    ...(revised?.references ? [REFERENCES] : []),
    ...(revised?.exclusions ? [EXCLUSIONS] : []),
    ...groupingChanges(before, after),
    ...after.arms.flatMap(({ id }) => (arms.has(id) ? limitChanges(before, after, id) : [])),
    ...claimChanges(before, after, arms),
  ];
}

function rankingChanges({ ranking: old }: Method, { ranking: now }: Method): string[] {
  if (old && now) return changed('rankBy', old.by, now.by);
  return old || now ? [`the comparison of every pair was ${now ? 'added' : 'removed'}`] : [];
}

/** The changes that move no grade, but alter what is claimed of the arms that have sealed runs. */
export function claimChanges(before: Method, after: Method, measured: ReadonlySet<string>): string[] {
  const lacking = <Item>(list: Item[], others: Item[]): Item[] =>
    list.filter((item) => !others.some((other) => sameValue(item, other)));
  const made = (pair: string[]): boolean => pair.every((arm) => measured.has(arm));
  const kept = new Set(after.arms.map(({ id }) => id));
  // An arm that never got a clean run still withholds the others' rates, so dropping it is a change too.
  const removed = before.arms.filter(({ id }) => !kept.has(id) && measured.size > 0);
  return [
    ...removed.map(({ id }) => `the arm ${id} was removed`),
    ...(measured.size > 0 ? rankingChanges(before, after) : []),
    ...lacking(before.comparisons, after.comparisons)
      .filter(made)
      .map(([a, b]) => `the comparison of ${a} with ${b} was removed`),
    ...lacking(after.comparisons, before.comparisons)
      .filter(made)
      .map(([a, b]) => `a comparison of ${a} with ${b} was added`),
    ...lacking(before.expectations, after.expectations)
      .filter(({ arm }) => measured.has(arm))
      .map(
        ({ arm, outcome, rows }) => `the expectation that ${arm} moves ${outcome} by ${rows} was withdrawn`,
      ),
  ];
}
