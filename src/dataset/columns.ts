import { TercetError } from '../schema/error.js';
import { NAMES, plainName, plainNames, ROLES, type Role } from './names.js';
import { type Cell, isCells, type Row, type Table } from './table.js';
import { listed, quoted } from './wording.js';

export type Columns = Partial<Record<Role | 'system' | 'history', string>> & {
  question: string;
  choices?: string[];
};
type Columned = Pick<Table, 'columns' | 'rows'>;

function follow(value: Cell | undefined, path: string): Cell | undefined {
  if (Array.isArray(value)) {
    const [, index, rest] = /^(\d+)(?:\.(.+))?$/.exec(path) ?? [];
    if (index === undefined) return value.map((item) => follow(item, path) ?? null);
    return rest === undefined ? value[Number(index)] : follow(value[Number(index)], rest);
  }
  if (!isCells(value)) return undefined;
  if (Object.hasOwn(value, path)) return value[path];
  const dot = path.indexOf('.');
  const head = path.slice(0, dot);
  return dot > 0 && Object.hasOwn(value, head) ? follow(value[head], path.slice(dot + 1)) : undefined;
}

/** A row's value in a column, or at a path such as `answers.text`. A number such as 1.10 comes as text. */
export function getCell(row: Row, column: string): Cell | undefined {
  return follow(row.written ?? row.cells, column);
}

/** The column that has the earliest of these names, whatever its case, spaces and punctuation. */
export function findColumn(columns: string[], names: string[]): string | undefined {
  const plain = columns.map(plainNames);
  for (const form of [0, 1]) {
    for (const name of names) {
      if (form === 0 && columns.includes(name)) return name;
      const wanted = plainName(name);
      const found = wanted === '' ? -1 : plain.findIndex((forms) => forms[form] === wanted);
      if (found >= 0) return columns[found];
    }
  }
  return undefined;
}

/** The column or path that a setting names. */
export function givenColumn(table: Columned, name: string, setting: string, file: string): string {
  if (table.columns.includes(name)) return name;
  if (name.includes('.') && table.rows.some((row) => getCell(row, name) !== undefined)) return name;
  const found = findColumn(table.columns, [name, `column ${name}`]);
  if (found !== undefined) return found;
  throw new TercetError({
    code: 'unknown-column',
    what: `\`${setting}\` names ${quoted(name)}, but the columns are ${listed(table.columns)}.`,
    where: file,
    fix: `Set \`${setting}\` to one of them.`,
  });
}

// Tools that wrap a row's values: `vars.question`, `item.input`, `inputs.question` and `outputs.answer`.
const WRAPPERS = ['vars', 'item', 'row', 'doc', 'data', 'input', 'inputs', 'output', 'outputs', 'expected'];

function wrapped(table: Columned, names: string[]): string | undefined {
  for (const column of table.columns) {
    const value = table.rows[0]?.cells[column];
    if (!isCells(value) || !WRAPPERS.includes(plainName(column))) continue;
    const inner = findColumn(Object.keys(value), names);
    if (inner !== undefined) return `${column}.${inner}`;
  }
  return undefined;
}

/**
 * The columns that are given, and a guess at the others. Only the question must be found.
 * To keep a column out of the guess, leave it out of `table.columns`.
 */
export function guessColumns(
  table: Columned,
  given: Partial<Record<Role, string>> = {},
  file = 'the file',
  names = NAMES,
): Columns {
  const found: Partial<Record<Role, string>> = {};
  for (const role of ROLES) {
    const name = given[role];
    // An empty name turns the guess off.
    if (name) found[role] = givenColumn(table, name, `columns.${role}`, file);
  }
  for (const role of ROLES) {
    if (given[role] !== undefined) continue;
    const taken = Object.values(found);
    const free = table.columns.filter((column) => !taken.includes(column));
    let guess = findColumn(free, names[role]);
    if (guess === undefined || isCells(table.rows[0]?.cells[guess]))
      guess = wrapped(table, names[role]) ?? guess;
    // A lone "A" is an answer beside "Q", and otherwise the first of several choices.
    if (guess && plainName(guess) === 'a' && findColumn(free, ['b'])) continue;
    // Instruction datasets call the record `input`.
    if (role === 'context' && plainName(found.question ?? '') === 'instruction') {
      guess ??= findColumn(free, ['input']);
    }
    if (guess !== undefined && !taken.includes(guess)) found[role] = guess;
  }
  if (found.question === undefined) throw noColumn('question', table.columns, file);
  return { ...found, question: found.question };
}

export function noColumn(role: 'question' | 'reference', columns: string[], file: string): TercetError {
  return new TercetError({
    code: `no-${role}-column`,
    what: `No column looks like the ${role}. The columns are ${listed(columns)}.`,
    where: file,
    fix:
      `Name it with \`columns: { ${role}: NAME }\`, or call it "${role}". ` +
      'If these are not the column names, set `headerRow` or `delimiter`.',
  });
}

/** For people: `question from "problem", reference from "answer", ids from the content`. */
export function describeColumns(columns: Columns): string {
  const parts = [...ROLES, 'system' as const, 'history' as const].flatMap((role) => {
    const column = columns[role];
    return column === undefined ? [] : [`${role} from ${quoted(column)}`];
  });
  if (columns.choices) parts.push(`choices from ${listed(columns.choices)}`);
  return [...parts, ...(columns.id === undefined ? ['ids from the content'] : [])].join(', ');
}
