import { hash } from 'node:crypto';
import { TercetError } from '../schema/error.js';
import type { Question } from '../schema/question.js';
import { isCells } from './table.js';
import { quoted } from './wording.js';

/** A question, and where the file has it. Its id is empty until the file or its content gives one. */
export interface Placed {
  question: Question;
  where: string;
  /** Whether the file stores its reference as a number, which leaves no doubt about the decimal mark. */
  isNumber: boolean;
}

// Not localeCompare: an id must not depend on the machine's locale.
const compare = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

function contentId({ question, context = '', choices, history }: Question): string {
  const text = question.normalize();
  const options = choices ? `\0${JSON.stringify(choices)}` : '';
  const earlier = history ? `\0${JSON.stringify(history)}` : '';
  return `q-${hash('sha256', `${text.length}:${text}${(context + options + earlier).normalize()}`).slice(0, 12)}`;
}

/** Orders repeats of one question by their other columns, and only then by their references. */
function tieBreak({ question }: Placed): string {
  const sorted = (_: string, value: unknown): unknown =>
    isCells(value) ? Object.entries(value).sort(([a], [b]) => compare(a, b)) : value;
  return JSON.stringify(
    [question.fields, question.reference, question.originalReference, question.question],
    sorted,
  );
}

/** Gives an id to each question that has none, and refuses an id that is used twice. */
export function assignIds(placed: Placed[], file: string, warnings: string[]): void {
  const firsts = new Map<string, Placed>();
  const repeats = new Map<string, Placed[]>();
  for (const item of placed) {
    if (item.question.id !== '') continue;
    const id = contentId(item.question);
    item.question.id = id;
    const first = firsts.get(id);
    if (first === undefined) firsts.set(id, item);
    else if (repeats.has(id)) repeats.get(id)?.push(item);
    else repeats.set(id, [first, item]);
  }
  for (const [id, group] of repeats) {
    const ordered = group
      .map((item) => ({ item, key: tieBreak(item) }))
      .sort((a, b) => compare(a.key, b.key));
    for (const [index, { item }] of ordered.entries()) if (index > 0) item.question.id = `${id}-${index + 1}`;
  }
  const [[one, other] = []] = repeats.values();
  if (one && other) {
    warnings.push(
      `${repeats.size === 1 ? 'One question occurs' : `${repeats.size} questions occur`} more than once with ` +
        `the same record, as on ${one.where} and ${other.where}. Each copy is kept, and counts as a question.`,
    );
  }
  if (firsts.size === placed.length) return;

  const seen = new Map<string, string>();
  for (const { question, where } of placed) {
    const first = seen.get(question.id);
    if (first !== undefined) {
      throw new TercetError({
        code: 'duplicate-question-id',
        what: `Two questions have the id ${quoted(question.id)}.`,
        where: `${file}, ${first} and ${where}`,
        fix: 'Give each question its own id, or set `columns: { id: "" }` for ids made from the content.',
      });
    }
    seen.set(question.id, where);
  }
}

/**
 * The questions whose ids hash lowest with the seed, in that order. Row order plays no part,
 * and a larger sample starts with the smaller one.
 */
export function drawSample(questions: Question[], size: number, seed: number): Question[] {
  return questions
    .map((question) => ({ question, rank: hash('sha256', `${seed}:${question.id}`) }))
    .sort((a, b) => compare(a.rank, b.rank))
    .slice(0, size)
    .map(({ question }) => question);
}
