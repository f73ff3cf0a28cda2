import type { QuestionModel } from './explorer/question.js';
import type { StudyModel } from './model/types.js';

export const questionTitle = ({ text, number }: QuestionModel): string =>
  text?.question.trim() || `Question ${number}`;

const byKey = new WeakMap<StudyModel, Map<string, QuestionModel>>();

/** Those of these questions that have a page. */
export function questionsBy(study: StudyModel, keys: string[]): QuestionModel[] {
  const index = byKey.get(study) ?? new Map(study.explorer.map((question) => [question.key, question]));
  byKey.set(study, index);
  return keys.flatMap((key) => index.get(key) ?? []);
}
