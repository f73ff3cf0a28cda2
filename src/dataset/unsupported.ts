import { TercetError } from '../schema/error.js';
import { cellToText, readChat } from './cell-text.js';
import { listKept } from './choose-columns.js';
import { type Columns, getCell } from './columns.js';
import { plainName, TURNS } from './names.js';
import { printedList } from './printed-lists.js';
import { isFirstEdition, type Reading } from './reading.js';
import { type Cell, isCells, isGrid, type Row, type Table } from './table.js';
import { places, quoted } from './wording.js';

const MEDIA_NAME = new RegExp(
  '^(?:decoded|question|input)?(?:image|img|picture|photo|figure|screenshot|audio|video)s?' +
    '(?:\\d+|url|path|file|filename|bytes|base64|b64|data)?s?$',
);
const MEDIA_PART = /^(?:input_)?(?:image|audio|video)(?:_url|_file)?$/;
const MEDIA_FILE =
  /^[^\n?]{1,300}\.(?:png|jpe?g|gif|webp|bmp|tiff?|svg|heic|avif|wav|mp3|flac|ogg|m4a|mp4|webm|mov)(?:\?\S*)?$/i;
// A data address; PNG, JPEG, GIF and WebP in base64; and the same as raw bytes, read as text or printed by Python.
const MEDIA_DATA =
  /^(?:data:(?:image|audio|video)\/|(?:iVBORw0KGg|\/9j\/|R0lGOD|UklGR)[\w+/]{2}|.PNG\r?\n|.{6}JFIF|\{'bytes': b['"])/s;
const EMBEDDED = /data:(?:image|audio|video)\/[\w+.-]+;base64,[\w+/]/;
const LINKED = /!\[[^\]\n]{0,200}\]\([^)\s]{1,500}\)|<img\s|<image(?: \d+)?>/i;

function holdsMedia(cell: Cell | undefined, isMedia: (text: string) => boolean): boolean {
  if (typeof cell === 'string') return isMedia(cell);
  if (typeof cell !== 'object' || cell === null) return false;
  if (isCells(cell) && typeof cell.type === 'string' && MEDIA_PART.test(cell.type)) return true;
  if (isCells(cell) && 'path' in cell && typeof cell.bytes === 'string') return true;
  return Object.values(cell).some((inner) => holdsMedia(inner, isMedia));
}

/** How a column's text shows a picture. A question may well end in a file's name, and an option be one. */
function chooseTest(column: string, columns: Columns): (text: string) => boolean {
  const isData = (text: string): boolean => MEDIA_DATA.test(text);
  if (column === columns.question || columns.choices?.includes(column)) {
    return (text) => isData(text) || EMBEDDED.test(text);
  }
  if (MEDIA_NAME.test(plainName(column))) {
    const isAddress = (text: string): boolean => /^(?:https?|s3|gs|file):\/\/\S+$/.test(text);
    return (text) => isData(text) || isAddress(text) || MEDIA_FILE.test(text.trim().replace(/['"]\]$/, ''));
  }
  return (text) => isData(text) || (text.length < 300 && /^\S+$/.test(text) && MEDIA_FILE.test(text));
}

function findMedia(table: Table, columns: Columns, kept: string[], file: string): TercetError | undefined {
  const spared = [...kept, columns.id, ...(columns.choices ?? [])];
  if (columns.reference !== columns.question) spared.push(columns.reference);
  const others = table.columns.filter((column) => !spared.includes(column));
  for (const column of new Set([columns.question, ...(columns.choices ?? []), ...others])) {
    const isMedia = chooseTest(column, columns);
    const rows = table.rows.filter((row) => holdsMedia(getCell(row, column), isMedia));
    if (rows.length === 0) continue;
    const isAsked = Object.values(columns).flat().includes(column);
    return new TercetError({
      code: 'unsupported-pictures',
      what: `${quoted(column)} holds a picture or a recording. Pictures are not supported: an arm is sent only text.`,
      where: `${file}, ${places(rows.map(({ where }) => where))}`,
      fix: isAsked
        ? 'Delete those rows, or put what they show into words.'
        : `Delete those rows. If the questions stand without it, set \`columns: { fields: [${quoted(column)}] }\`.`,
    });
  }
  return undefined;
}

function findDialogue(table: Table, columns: Columns, file: string): TercetError | undefined {
  const readList = (row: Row, column = ''): Cell[] => {
    const cell = getCell(row, column);
    const list = isGrid(table) && typeof cell === 'string' ? printedList(cell.trim()) : cell;
    return Array.isArray(list) ? list : [];
  };
  const name = plainName(columns.question);
  const isNamed = TURNS.test(name) || /^(?:messages|questions|prompts)$/.test(name);
  const rows = table.rows.filter((row) => {
    const turns = readList(row, columns.question);
    if (turns.length < 2) return false;
    const references = columns.reference === columns.question ? 0 : readList(row, columns.reference).length;
    if (!readChat(turns)) {
      const areTurns = turns.every((turn) => !isCells(turn) && cellToText(turn) !== '');
      return areTurns ? isNamed || references === turns.length : isNamed && references === turns.length;
    }
    // A chat that holds the earlier replies grades only its last turn.
    const roles = turns.map((turn) => (isCells(turn) ? turn.role : ''));
    return (
      references > 1 &&
      !roles.includes('assistant') &&
      roles.filter((role) => role === 'user').length === references
    );
  });
  if (rows.length === 0) return undefined;
  return new TercetError({
    code: 'unsupported-dialogue',
    what: `${quoted(columns.question)} holds several turns. A dialogue with several graded turns is not supported.`,
    where: `${file}, ${places(rows.map(({ where }) => where))}`,
    fix:
      'Give each question a row in which it stands alone. To ask first turns only, ' +
      `set \`columns: { question: ${columns.question}.0, reference: ${columns.reference ?? 'reference'}.0 }\`.`,
  });
}

/** Refuses what no arm could be asked as the file means it. A study under edition 1 goes on, and is warned. */
export function refuseUnsupported(table: Table, columns: Columns, settings: Reading, file: string): string[] {
  const kept = listKept(table, settings, file);
  const faults = [findMedia(table, columns, kept, file), findDialogue(table, columns, file)].flatMap(
    (one) => one ?? [],
  );
  if (faults[0] && !isFirstEdition(settings)) throw faults[0];
  const warnings = faults.map(({ message }) => `${message} Edition 2 refuses this file.`);
  const linking = table.rows.filter((row) => LINKED.test(cellToText(getCell(row, columns.question))));
  if (linking.length > 0 && faults.length === 0) {
    warnings.push(
      `A question points to a picture, which no arm is sent (${places(linking.map(({ where }) => where))}).`,
    );
  }
  const listing = table.rows.filter((row) => {
    const cell = getCell(row, columns.question);
    return Array.isArray(cell) && cell.length > 1 && !readChat(cell);
  });
  if (listing.length > 0 && faults.length === 0) {
    warnings.push(
      `A question is a list, and its items are joined into one message (${places(listing.map(({ where }) => where))}).`,
    );
  }
  return warnings;
}
