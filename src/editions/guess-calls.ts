// What `gradeRow` will probably ask of the rules, so that it can be worked out ahead. No result rests on a guess.

import { asString } from '../digest/json.js';
import type { Grading } from '../schema/method.js';
import type { Question } from '../schema/question.js';
import type { Exchange } from '../schema/row.js';
import type { ArmSettings } from '../schema/run.js';
import { readQuotes } from './1/grading/answer.js';
import { toCase } from './1/grading/grade-row.js';
import { needsNoReference } from './2/scorers/grade.js';
import type { Edition, Gradable, Traceable } from './edition.js';

export { makeRecall } from './1/grading/recall.js';

/** The arguments with which an answer is graded, and then traced if it is correct. */
export interface Task {
  row: Gradable;
  quotes: string[];
  calculation: string | undefined;
  record: string[];
}

export function guessTask(question: Question, row: Exchange, arm: ArmSettings, edition: Edition): Task {
  const reply = edition.readReply(row.protocol, row.reply);
  const answer = edition.readAnswer(reply, arm);
  return {
    row: toCase(question, answer.saw),
    quotes: readQuotes(answer),
    calculation: asString(answer.fields.calculation),
    record: edition.listRecord(question, row, reply, arm),
  };
}

export const guessOptions = (grading: Grading): Grading =>
  needsNoReference(grading) ? { kind: 'rules', refusals: grading.refusals } : grading;

export function toTraceable({ row, quotes, calculation }: Task): Traceable {
  const { question, reference, choices, response } = row;
  return { question, reference, choices, answer: response, quotes, calculation };
}
