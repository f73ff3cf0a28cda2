import { LETTERS } from '../../../schema/choices.js';
import { TercetError } from '../../../schema/error.js';
import type { FoundRow, ReadOptions } from '../found.js';

const NUMBER = /^-?\d{1,2}(?:\.0)?$/;

/** Where the replies count from, if a reply or the references show it. */
function findFirst(rows: FoundRow[]): number | undefined {
  const [first, ...others] = new Set(rows.map(({ firstOption }) => firstOption));
  if (first !== undefined && others.length === 0) return first;
  if (rows.some(({ answer }) => Number(answer) === 0)) return 0;
  return rows.some(({ answer, choices }) => Number(answer) === choices?.length) ? 1 : undefined;
}

/** A harness that writes the number of the chosen option has its numbers turned into letters. */
export function letterReplies(all: FoundRow[], { responseAs, note }: ReadOptions, file: string): void {
  const rows = all.filter(({ choices, answer }) => choices && answer.trim() !== '');
  if (responseAs === 'text' || rows.length === 0 || !rows.every(({ answer }) => NUMBER.test(answer.trim())))
    return;
  const isOption = ({ choices, answer }: FoundRow): boolean => choices?.includes(answer.trim()) === true;
  const areTexts = rows.filter(isOption).length > rows.length / 2;
  if (!responseAs && areTexts && rows.some(({ firstOption }) => firstOption === undefined)) return;
  const found = areTexts ? undefined : findFirst(rows);
  const first = responseAs ? Number(responseAs.at(-1)) : found;
  if (first === undefined) {
    throw new TercetError({
      code: 'ambiguous-replies',
      what: "Each reply is a number, which could be an option's place counted from 0 or from 1, or its text.",
      where: file,
      fix: 'Give --response-as from-0, from-1 or text.',
    });
  }
  note(`${file}: each reply is an option's number, counted from ${first}, and becomes its letter.`);
  for (const row of rows) {
    const place = Number(row.answer) - first;
    if (row.choices?.[place] !== undefined) row.answer = LETTERS[place] ?? row.answer;
  }
}
