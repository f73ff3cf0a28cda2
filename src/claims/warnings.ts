import type { MeasuredArm, Slice } from '../editions/edition.js';
import { isCorrect } from '../schema/outcome.js';
import type { TableRow } from '../sealed/outcome-table.js';
import type { KindView } from './exhibits/kind.js';
import type { Warning } from './report.js';

const UNIFORM: [answerable: boolean, holds: (row: TableRow) => boolean, text: string][] = [
  [true, (row) => isCorrect(row.outcome), 'got every answerable question right'],
  [true, (row) => !isCorrect(row.outcome), 'got no answerable question right'],
  [false, (row) => row.outcome === 'invented', 'answered every unanswerable question'],
  [false, (row) => row.outcome === 'correctly_declined', 'declined every unanswerable question'],
];

/** Results that can be true, and are also what a broken harness gives. They void nothing. */
export function listWarnings(
  arms: MeasuredArm[],
  { indexes }: Slice,
  { roster, nameArm }: KindView,
): Warning[] {
  const keys = (some: number[], most = 3): string[] =>
    some.slice(0, most).map((index) => roster.commitments[index]?.key ?? '');
  const warnings: Warning[] = [];

  for (const [place, arm] of arms.entries()) {
    const run = arm.runs[0]?.id;
    const readers = arm.runs.map(({ table }) => table.makeReader());
    for (const [answerable, holds, text] of UNIFORM) {
      const scope = indexes.filter((index) => readers[0]?.(index)?.answerable === answerable);
      const always = readers.every((read) => scope.every((index) => holds(read(index) as TableRow)));
      if (scope.length === 0 || !always) continue;
      const questions = keys(scope);
      warnings.push({
        code: 'uniform',
        text: `Uniform results: ${nameArm(arm.id)} ${text}, in every run.`,
        run,
        questions,
      });
    }

    const outcomesOf = (one: MeasuredArm, index: number): string =>
      [...new Set(one.runs.map(({ table }) => table.outcomes[index]))].sort().join();
    const twin = arms
      .slice(0, place)
      .find((other) => indexes.every((index) => outcomesOf(other, index) === outcomesOf(arm, index)));
    if (twin) {
      const text = `Uniform results: ${nameArm(arm.id)} and ${nameArm(twin.id)} have identical outcomes on every question.`;
      warnings.push({ code: 'identical-arms', text, run, questions: keys(indexes) });
    }

    const cut = arm.runs.find(({ table }) => table.facts.has('promptCut'));
    if (cut) {
      const text = `The server may have cut the prompt: ${nameArm(arm.id)} reports far fewer prompt tokens than it was sent.`;
      const questions = keys(
        indexes.filter((index) => cut.table.fact('promptCut', index)),
        20,
      );
      warnings.push({ code: 'prompt-cut', text, run: cut.id, questions });
    }
  }
  return warnings;
}
