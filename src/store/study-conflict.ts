import { type Document, isMap, isScalar, isSeq, parseDocument } from 'yaml';
import { sameValue } from '../digest/canonical.js';
import { asRecord, isRecord } from '../digest/json.js';
import { findConflict, splitSides } from '../ledger/conflict.js';
import { describeError, TercetError } from '../schema/error.js';

/** Every value stays text, so that `007` or `1.10` is written back as it was typed. */
const AS_TYPED = { merge: true, schema: 'failsafe' };
const LISTS = ['comparisons', 'expectations'];

const readAt = (side: Document, path: string[]): Record<string, unknown> =>
  asRecord(path.reduce((value, key) => asRecord(value)[key], side.toJS()));

/** Git stops at edits on neighbouring lines. A key that only one branch changed or removed goes that branch's way. */
function applyLoneEdits(base: Document, ours: Document, theirs: Document, path: string[]): void {
  const [own, other] = [readAt(ours, path), readAt(theirs, path)];
  if (!isMap(ours.getIn(path, true)) || !isMap(theirs.getIn(path, true))) return;
  for (const [key, before] of Object.entries(readAt(base, path))) {
    const [isOwnKept, isOtherKept] = [sameValue(own[key], before), sameValue(other[key], before)];
    if (isOwnKept === isOtherKept) continue;
    const [kept, edited] = isOwnKept ? [ours, theirs] : [theirs, ours];
    const node = edited.getIn([...path, key], true);
    if (node === undefined) kept.deleteIn([...path, key]);
    else kept.setIn([...path, key], node);
  }
}

/** Adds the arms that only they have. Gives the key of one that the two describe differently. */
function joinArms(ours: Document, theirs: Document, path: string[]): string | undefined {
  const [own, other] = [ours, theirs].map((side) => side.getIn(path, true));
  const [was, is] = [readAt(ours, path), readAt(theirs, path)];
  if (!isMap(own) || !isMap(other)) return path.join('.') || 'the arms';
  for (const pair of other.items) {
    const id = String(isScalar(pair.key) ? pair.key.value : pair.key);
    if (!Object.hasOwn(was, id)) own.items.push(pair);
    else if (!sameValue(was[id], is[id])) return [...path, id].join('.');
  }
  return undefined;
}

/** Adds the items that only they have. Gives the key where it is no list on both sides. */
function joinList(ours: Document, theirs: Document, key: string): string | undefined {
  const [own, other] = [ours.get(key, true), theirs.get(key, true)];
  // No `comparisons` at all means each arm against the first.
  if (key === 'expectations' && !(own && other)) return void (other && ours.set(key, other));
  if (!isSeq(own) || !isSeq(other)) return key;
  const [known, given] = [own.toJS(ours), other.toJS(theirs)] as [unknown[], unknown[]];
  own.items.push(...other.items.filter((_, index) => !known.some((item) => sameValue(item, given[index]))));
  return undefined;
}

/** The files of arms that a study names, by their paths from its folder. An arm itself is a set of keys. */
export function listArmsFiles(text: string): string[] {
  const document = parseDocument(text, AS_TYPED);
  const { arms } = document.errors.length > 0 ? { arms: [] } : asRecord(document.toJS());
  return [isRecord(arms) ? Object.values(arms) : arms].flat(2).filter((one) => typeof one === 'string');
}

/** Adds to ours what only they have. Gives the first key in which the two cannot be joined. */
function joinSides(ours: Document, theirs: Document, kind: 'study' | 'arms'): string | undefined {
  const [was, is] = [asRecord(ours.toJS()), asRecord(theirs.toJS())];
  const join = (key: string): string | undefined => {
    if (key === 'arms') return joinArms(ours, theirs, [key]);
    return LISTS.includes(key) ? joinList(ours, theirs, key) : key;
  };
  const differing = Object.keys({ ...was, ...is }).filter((key) => !sameValue(was[key], is[key]));
  return kind === 'arms' && !was.arms ? joinArms(ours, theirs, []) : differing.map(join).find(Boolean);
}

/**
 * A study's file, or a file of arms, with the arms, comparisons and expectations of both sides. Any other conflict
 * is the author's to settle, unless `ancestor`, the text that both began with, shows that only one made the change.
 */
export function resolveConflict(text: string, where: string, kind: 'study' | 'arms', ancestor = ''): string {
  const [ours, theirs] = splitSides(text).map((side) => parseDocument(side, AS_TYPED)) as [
    Document,
    Document,
  ];
  const refuse = (what: string): never => {
    throw new TercetError({
      code: 'git-conflict',
      what,
      where: `${where}, line ${findConflict(text)}`,
      fix: 'Settle the conflict in this file by hand, keeping the arms of both branches. Then run `tercet merge` again.',
    });
  };
  if (ours.errors.length + theirs.errors.length > 0) refuse('A side of the conflict is not valid YAML.');
  try {
    const base = parseDocument(ancestor, AS_TYPED);
    for (const path of base.errors.length > 0 ? [] : [[], ['arms']]) applyLoneEdits(base, ours, theirs, path);
    const clash = joinSides(ours, theirs, kind);
    if (clash) refuse(`The branches differ in \`${clash}\`.`);
    const written = ours.toString({ lineWidth: 0 });
    return text.includes('\r\n') ? written.replace(/\r?\n/g, '\r\n') : written;
  } catch (error) {
    if (error instanceof TercetError) throw error;
    // Such as an alias whose anchor only the other side has.
    return refuse(`The sides cannot be joined: ${describeError(error)}.`);
  }
}
