import type { Roster } from '../../../grading/question-set.js';
import type { Slice } from './arm-claims.js';

function slug(label: string): string {
  const plain = label.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  return (
    plain
      .replace(/[^a-z0-9_]+/g, '-')
      .replace(/^-|-$/g, '')
      .slice(0, 48) || (label ? 'group' : 'none')
  );
}

/** All questions that count, then each group in the order of its label. */
export function listSlices({ commitments }: Roster): [all: Slice, ...groups: Slice[]] {
  const all: Slice = { indexes: [], suffix: '' };
  const groups = new Map<string, number[]>();
  commitments.forEach(({ excluded, group }, index) => {
    if (excluded) return;
    all.indexes.push(index);
    if (group === undefined) return;
    if (!groups.has(group)) groups.set(group, []);
    groups.get(group)?.push(index);
  });
  const taken = new Set<string>();
  const slices = [...groups.keys()].sort().map((group): Slice => {
    let name = slug(group);
    for (let copy = 2; taken.has(name); copy++) name = `${slug(group)}-${copy}`;
    taken.add(name);
    return { indexes: groups.get(group) ?? [], group, suffix: `.${name}` };
  });
  return [all, ...slices];
}
