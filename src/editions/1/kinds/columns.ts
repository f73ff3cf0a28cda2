import { asText, parseJson } from '../../../digest/json.js';
import type { Problem } from '../../../schema/error.js';
import type { Question } from '../../../schema/question.js';
import { lowerCase } from '../portable/unicode.js';

/** A question's cell in one of the dataset's other columns, whatever the case of its header. */
export function readCell({ fields = {} }: Question, column: string): unknown {
  if (Object.hasOwn(fields, column)) return fields[column];
  const wanted = lowerCase(column);
  return Object.entries(fields).find(([name]) => lowerCase(name) === wanted)?.[1];
}

/** "Live data", "live_data" and "live-data" are one label. */
export const toLabel = (value: unknown): string => lowerCase(asText(value).trim()).replace(/[\s_-]+/g, '-');

/** A cell that lists things: a list, a list written as JSON, or text that `separator` splits. */
export function readList(cell: unknown, separator?: RegExp): unknown[] {
  const value = typeof cell === 'string' && /^\s*[[{]/.test(cell) ? (parseJson(cell) ?? cell) : cell;
  const items = typeof value === 'string' && separator ? value.split(separator) : [value].flat();
  return items.filter((item) => asText(item).trim() !== '');
}

export function badQuestion(question: Question, where: string, what: string, fix: string): Problem {
  return {
    code: 'bad-question-for-kind',
    what,
    where: `${where}, question ${JSON.stringify(question.id)}`,
    fix,
  };
}

export function findMissingColumn(
  questions: Question[],
  column: string,
  where: string,
  fix: string,
): Problem[] {
  if (questions.some((question) => readCell(question, column) !== undefined)) return [];
  const what = `The dataset has no column ${JSON.stringify(column)}, which this kind of study reads.`;
  return [{ code: 'missing-kind-column', what, where, fix }];
}
