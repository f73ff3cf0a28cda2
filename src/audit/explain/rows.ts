import { lineBatches, type Open } from '../../digest/lines.js';
import type { History } from '../../ledger/history.js';
import type { Claim } from '../../schema/claim.js';
import type { Method } from '../../schema/method.js';
import type { Outcome } from '../../schema/outcome.js';
import type { Reference } from '../../schema/question.js';
import type { Label } from '../../schema/review.js';
import { GradeRow } from '../../schema/row.js';
import { StoredQuestion } from '../../schema/run.js';
import { parseStored } from '../../schema/stored.js';
import { differsBetweenRuns } from '../../sealed/outcome-table.js';
import { questionsPath } from '../../sealed/question-set.js';
import { findEstimator, findScope, type Side } from './scope.js';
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
  /** It adds to the count, falls short of a scorer's best score or, in a difference, the arms differ on it. */
  counts: boolean;
  id?: string;
  question?: string;
  reference?: Reference;
  answers: ExplainedAnswer[];
}

export interface Behind {
  rows: ExplainedRow[];
  /** How many of the claim's questions count. */
  counting: number;
  /** Of a claim over several runs at once: how many questions are right in so many runs, and what each adds. */
  terms?: { right: number; questions: number; value: number }[];
}

async function eachLine(
  open: Open,
  path: string,
  take: (line: string, index: number) => void,
): Promise<void> {
  let index = 0;
  for await (const lines of lineBatches(open(path))) for (const line of lines) take(line, index++);
}

/** `rows` are by the first side's index. An earlier series has the same ids for the questions that it shares. */
async function addText(
  rows: Map<number, ExplainedRow>,
  claim: Claim,
  method: Method,
  history: History,
  open: Open,
): Promise<void> {
  const byId = new Map<string, ExplainedRow>();
  const questions = questionsPath(method);
  await eachLine(open, questions, (line, index) => {
    const row = rows.get(index);
    if (!row) return;
    const { id, question, reference, answerable } = parseStored(StoredQuestion, line, questions, index + 1);
    byId.set(
      id,
      Object.assign(row, { id, question, reference: reference ?? (answerable ? undefined : null) }),
    );
  });
  for (const { id: run } of claim.runs) {
    const path = `${history.runs.get(run)?.assessments.at(-1)?.folder}/grades.jsonl`;
    await eachLine(open, path, (line, index) => {
      const { id, saw, reason, scores } = parseStored(GradeRow, line, path, index + 1);
      const answer = byId.get(id)?.answers.find((one) => one.run === run);
      if (answer)
        Object.assign(answer, { saw, reason: (claim.range && scores?.[claim.metric]?.reason) ?? reason });
    });
  }
}

const sumValues = (answers: ExplainedAnswer[]): number =>
  answers.reduce((sum, { value = 0 }) => sum + value, 0);

/** Makes the test of whether a question is marked. Sums of scores may differ by their rounding alone. */
function chooseMark(
  claim: Claim,
  { arm, metric }: Side,
): (answers: ExplainedAnswer[][], index: number) => boolean {
  const estimate = findEstimator(claim);
  const best = claim.range?.[claim.better === 'lower' ? 0 : 1];
  const mean = (answers: ExplainedAnswer[]): number => sumValues(answers) / (answers.length || 1);
  return ([own = [], against], index) => {
    if (!metric)
      return differsBetweenRuns(arm, claim.metric === 'text_differs' ? 'texts' : 'outcomes', index);
    if (estimate) return estimate(sumValues(own), own.length) > 0;
    return Math.abs(mean(own) - (against ? mean(against) : (best ?? 0))) > 1e-12;
  };
}

/** The questions that a claim is made from, those that count first, and how many count. */
export async function rowsBehind(
  claim: Claim,
  history: History,
  loaded: Loaded,
  most: number,
): Promise<Behind> {
  const { sides, places } = findScope(claim, loaded);
  const [first] = sides;
  if (!first || claim.unit === 'rank') return { rows: [], counting: 0 };
  const readers = sides.map(({ arm }) => arm.runs.map(({ id, table }) => ({ id, read: table.makeReader() })));
  const answersTo = (place: number[]): ExplainedAnswer[][] =>
    sides.map(({ metric }, side) =>
      (readers[side] ?? []).map(({ id, read }) => {
        const row = read(place[side] ?? -1);
        return { run: id, outcome: row?.outcome, value: row && metric && Number(metric.value(row)) };
      }),
    );
  const isMarked = chooseMark(claim, first);
  const counting = new Set(places.filter((place) => isMarked(answersTo(place), place[0] ?? -1)));
  const shown = [...counting, ...places.filter((place) => !counting.has(place))].slice(0, most);
  const rows = new Map(
    shown.map((place): [number, ExplainedRow] => {
      const [index = -1] = place;
      const key = first.roster.commitments[index]?.key ?? '';
      return [index, { key, counts: counting.has(place), answers: answersTo(place).flat() }];
    }),
  );
  if (loaded.open && rows.size > 0) await addText(rows, claim, first.method, history, loaded.open);
  const behind = { rows: [...rows.values()], counting: counting.size };
  const estimate = findEstimator(claim);
  if (!estimate) return behind;
  const n = first.arm.runs.length;
  const rights = places.map((place) => sumValues(answersTo(place).flat()));
  const terms = Array.from({ length: n + 1 }, (_, right) => ({
    right,
    questions: rights.filter((count) => count === right).length,
    value: estimate(right, n),
  }));
  return { ...behind, terms: terms.filter(({ questions }) => questions > 0) };
}
