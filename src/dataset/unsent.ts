import type { Question } from '../schema/question.js';
import type { Columns } from './columns.js';
import { plainName } from './names.js';
import { type Cell, isCells } from './table.js';
import { listed } from './wording.js';

const MOST_SAMPLED = 1000;
// These give the answer away, so that no arm is sent them is as it should be.
const ANSWER_SIDE = /answer|solution|explanation|rationale|reasoning|justification|reference|^cot/;

function isProse(text: string): boolean {
  const words = text.slice(0, 200).trim().split(/\s+/).length;
  return (
    words >= 6 || (words >= 3 && /[.!?]["”']?\s*$/.test(text)) || /[^\s。]{6}[。，]/.test(text.slice(0, 200))
  );
}

function* listTexts(cell: Cell, path: string): Generator<[path: string, text: string]> {
  if (typeof cell === 'string') yield [path, cell];
  else if (Array.isArray(cell)) for (const item of cell.slice(0, 5)) yield* listTexts(item, path);
  else if (isCells(cell)) for (const key in cell) yield* listTexts(cell[key] ?? null, `${path}.${key}`);
}

/** The further columns, or paths into them, that mostly hold sentences. */
export function findProseColumns(questions: Question[], columns: Columns, kept: string[]): string[] {
  const used = [...Object.values(columns).flat(), ...kept];
  const leads = new Map<string, number>();
  const step = Math.ceil(questions.length / MOST_SAMPLED);
  for (let index = 0; index < questions.length; index += step) {
    for (const [column, cell] of Object.entries(questions[index]?.fields ?? {})) {
      for (const [path, text] of listTexts(cell, column)) {
        if (text.trim() !== '') leads.set(path, (leads.get(path) ?? 0) + (isProse(text) ? 2 : -1));
      }
    }
  }
  const isUsed = (path: string): boolean => used.some((name) => `${path}.`.startsWith(`${name}.`));
  return [...leads.keys()].filter(
    (path) => (leads.get(path) ?? 0) > 0 && !isUsed(path) && !ANSWER_SIDE.test(plainName(path)),
  );
}

/** The warning for those of them that are not among the columns that the arms get. */
export function warnOfUnsent(prose: string[], sent: string[] = []): string[] {
  const unsent = prose.filter((path) => !sent.some((name) => `${path}.`.startsWith(`${name}.`)));
  if (unsent.length === 0) return [];
  return [
    `No arm is sent the prose in ${listed(unsent, 8)}. If the questions need it, name it in \`columns.context\` ` +
      'and give arms `access: context`, or put it in a prompt. If not, list it in `columns.fields`.',
  ];
}
