import type { Method } from '../../../schema/method.js';

/** Every pair of arms that is compared: the listed ones, then with `ranking` each other arm against an earlier. */
export function listPairs({ arms, comparisons, ranking }: Method): Method['comparisons'] {
  if (!ranking) return comparisons;
  const listed = new Set(comparisons.flatMap(([a, b]) => [`${a} ${b}`, `${b} ${a}`]));
  const all = arms.flatMap(({ id }, place) =>
    arms.slice(0, place).map((earlier): [string, string] => [id, earlier.id]),
  );
  return [...comparisons, ...all.filter(([a, b]) => !listed.has(`${a} ${b}`))];
}
