import { join } from 'node:path';
import type { RunRecord } from '../../ledger/history.js';
import { GradeRow, ResponseRow } from '../../schema/row.js';
import { openIn } from '../../store/files.js';
import { isSuccess, storedRows } from '../stored-rows.js';

export interface Disagreement {
  run: string;
  question: string;
  sourceCorrect: boolean;
  verdict: string;
  /** The string that tercet's grader saw. */
  saw: string;
}

/** The rows that tercet's grader and the source's grade differently. */
export async function findDisagreements(runsDir: string, run: RunRecord): Promise<Disagreement[]> {
  const open = openIn(runsDir);
  const theirs = new Map<string, boolean>();
  for await (const { id, sourceGrade } of storedRows(open, join(run.id, 'responses.jsonl'), ResponseRow)) {
    if (sourceGrade) theirs.set(id, sourceGrade.correct);
  }
  const found: Disagreement[] = [];
  const grades = join(run.assessments.at(-1)?.folder ?? run.id, 'grades.jsonl');
  for await (const { id, verdict, outcome, saw } of storedRows(open, grades, GradeRow)) {
    const sourceCorrect = theirs.get(id);
    if (sourceCorrect === undefined || !verdict || !outcome || sourceCorrect === isSuccess(outcome)) continue;
    found.push({ run: run.id, question: id, sourceCorrect, verdict, saw });
  }
  return found;
}
