import { sha256 } from '../../../digest/sha256.js';
import type { AssessmentRecord, RunRecord } from '../../../ledger/history.js';
import type { Outcome } from '../../../schema/outcome.js';
import type { Basis, SampledRow } from '../../edition.js';

const RUNS_IN_SEED = 3;
const UNANSWERABLE: readonly Outcome[] = [
  'correctly_declined',
  'invented',
  'right_without_tool',
  'unusable_unanswerable',
];

/** For the arm: in a ceiling study, a question with a reference may be out of its reach. */
export const isAnswerable = (outcome: Outcome): boolean => !UNANSWERABLE.includes(outcome);

/** The runs that were clean once the ledger had this many lines, each with the grading that it then had. */
export function listCleanAt(
  runs: RunRecord[],
  seq: number,
): { run: RunRecord; assessment: AssessmentRecord }[] {
  return runs.flatMap((run) => {
    const assessment = run.assessments.findLast((one) => one.seq <= seq);
    return assessment?.checks.every(({ status }) => status !== 'failed') ? { run, assessment } : [];
  });
}

/** From the first three clean runs, at the first moment when the series had three. No later line can change it. */
export function findSeed(runs: RunRecord[], until: number): string | undefined {
  const moments = runs.flatMap(({ assessments }) => assessments.map(({ seq }) => seq)).sort((a, b) => a - b);
  for (const seq of moments.filter((one) => one <= until)) {
    const first = listCleanAt(runs, seq).slice(0, RUNS_IN_SEED);
    if (first.length === RUNS_IN_SEED) return sha256(first.map(({ run }) => run.seal?.sha256).join(' '));
  }
  return undefined;
}

function sortByHash<Item>(items: Item[], toText: (item: Item) => string): Item[] {
  return items
    .map((item) => ({ item, hash: sha256(toText(item)) }))
    .sort((a, b) => (a.hash < b.hash ? -1 : 1))
    .map(({ item }) => item);
}

/** The first questions of each side in the series' order. Those that earlier rounds drew come last. */
export function takeSample(
  { roster, runs }: Basis,
  seed: string,
  spent: ReadonlySet<string>,
  size: number,
): SampledRow[] {
  const questions = roster.commitments.flatMap(({ key }, index) => {
    const outcome = runs[0]?.table.outcome(index);
    return outcome ? { key, index, answerable: isAnswerable(outcome) } : [];
  });
  const ordered = sortByHash(questions, ({ key }) => `${seed} ${key}`).sort(
    (a, b) => Number(spent.has(a.key)) - Number(spent.has(b.key)),
  );
  return [true, false]
    .flatMap((side) => ordered.filter(({ answerable }) => answerable === side).slice(0, size))
    .flatMap(({ key, index }) => {
      const [picked] = sortByHash(runs, ({ id }) => `${seed} ${key} ${id}`);
      const outcome = picked?.table.outcome(index);
      // An unusable row has no answer to label.
      return picked && outcome && !outcome.startsWith('unusable')
        ? { index, key, run: picked.id, outcome }
        : [];
    });
}
