import { hash } from 'node:crypto';
import { LETTERS } from '../../schema/choices.js';
import { TercetError } from '../../schema/error.js';
import type { Reference } from '../../schema/question.js';
import { cellToText } from '../cell-text.js';
import { getCell } from '../columns.js';
import type { Reading, Remarks } from '../reading.js';
import type { Row, Table } from '../table.js';
import { listed, places, quoted } from '../wording.js';
import { dropLetters, type Options, readOptions } from './cell.js';
import { chooseWay, findOption, type Keyed, tryWays } from './key.js';
import type { Layout } from './layout.js';

export { findLayout, type Layout } from './layout.js';

/** A row's options in order, and its reference as a letter. */
export interface Chosen {
  choices: string[];
  reference: Reference;
}

/** What the caller knows of a row. The reference of one that is not answerable need name no option. */
export type DescribeRow = (row: Row) => { question: string; reference: Reference; answerable: boolean };

const SEPARATORS = ['\n', '|', ';'];
const LETTERED = /^(?:[A-Z]|[A-J](?:[\s,;&/|]*[A-J])+)$/;
const POINTER = new RegExp(`^\\(?(?:[A-Za-z]|-?\\d{1,2})\\)?$|${LETTERED.source}`);

/** Each row's options, or undefined where a cell holds no list. */
function readAllOptions({ rows }: Table, layout: Layout, warnings: string[]): (Options | undefined)[] {
  const { columns, isWrongOnly } = layout;
  const [column = ''] = columns;
  const readTexts = (row: Row): string[] => columns.map((name) => cellToText(getCell(row, name)));
  if (columns.length > 1) return rows.map((row) => ({ texts: readTexts(row) }));
  const read = rows.map((row) => readOptions(getCell(row, column)));
  if (read.some((options) => options?.texts.length)) return read;
  const cells = rows.map((row) => getCell(row, column) ?? '').filter((cell) => cell !== '');
  const separator = SEPARATORS.find((mark) =>
    cells.every((cell) => typeof cell === 'string' && !/^[[{]/.test(cell) && cellToText(cell).includes(mark)),
  );
  if (separator === undefined || cells.length === 0) {
    return isWrongOnly ? rows.map((row) => ({ texts: readTexts(row) })) : read;
  }
  warnings.push(`${quoted(column)} is split into options at each ${quoted(separator)}.`);
  return rows.map((row) => ({
    texts: (readTexts(row)[0] ?? '').split(separator).map((text) => text.trim()),
  }));
}

/** An order that hangs on the texts alone: not on which is right, nor on the row's place in the file. */
function shuffle(question: string, texts: string[]): string[] {
  return texts
    .map((text) => ({ text, rank: hash('sha256', `${question}\n${text}`.normalize()) }))
    .sort((a, b) => (a.rank < b.rank ? -1 : 1))
    .map(({ text }) => text);
}

function refuseOptions(what: string, where: string): TercetError {
  return new TercetError({
    code: 'bad-choices',
    what,
    where,
    fix:
      `List 2 to ${LETTERS.length} options, as in ["Cod", "Owl"]. ` +
      `If these are no options, set \`columns: { choices: "" }\`.`,
  });
}

/**
 * The options of each row that has some. Gives undefined where columns that were only guessed turn out to hold
 * something else, since the references have nothing to do with them.
 */
export function readChoices(
  table: Table,
  layout: Layout,
  describe: DescribeRow,
  settings: Reading,
  file: string,
  remarks: Remarks,
): Map<Row, Chosen> | undefined {
  const said: Remarks = { notes: [], warnings: [] };
  const all = readAllOptions(table, layout, said.warnings);
  const keyed = new Map<Row, Keyed & { isNeeded: boolean; isList: boolean }>();
  for (const [index, row] of table.rows.entries()) {
    const options = all[index];
    let texts = options?.texts.slice(0, options.texts.findLastIndex(Boolean) + 1) ?? [];
    if (options && texts.length === 0) continue;
    const { question, reference, answerable } = describe(row);
    if (question === '') continue;
    const answers = [reference ?? []].flat();
    if (layout.isWrongOnly) texts = shuffle(question, [...answers.slice(0, 1), ...texts.filter(Boolean)]);
    const isNeeded = answerable && answers.length > 0;
    const pointing = layout.isWrongOnly ? answers.slice(0, 1) : answers;
    keyed.set(row, { ...options, texts, answers: pointing, where: row.where, isNeeded, isList: !!options });
  }
  const rows = [...keyed.values()];
  if (rows.length === 0) return undefined;
  // "A. thaliana" may be an option, so letters go only where every row has them.
  if (rows.every(({ texts }) => texts.length > 1 && dropLetters(texts))) {
    for (const row of rows) row.texts = dropLetters(row.texts) ?? row.texts;
    said.notes.push('The letter that each option begins with is taken off.');
  }

  const needed = rows.filter(({ isNeeded }) => isNeeded);
  const tried = tryWays(needed, layout.isWrongOnly ? 'text' : settings.referenceAs);
  const unread = tried[0]?.unread ?? [];
  const isGuess = !settings.columns?.choices && !settings.columns?.wrongChoices && !settings.referenceAs;
  // Columns called a and b may be the terms of a sum.
  const pointer = layout.columns.every((name) => name.length === 1) ? LETTERED : POINTER;
  const isUnrelated =
    unread.length > needed.length / 2 && !unread.every(({ answers }) => pointer.test(answers[0] ?? ''));
  if (isGuess && (isUnrelated || (needed.length === 0 && !rows.some(({ isList }) => isList))))
    return undefined;

  const bad = rows.find(({ texts }) => texts.length < 2 || texts.length > LETTERS.length);
  if (bad) {
    const count = bad.texts.length;
    const held = bad.isList
      ? `${count} option${count === 1 ? '' : 's'}`
      : 'no list of options that can be read';
    throw refuseOptions(`This row has ${held} in ${listed(layout.columns)}.`, `${file}, ${bad.where}`);
  }
  const way = chooseWay(needed, tried, layout.firstNumber, file, said);
  if (layout.isWrongOnly)
    said.notes = ['The right option is shuffled in among the wrong ones, the same way each time.'];
  const doubts: [(texts: string[]) => boolean, string][] = [
    [
      (texts) => texts.includes(''),
      'An option is empty, and is shown so. pandas saves "None" and "N/A" as nothing',
    ],
    [
      (texts) => new Set(texts).size < texts.length,
      'Two options are the same, and only one letter can be right',
    ],
    [
      (texts) =>
        layout.isWrongOnly &&
        texts.some((text) => /\bof the above\b|^(?:both )?[A-E] and [A-E]$/i.test(text)),
      'An option speaks of the others by their place, which the shuffle changes',
    ],
  ];
  for (const [holds, doubt] of doubts) {
    const wheres = rows.filter(({ texts }) => holds(texts)).map(({ where }) => where);
    if (wheres.length > 0) said.warnings.push(`${doubt} (${places(wheres)}).`);
  }
  remarks.notes.push(...said.notes);
  remarks.warnings.push(...said.warnings);
  return new Map(
    [...keyed].map(([row, one]) => {
      const letter = LETTERS[findOption(one, way) ?? -1];
      return [row, { choices: one.texts, reference: letter ?? one.answers[0] ?? null }];
    }),
  );
}
