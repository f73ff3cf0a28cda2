import type { Roster } from '../../../sealed/question-set.js';
import type { Slice } from '../../edition.js';
import { MARKS } from '../portable/letter-tables.js';
import { decompose, lowerCase, toClass } from '../portable/unicode.js';

const MARK = new RegExp(`[${toClass(MARKS)}]`, 'gu');

function makeSlug(label: string): string {
  const plain = lowerCase(decompose(label, 'NFKD').replace(MARK, ''));
  return (
    plain
      .replace(/[^a-z0-9_]+/g, '-')
      .replace(/^-|-$/g, '')
      .slice(0, 48) || (label ? 'group' : 'none')
  );
}

/** Groups come in the order of their labels. */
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
    let name = makeSlug(group);
    for (let copy = 2; taken.has(name); copy++) name = `${makeSlug(group)}-${copy}`;
    taken.add(name);
    return { indexes: groups.get(group) ?? [], group, suffix: `.${name}` };
  });
  return [all, ...slices];
}
