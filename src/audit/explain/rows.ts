import { lineBatches, type Open } from '../../digest/lines.js';
import type { MeasuredArm } from '../../editions/edition.js';
import type { History } from '../../ledger/history.js';
import type { Claim } from '../../schema/claim.js';
import type { Outcome } from '../../schema/outcome.js';
import type { Reference } from '../../schema/question.js';
import type { Label } from '../../schema/review.js';
import { GradeRow } from '../../schema/row.js';
import { StoredQuestion } from '../../schema/run.js';
import { parseStored } from '../../schema/stored.js';
import { differsBetweenRuns } from '../../sealed/outcome-table.js';
import { questionsPath } from '../../sealed/question-set.js';
import type { Loaded } from './subject.js';

export interface ExplainedAnswer {
  run: string;
  outcome?: Outcome;
  /** What it adds to the numerator. */
  value?: number;
  saw?: string;
  reason?: string;
  /** A review's. */
  label?: Label;
}

/** One question behind a claim. A private study's has no text. */
export interface ExplainedRow {
  key: string;
  /** It adds to the count or, in a difference, the arms differ on it. */
  counts: boolean;
  id?: string;
  question?: string;
  reference?: Reference;
  answers: ExplainedAnswer[];
}

async function eachLine(
  open: Open,
  path: string,
  take: (line: string, index: number) => void,
): Promise<void> {
  let index = 0;
  for await (const lines of lineBatches(open(path))) for (const line of lines) take(line, index++);
}

async function addText(
  rows: Map<number, ExplainedRow>,
  claim: Claim,
  history: History,
  open: Open,
): Promise<void> {
  if (!history.method) return;
  const byId = new Map<string, ExplainedRow>();
  const questions = questionsPath(history.method);
  await eachLine(open, questions, (line, index) => {
    const row = rows.get(index);
    if (!row) return;
    const { id, question, reference } = parseStored(StoredQuestion, line, questions, index + 1);
    byId.set(id, Object.assign(row, { id, question, reference }));
  });
  for (const { id: run } of claim.runs) {
    const path = `${history.runs.get(run)?.assessments.at(-1)?.folder}/grades.jsonl`;
    await eachLine(open, path, (line, index) => {
      const { id, saw, reason } = parseStored(GradeRow, line, path, index + 1);
      const answer = byId.get(id)?.answers.find((one) => one.run === run);
      if (answer) Object.assign(answer, { saw, reason });
    });
  }
}

/** The questions that a claim is made from, those that count first, and how many count. */
export async function rowsBehind(
  claim: Claim,
  history: History,
  { measured, roster, slices, open }: Loaded,
  most: number,
): Promise<{ rows: ExplainedRow[]; counting: number }> {
  const arms = [claim.arm, claim.against].flatMap((id) => measured.filter((arm) => arm.id === id));
  const metricOf = (arm: MeasuredArm) => arm.metrics.find(({ id }) => id === claim.metric);
  const slice = slices.find(({ group }) => group === claim.group);
  const [first] = arms;
  if (!first || !slice) return { rows: [], counting: 0 };
  const metric = metricOf(first);
  const readFirst = first.runs[0]?.table.makeReader();
  const indexes = slice.indexes.filter((index) => {
    const row = readFirst?.(index);
    return !metric || (row !== undefined && (metric.over?.(row) ?? true));
  });

  const readers = arms.map((arm) => ({
    metric: metricOf(arm),
    runs: arm.runs.map(({ id, table }) => ({ id, read: table.makeReader() })),
  }));
  const answersTo = (index: number): ExplainedAnswer[][] =>
    readers.map(({ metric: own, runs }) =>
      runs.map(({ id, read }) => {
        const row = read(index);
        return { run: id, outcome: row?.outcome, value: row && own && Number(own.value(row)) };
      }),
    );
  const mean = (answers: ExplainedAnswer[] = []): number =>
    answers.reduce((sum, { value = 0 }) => sum + value, 0) / (answers.length || 1);
  const counts = (index: number): boolean => {
    if (!metric)
      return differsBetweenRuns(first, claim.metric === 'text_differs' ? 'texts' : 'outcomes', index);
    const [own, against] = answersTo(index);
    return mean(own) !== mean(against);
  };

  const counting = new Set(indexes.filter(counts));
  const shown = [...counting, ...indexes.filter((index) => !counting.has(index))].slice(0, most);
  const rows = new Map(
    shown.map((index): [number, ExplainedRow] => [
      index,
      {
        key: roster.commitments[index]?.key ?? '',
        counts: counting.has(index),
        answers: answersTo(index).flat(),
      },
    ]),
  );
  if (open && rows.size > 0) await addText(rows, claim, history, open);
  return { rows: [...rows.values()], counting: counting.size };
}
