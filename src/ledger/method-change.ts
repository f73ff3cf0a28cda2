import { sameValue } from '../digest/canonical.js';
import type { Method } from '../schema/method.js';

const shown = (value: unknown): string => (value === undefined ? 'none' : JSON.stringify(value));

function changed(name: string, before: unknown, after: unknown): string[] {
  return sameValue(before, after) ? [] : [`${name} changed from ${shown(before)} to ${shown(after)}`];
}

/** The changes that can move a grade or a check of this arm's runs, in words that hold no question's text. */
export function gradingChanges(before: Method, after: Method, arm: string): string[] {
  const [was, is] = [before, after].map((method) => method.arms.find(({ id }) => id === arm));
  const [old, now] = [before.questions, after.questions];
  const textChanged = old.text.sha256 !== now.text.sha256;
  const grouping = [
    ...changed('groupBy', old.groupBy, now.groupBy),
    ...changed('clusterBy', old.clusterBy, now.clusterBy),
  ];
  const excluded = !textChanged && grouping.length === 0 && old.commitments.sha256 !== now.commitments.sha256;
  return [
    ...changed('the grader', before.grader, after.grader),
    ...changed('the edition of the rules', before.edition, after.edition),
    ...changed('the kind of study', before.kind, after.kind),
    ...changed('scoring', before.scoring, after.scoring),
    ...changed('unanswerableWhen', old.unanswerableWhen, now.unanswerableWhen),
    ...(textChanged ? ["the questions' references or labels changed"] : []),
    ...(excluded ? ['the excluded questions changed'] : []),
    ...grouping,
    ...changed(`minMsPerRow of ${arm}`, was?.minMsPerRow, is?.minMsPerRow),
    ...changed(`deterministic of ${arm}`, was?.deterministic, is?.deterministic),
  ];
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
