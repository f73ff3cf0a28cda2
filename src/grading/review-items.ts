import { lineBatches, type Open } from '../digest/lines.js';
import type { Basis, Review, SampledRow } from '../editions/edition.js';
import { TercetError } from '../schema/error.js';
import type { LineOf } from '../schema/ledger.js';
import { NoteRow, notesPath } from '../schema/review.js';
import { GradeRow } from '../schema/row.js';
import { StoredQuestion } from '../schema/run.js';
import { parseStored } from '../schema/stored.js';
import { questionsPath } from '../sealed/question-set.js';

/** The text behind a sampled row. */
export interface Item {
  /** Worked out from the text, so an audit can hold the ledger's to it. */
  id: string;
  question: StoredQuestion;
  answer: string;
  /** As it stood at the draw. No reviewer sees it. */
  grade: GradeRow;
}

async function readQuestionsAt(
  open: Open,
  path: string,
  wanted: Set<number>,
): Promise<Map<number, StoredQuestion>> {
  const questions = new Map<number, StoredQuestion>();
  let index = -1;
  for await (const lines of lineBatches(open(path))) {
    for (const line of lines) {
      if (wanted.has(++index)) questions.set(index, parseStored(StoredQuestion, line, path, index + 1));
    }
  }
  return questions;
}

async function readGrades(
  open: Open,
  path: string,
  wanted: Set<string | undefined>,
): Promise<Map<string, GradeRow>> {
  const grades = new Map<string, GradeRow>();
  for await (const lines of lineBatches(open(path))) {
    for (const line of lines) {
      // Most lines are not in the sample, and need no parsing.
      if (!wanted.has(/"salt": ?"([^"]*)"/.exec(line)?.[1])) continue;
      const grade = parseStored(GradeRow, line, path);
      grades.set(grade.id, grade);
    }
  }
  return grades;
}

/** These rows, each with its question and answer, from a study's folder. */
export async function readItems<Row extends SampledRow>(
  open: Open,
  review: Review,
  { method, runs }: Basis,
  rows: Row[],
): Promise<(Row & Item)[]> {
  const questions = await readQuestionsAt(
    open,
    questionsPath(method),
    new Set(rows.map(({ index }) => index)),
  );
  const salts = new Set([...questions.values()].map(({ salt }) => salt));
  const grades = new Map<string, Map<string, GradeRow>>();
  for (const { id, assessment } of runs) {
    grades.set(id, await readGrades(open, `${assessment.folder}/grades.jsonl`, salts));
  }
  return rows.map((row) => {
    const question = questions.get(row.index);
    const grade = question && grades.get(row.run)?.get(question.id);
    const answer = grade && review.showAnswer(grade);
    if (question && grade && answer !== undefined) {
      return { ...row, id: review.identifyItem(question, answer), question, answer, grade };
    }
    throw new TercetError({
      code: 'not-reviewable',
      what: grade
        ? `The question ${grade.id} is graded on which tool the arm called, and a review reads only answers.`
        : `The run ${row.run} has no answer to the sampled question ${row.key}.`,
      fix: grade
        ? 'Review a study whose references are answers.'
        : 'Run `tercet gate` to see what is damaged.',
    });
  });
}

/** The notes that were sealed with these labels, by item. */
export async function readNotes(open: Open, { notes }: LineOf<'labels'>): Promise<Map<string, string>> {
  const found = new Map<string, string>();
  const path = notes ? notesPath(notes) : '';
  for await (const lines of lineBatches(notes ? open(path) : [])) {
    for (const line of lines) {
      const { item, note } = parseStored(NoteRow, line, path);
      found.set(item, note);
    }
  }
  return found;
}
