import { TercetError } from '../schema/error.js';
import type { Line } from './grid.js';
import { rolesNamed } from './names.js';
import { quoted } from './wording.js';

/** The columns of a file with no header, by their numbers from 1. */
export interface Numbered {
  context?: number;
  question: number;
  choices?: number[];
  reference: number;
}

export const MMLU = { question: 1, choices: [2, 3, 4, 5], reference: 6 };

const isWord = (text: string): boolean => /^[\w./-]*$/.test(text) || text.length < 3;
const isAsking = (text: string): boolean => /[?？]$/.test(text);
const trimValues = ({ values }: Line): string[] =>
  values.slice(0, values.findLastIndex((value) => value.trim() !== '') + 1).map((value) => value.trim());

/** MMLU as it was first published: a question, four options and a letter, from the first line on. */
export function isPlainMmlu(lines: Line[]): boolean {
  const fits = (values: string[]): boolean => values.length === 6 && /^[A-D]$/i.test(values[5] ?? '');
  if (!lines.every((line) => fits(trimValues(line)))) return false;
  const rows = lines.map(trimValues);
  const [first = []] = rows;
  if (rolesNamed(first) > 1 && isWord(first[0] ?? '')) return false;
  const { question, choices } = guessNumbered(rows);
  return question === 1 && choices?.length === 4;
}

/** What the columns seem to hold. It is offered to the author, and taken only for MMLU. */
function guessNumbered(rows: string[][]): Numbered {
  const width = rows[0]?.length ?? 0;
  const isMostly = (at: number, holds: (text: string) => boolean): boolean =>
    rows.filter((values) => holds(values[at] ?? '')).length > rows.length / 2;
  const before = Array.from({ length: width - 1 }, (_, at) => at);
  const asking = before.findIndex((at) => isMostly(at, isAsking));
  const question = Math.max(0, asking >= 0 ? asking : before.findIndex((at) => !isMostly(at, isWord)));
  const between = before.slice(question + 1).map((at) => at + 1);
  const hasChoices = between.length > 1 && isMostly(width - 1, (text) => /^[a-z\d]$/i.test(text));
  const record = before.find(
    (at) => at !== question && (at < question || !hasChoices) && isMostly(at, (text) => text.length > 60),
  );
  return {
    context: record === undefined ? undefined : record + 1,
    question: question + 1,
    choices: hasChoices ? between : undefined,
    reference: hasChoices || record === question + 1 ? width : question + 2,
  };
}

export function writeSetting(numbered: Numbered): string {
  const given = Object.entries(numbered).filter(([, value]) => value !== undefined);
  const parts = given.map(
    ([role, value]) => `${role}: ${Array.isArray(value) ? `[${value.join(', ')}]` : value}`,
  );
  return `\`headerRow: 0, columns: { ${parts.join(', ')} }\``;
}

function writeFlags(numbered: Numbered): string {
  const given = Object.entries(numbered).filter(([, value]) => value !== undefined);
  return ['--header-row 0', ...given.map(([role, value]) => `--${role} ${value}`)].join(' ');
}

/** The one error for a grid whose first line is a question, or undefined where that line reads as names. */
export function refuseHeaderless(rows: string[][], isKnown: boolean, file: string): TercetError | undefined {
  const [first = []] = rows;
  const isData = first.some(
    (text) => isAsking(text) || /^-?[\d.,]+$/.test(text) || text.split(' ').length > 5,
  );
  if (first.length < 2 || !(isKnown || isData)) return undefined;
  const numbered = guessNumbered(rows);
  return new TercetError({
    code: 'no-question-column',
    what:
      `The file ${isKnown ? 'has' : 'seems to have'} no header, so its columns must be named by number. ` +
      `Its first question would be ${quoted(first[numbered.question - 1] ?? '')}, ` +
      `with the reference ${quoted(first[numbered.reference - 1] ?? '')}.`,
    where: file,
    fix: `If so, put ${writeSetting(numbered)} in \`dataset\`, or give ${writeFlags(numbered)}.`,
  });
}
