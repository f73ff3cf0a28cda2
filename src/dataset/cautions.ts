import { findLayout } from './choices/index.js';
import { type Columns, findColumn } from './columns.js';
import { decimalWarning } from './decimal-mark.js';
import type { Placed } from './identity.js';
import { LATER_NAMES } from './names.js';
import { isFirstEdition, MOVE_EDITION, type Reading } from './reading.js';
import { isGrid, type Stored, type Table } from './table.js';
import { listed, places, quoted } from './wording.js';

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
  [/\S.{20}\\boxed\b/s, 'is a worked solution', 'Edition 2 takes the answer in its box.'],
  [
    /^(?:n\/a|nan|null|unanswerable|not answerable|no answer)$/i,
    'counts as an answer',
    'If it means that there is none, say so with `unanswerableWhen` or an `answerable` column.',
  ],
];

const FORMATS: [stored: Stored, what: string, fix: string][] = [
  [
    'scaled',
    'changes their size, to thousands or millions',
    'Give the cells a plain format, or ask in that unit.',
  ],
  ['unsigned', 'leaves out the minus sign', 'Give the cells a format that shows it.'],
];

function warnOfFormats({ rows }: Table, columns: Columns): string[] {
  const used = Object.values(columns).flat();
  return FORMATS.flatMap(([stored, what, fix]) => {
    const found = rows.filter(
      (row) => row.stored && used.some((column) => row.stored?.get(column) === stored),
    );
    if (found.length === 0) return [];
    const where = places(found.map((row) => row.where));
    return `Numbers are read as the sheet shows them, in a format that ${what} (${where}). ${fix}`;
  });
}

/** Columns that look like options, and were not taken as such. */
function warnOfOptions(table: Table, columns: Columns, settings: Reading): string[] {
  if (columns.choices) return [];
  const kept = [settings.columns?.fields ?? []].flat();
  const free = { ...table, columns: table.columns.filter((column) => !kept.includes(column)) };
  const names = findLayout(free, columns, settings, '')?.columns;
  if (names === undefined) return [];
  const advice = isFirstEdition(settings)
    ? `Edition 2 reads options, and sends them to every arm. ${MOVE_EDITION}`
    : 'The references name none of them. If the model should choose among them, set `columns.choices`.';
  return [`${listed(names)} ${names.length > 1 ? 'are' : 'is'} not part of the question. ${advice}`];
}

/** What was read as written, but may not be what the author meant. */
export function cautions(placed: Placed[], table: Table, columns: Columns, settings: Reading): string[] {
  const warnings: string[] = [];
  for (const [pattern, what, fix] of SIGNS) {
    const found = placed.filter(
      ({ question: { reference } }) => typeof reference === 'string' && pattern.test(reference),
    );
    const [first] = found;
    if (first === undefined || (settings.referenceAfter === '' && what.includes('worked'))) continue;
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
  warnings.push(...warnOfFormats(table, columns));
  const decimals = settings.decimalMark === undefined && decimalWarning(placed, table);
  if (decimals) warnings.push(decimals);

  const taken = [Object.values(columns), settings.columns?.fields].flat(2);
  const free = table.columns.filter((column) => !taken.includes(column));
  for (const role of ['question', 'reference', 'context'] as const) {
    const column = columns[role];
    if (column === undefined || settings.columns?.[role] !== undefined) continue;
    // A letter that names an option in every row leaves no doubt.
    if (role === 'reference' && columns.choices) continue;
    const rivals = free.filter(
      (name) => role === 'context' || typeof table.rows[0]?.cells[name] !== 'object',
    );
    const rival = findColumn(rivals, [
      column,
      ...LATER_NAMES[role].filter((name) => name !== 'a' && name !== 'label'),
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
  const structures = placed.filter(({ question }) => /^\{"\w+":.*\}$/s.test(question.question));
  if (structures.length > 0 && !isGrid(table)) {
    warnings.push(
      `A question is a structure, and is asked as JSON (${places(structures.map(({ where }) => where))}). ` +
        `To ask one part of it, name that, as in \`columns: { question: ${columns.question}.text }\`.`,
    );
  }
  return [...warnings, ...warnOfOptions(table, columns, settings)];
}
