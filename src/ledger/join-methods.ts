import { sameValue } from '../digest/canonical.js';
import type { Method } from '../schema/method.js';

/** The keys in which two branches may differ. Every other decides a grade or a claim of both branches' runs. */
const FREE = ['version', 'arms', 'comparisons', 'expectations'];

const NAMES: Record<string, string> = {
  questions: 'their questions, references or exclusions',
  grader: 'their grader',
  edition: 'their edition of the rules',
  kind: 'their kind of study',
};

/** What both have, and what either added. */
function joinLists<Item>(base: Item[], ours: Item[], theirs: Item[]): Item[] {
  const has = (list: Item[], item: Item): boolean => list.some((other) => sameValue(item, other));
  return [
    ...ours.filter((item) => has(theirs, item) || !has(base, item)),
    ...theirs.filter((item) => !has(ours, item) && !has(base, item)),
  ];
}

/** A three-way merge, where `base` is the last method that the branches share. */
export function joinMethods(
  base: Method,
  ours: Method,
  theirs: Method,
  refuse: (what: string) => never,
): Method {
  const keys = Object.keys({ ...ours, ...theirs }) as (keyof Method)[];
  const differing = keys.filter((key) => !FREE.includes(key) && !sameValue(ours[key], theirs[key]));
  if (differing.length > 0)
    refuse(`The branches differ in ${differing.map((key) => NAMES[key] ?? key).join(', and in ')}.`);
  const arms = joinLists(base.arms, ours.arms, theirs.arms);
  const twice = arms.find((arm) => arms.some((other) => other !== arm && other.id === arm.id));
  if (twice) refuse(`The branches differ in minMsPerRow or deterministic of ${twice.id}.`);
  const order = [...ours.arms, ...theirs.arms].map(({ id }) => id);
  return {
    ...ours,
    version: ours.version === base.version ? theirs.version : ours.version,
    arms: arms.sort((a, b) => order.indexOf(a.id) - order.indexOf(b.id)),
    comparisons: joinLists(base.comparisons, ours.comparisons, theirs.comparisons),
    expectations: joinLists(base.expectations, ours.expectations, theirs.expectations),
  };
}
