import type { MeasuredArm, Metric, Slice } from '../editions/edition.js';
import { isCorrect, isUnusable } from '../schema/outcome.js';
import type { TableRow } from '../sealed/outcome-table.js';
import type { KindView } from './exhibits/kind.js';
import { formatValue } from './format.js';
import type { Warning } from './report.js';

const UNIFORM: [answerable: boolean, holds: (row: TableRow) => boolean, text: string][] = [
  [true, (row) => isCorrect(row.outcome), 'got every answerable question right'],
  [true, (row) => !isCorrect(row.outcome) && row.outcome !== 'scored', 'got no answerable question right'],
  [false, (row) => row.outcome === 'invented', 'answered every unanswerable question'],
  [false, (row) => row.outcome === 'correctly_declined', 'declined every unanswerable question'],
];

const listScorers = ({ metrics }: MeasuredArm): Metric[] => metrics.filter(({ better }) => better);

function readScore(row: TableRow | undefined, metric: Metric): number | undefined {
  const isScored = row && !isUnusable(row.outcome) && (metric.over?.(row) ?? true);
  return isScored ? Number(metric.value(row)) : undefined;
}

/** The score that an arm's runs gave all of some questions, where they gave only one. */
function findOnlyScore({ runs }: MeasuredArm, metric: Metric, indexes: number[]): number | undefined {
  let only: number | undefined;
  for (const { table } of runs) {
    const read = table.makeReader();
    for (const index of indexes) {
      const score = readScore(read(index), metric);
      only ??= score;
      if (score !== undefined && score !== only) return undefined;
    }
  }
  return only;
}

/** What became of one question, and in what share of the runs. */
function describeResults(arm: MeasuredArm, index: number): string {
  const scorers = listScorers(arm);
  const results = arm.runs.map(({ table }) => {
    const scores = scorers.map((metric) => readScore(table.makeReader()(index), metric));
    return [table.outcomes[index], ...scores].join(' ');
  });
  const share = (result: string): number => results.filter((one) => one === result).length / results.length;
  return [...new Set(results)]
    .sort()
    .map((result) => `${result} ${share(result)}`)
    .join();
}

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

    for (const metric of indexes.length > 1 ? listScorers(arm) : []) {
      const only = findOnlyScore(arm, metric, indexes);
      if (only === undefined) continue;
      const score = `${formatValue(only, 'score')} on ${metric.id}`;
      const text = `Uniform results: ${nameArm(arm.id)} scored ${score} for every answer, in every run.`;
      warnings.push({ code: 'uniform', text, run, questions: keys(indexes) });
    }

    const twin = arms
      .slice(0, place)
      .find((other) =>
        indexes.every((index) => describeResults(other, index) === describeResults(arm, index)),
      );
    if (twin) {
      const alike = listScorers(arm).length > 0 ? 'scores' : 'outcomes';
      const text = `Uniform results: ${nameArm(arm.id)} and ${nameArm(twin.id)} have identical ${alike} on every question.`;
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
