import { LETTERS } from '../../schema/choices.js';
import { type Columns, findColumn, getCell, givenColumn } from '../columns.js';
import { plainName } from '../names.js';
import type { Reading } from '../reading.js';
import { isCells, type Table } from '../table.js';

/** Where a file keeps its options. */
export interface Layout {
  /** One column that lists them, or a column for each. */
  columns: string[];
  /** The columns hold only the wrong options, and the reference is the right one's text. */
  isWrongOnly: boolean;
  /** The number in the first column's name, as in `choice0`. */
  firstNumber?: number;
}

const LISTS =
  'choices options answerchoices answeroptions multiplechoicetargets endings alternatives candidates';
const WORDS =
  'option|choice|answer|answeroption|answerchoice|alternative|response|ending|opt|op|ans|sol|mcanswer';
const NUMBERED = new RegExp(`^(?:(${WORDS})s?(\\d{1,2})|(|${WORDS})([a-z]))$`);
const WRONG = /^(?:(?:incorrect|wrong|false)(?:answer|option|choice)?|distractor)(?:\d{1,2}|[a-z])?$/;
const WRONG_LISTS = ['incorrectanswers', 'wronganswers', 'distractors'];

/** The longest run of columns such as A, B, C or `choice0`, `choice1`. */
function findRun(free: string[]): Layout | undefined {
  const families = new Map<string, string[]>();
  for (const column of free) {
    const [, counted, number, lettered, letter] = NUMBERED.exec(plainName(column)) ?? [];
    if (number === undefined && letter === undefined) continue;
    const family = number === undefined ? `${lettered}A` : `${counted}1`;
    const members = families.get(family) ?? [];
    members[number === undefined ? LETTERS.indexOf(letter?.toUpperCase() ?? '') : Number(number)] ??= column;
    families.set(family, members);
  }
  const runs = [...families].map(([family, members]): Layout => {
    const isNumbered = family.endsWith('1');
    const first = isNumbered && members[0] === undefined ? 1 : 0;
    const end = [...members, undefined].indexOf(undefined, first);
    return {
      columns: members.slice(first, end),
      isWrongOnly: false,
      firstNumber: isNumbered ? first : undefined,
    };
  });
  return runs
    .filter(({ columns }) => columns.length > 1)
    .sort((a, b) => b.columns.length - a.columns.length)[0];
}

/** The other columns, and the keys that lie beside a question such as `question.stem`. */
function listFree(table: Table, columns: Columns): { free: string[]; parent: string }[] {
  const taken = Object.values(columns).flat();
  const parent = table.columns.includes(columns.question) ? '' : columns.question.replace(/[^.]*$/, '');
  const inner = parent && table.rows[0] && getCell(table.rows[0], parent.slice(0, -1));
  return [
    { free: table.columns.filter((column) => !taken.includes(column)), parent: '' },
    { free: Object.keys(isCells(inner) ? inner : {}).filter((key) => !taken.includes(parent + key)), parent },
  ];
}

function guessLayout(free: string[], reference = ''): Layout | undefined {
  const list = findColumn(free, LISTS.split(' '));
  if (list !== undefined) return { columns: [list], isWrongOnly: false };
  const run = findRun(free);
  if (run) return run;
  // Beside a "best answer", as in TruthfulQA, wrong answers are examples for a judge and not options.
  if (plainName(reference) === 'bestanswer') return undefined;
  const wrongList = findColumn(free, WRONG_LISTS);
  const wrong = wrongList ? [wrongList] : free.filter((column) => WRONG.test(plainName(column)));
  const fewest = wrongList || /^(?:correct|right)/.test(plainName(reference)) ? 1 : 2;
  return wrong.length < fewest ? undefined : { columns: wrong, isWrongOnly: true };
}

/** The columns of options that the settings name, or else those with the usual names. */
export function findLayout(
  table: Table,
  columns: Columns,
  settings: Reading,
  file: string,
): Layout | undefined {
  for (const role of ['choices', 'wrongChoices'] as const) {
    const named = [settings.columns?.[role] ?? []].flat().filter(Boolean);
    if (named.length === 0) continue;
    const found = named.map((name) => givenColumn(table, name, `columns.${role}`, file));
    return { columns: found, isWrongOnly: role === 'wrongChoices', firstNumber: findRun(found)?.firstNumber };
  }
  if (settings.columns?.choices !== undefined || settings.columns?.wrongChoices !== undefined)
    return undefined;
  for (const { free, parent } of listFree(table, columns)) {
    const layout = guessLayout(free, columns.reference);
    if (layout) return { ...layout, columns: layout.columns.map((column) => parent + column) };
  }
  return undefined;
}
