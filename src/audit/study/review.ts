import type { Gated } from '../../claims/gate.js';
import { readItems } from '../../grading/review-items.js';
import type { Replay } from './replay.js';

/** The gate has drawn each sample again. With the text at hand, each label is also held to its answer. */
export async function verifyItems(
  { artifacts, history, faults }: Replay,
  { review, rounds }: Gated,
): Promise<void> {
  if (!review || !artifacts.hasText) return;
  for (const { arm, basis, draws } of rounds) {
    const rows = draws.flatMap(({ seq, rows: own }) => own.map((row) => ({ ...row, seq })));
    const items = basis ? await readItems((path) => artifacts.open(path), review, basis, rows) : [];
    for (const { id, item, key, seq } of items.filter((one) => one.id !== one.item)) {
      const what = `The draw names another item than the answer of ${arm} to ${key}.`;
      faults.add('wrong-draw', `${history.ledger.where}, line ${seq}`, what, { expected: id, found: item });
    }
  }
}
