import type { Edition } from '../editions/edition.js';
import type { Grading } from '../schema/method.js';
import type { Question } from '../schema/question.js';

/** The ids of questions whose references a study's rules cannot grade. They void nothing, and lower its scores. */
export interface Unfit {
  essays: string[];
  /** Shorter prose that the rules miss even in an answer that gives it word for word. */
  unread: string[];
}

export function listUnfit(questions: readonly Question[], { rules }: Edition, { kind }: Grading): Unfit {
  const unfit: Unfit = { essays: [], unread: [] };
  if (kind !== 'rules' && kind !== 'exact') return unfit;
  for (const question of questions) {
    if (rules.isEssay(question.reference)) unfit.essays.push(question.id);
    else if (kind === 'rules' && rules.isUngradable?.(question)) unfit.unread.push(question.id);
  }
  return unfit;
}
