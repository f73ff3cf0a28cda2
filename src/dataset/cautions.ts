import type { ReadSettings } from '../schema/dataset.js';
import { type Columns, findColumn } from './columns.js';
import { decimalWarning } from './decimal-mark.js';
import type { Placed } from './identity.js';
import { NAMES } from './names.js';
import type { Table } from './table.js';
import { places, quoted } from './wording.js';

const SIGNS: [pattern: RegExp, what: string, fix: string][] = [
  [
    /^#(?:N\/A|REF!|VALUE!|DIV\/0!|NAME\?|NUM!|NULL!|SPILL!|ERROR!|#{3,})$/,
    "is a spreadsheet's error",
    'Mend the cell and save the file again.',
  ],
  [
    /^\d[.,]\d{1,5}E\+\d\d$/,
    'may be a long number that a spreadsheet shortened',
    'If so, format the column as text and enter it again.',
  ],
  [
    /^(0?[1-9]|1[0-2])([/-])(?!0?\1\2)(?:0?[1-9]|1[0-2])\2\d{4}$/,
    'is a date that reads two ways',
    'Write it as year-month-day, or name the month.',
  ],
  [/\n#### ?\S[^\n]*$/, 'is a worked solution', 'To grade its last line only, set `referenceAfter: "####"`.'],
  [
    /^(?:n\/a|nan|null|unanswerable|not answerable|no answer)$/i,
    'counts as an answer',
    'If it means that there is none, say so with `unanswerableWhen` or an `answerable` column.',
  ],
];

/** What was read as written, but may not be what the author meant. */
export function cautions(placed: Placed[], table: Table, columns: Columns, settings: ReadSettings): string[] {
  const warnings: string[] = [];
  for (const [pattern, what, fix] of SIGNS) {
    const found = placed.filter(
      ({ question: { reference } }) => typeof reference === 'string' && pattern.test(reference),
    );
    const [first] = found;
    if (first === undefined) continue;
    const where = places(found.map((item) => item.where));
    warnings.push(`The reference ${quoted(String(first.question.reference))} ${what} (${where}). ${fix}`);
  }
  const rounded = table.rows.filter((row) => row.stored?.get(columns.reference ?? '') === 'rounded');
  if (rounded.length > 0) {
    warnings.push(
      `References are read as the sheet shows them, which hides digits (${places(rounded.map((row) => row.where))}). ` +
        'Show more decimals to keep them.',
    );
  }
  const decimals = settings.decimalMark === undefined && decimalWarning(placed, table);
  if (decimals) warnings.push(decimals);

  const free = table.columns.filter((column) => !Object.values(columns).flat().includes(column));
  for (const role of ['question', 'reference'] as const) {
    const column = columns[role];
    if (column === undefined || settings.columns?.[role] !== undefined) continue;
    const rivals = free.filter((name) => typeof table.rows[0]?.cells[name] !== 'object');
    const rival = findColumn(rivals, [
      column,
      ...NAMES[role].filter((name) => name !== 'a' && name !== 'label'),
    ]);
    if (rival === undefined) continue;
    warnings.push(
      `The ${role} is read from ${quoted(column)}, but ${quoted(rival)} could be it too. ` +
        `Set \`columns.${role}\` to decide.`,
    );
  }
  const chats = placed.filter(({ question }) =>
    /^\[\s*\{\s*['"](?:role|content)['"]/.test(question.question),
  );
  if (chats.length > 0) {
    const found = places(chats.map(({ where }) => where));
    warnings.push(
      `Chat messages saved as text are asked as they stand, brackets and all (${found}). ` +
        'Save the file as JSON Lines or Parquet, which keep them as messages.',
    );
  }
  const choices = findColumn(free, ['choices', 'options', 'endings']);
  if (choices !== undefined) {
    warnings.push(
      `${quoted(choices)} is not part of the question. If the model should choose among them, ` +
        'write the choices into the question.',
    );
  }
  return warnings;
}
