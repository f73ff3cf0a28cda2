import { posix } from 'node:path';
import { TercetError } from '../schema/error.js';
import { damaged } from './damaged.js';
import { decode } from './decode.js';
import { gridTable, hasText, namedHeader } from './grid.js';
import { beyond, LIMITS } from './limits.js';
import type { TableOptions } from './read-table.js';
import { isFirstEdition } from './reading.js';
import type { Table } from './table.js';
import { listed, places, quoted } from './wording.js';
import { numberShower } from './xlsx-number.js';
import { type Book, readSheet, sharedStrings } from './xlsx-sheet.js';
import { unescapeXml, walkXml } from './xml.js';
import { readZip } from './zip.js';

type ReadPart = (name: string | undefined) => string;

interface Sheet {
  name: string;
  part: string;
  hidden: boolean;
}

/** Unpacks only the parts that are asked for, never to more than the size that the archive states. */
async function openParts(bytes: Buffer, file: string): Promise<ReadPart> {
  const entries = [...(await readZip(bytes))];
  let unpacked = 0;
  return (wanted) => {
    const [, part] =
      entries.find(([name]) => name.replaceAll('\\', '/').toLowerCase() === wanted?.toLowerCase()) ?? [];
    if (!part) return '';
    unpacked += part.size;
    if (unpacked > LIMITS.unpackedBytes) throw beyond('unpackedBytes', file);
    return decode(part.unpack(), 'utf-8', file, []);
  };
}

/** The parts that a part points to, by their id and by their type. */
function relations(read: ReadPart, from: string): Map<string, string> {
  const folder = posix.dirname(from);
  const targets = new Map<string, string>();
  walkXml(read(posix.join(folder, '_rels', `${posix.basename(from)}.rels`)), {
    open(tag, attributes) {
      if (tag !== 'Relationship') return;
      const { Id = '', Type = '', Target = '' } = attributes();
      const part = posix.resolve('/', folder, unescapeXml(Target)).slice(1);
      targets.set(Id, part).set(posix.basename(Type), part);
    },
  });
  return targets;
}

function openBook(read: ReadPart, options: TableOptions, file: string): { book: Book; sheets: Sheet[] } {
  const main = relations(read, '').get('officeDocument') ?? 'xl/workbook.xml';
  const parts = relations(read, main);
  const sheets: Sheet[] = [];
  let [from1904, uncalculated] = [false, false];
  const isOn = (value?: string): boolean => value === '1' || value === 'true';
  walkXml(main.endsWith('.xml') ? read(main) : '', {
    open(tag, attributes) {
      if (tag === 'workbookPr') from1904 ||= isOn(attributes().date1904);
      if (tag === 'calcPr') uncalculated = isOn(attributes().fullCalcOnLoad);
      if (tag !== 'sheet') return;
      const { name = '', state = 'visible', ...rest } = attributes();
      const [, id = ''] = Object.entries(rest).find(([key]) => key.endsWith(':id')) ?? [];
      sheets.push({ name: unescapeXml(name), part: parts.get(id) ?? '', hidden: state !== 'visible' });
    },
  });
  if (sheets.length === 0) {
    throw new TercetError({
      code: 'unknown-format',
      what: 'The file is a zip archive, but not an xlsx workbook.',
      where: file,
      fix: 'Unpack it and give the file inside. Save an .ods, .xlsb or Numbers file as .xlsx or CSV.',
    });
  }
  const strings = sharedStrings(read(parts.get('sharedStrings') ?? 'xl/sharedStrings.xml'));
  const show = numberShower(read(parts.get('styles') ?? 'xl/styles.xml'), from1904, !isFirstEdition(options));
  return { book: { strings, show, uncalculated }, sheets };
}

function wantedSheets(sheets: Sheet[], wanted: string | undefined, file: string): Sheet[] {
  if (wanted === undefined) return sheets.filter(({ hidden }) => !hidden);
  const sheet =
    sheets.find(({ name }) => name.trim().toLowerCase() === wanted.trim().toLowerCase()) ??
    sheets[Number(wanted) - 1];
  if (sheet !== undefined) return [sheet];
  throw new TercetError({
    code: 'which-sheet',
    what: `No sheet is called ${quoted(wanted)}. The sheets are ${listed(sheets.map(({ name }) => name))}.`,
    where: file,
    fix: 'Set `sheet` to one of them.',
  });
}

/** Reads the sheet that is named, or else the first with a header of the usual names and rows below it. */
export async function readXlsx(bytes: Buffer, options: TableOptions, file: string): Promise<Table> {
  try {
    const read = await openParts(bytes, file);
    const { book, sheets } = openBook(read, options, file);
    const found = wantedSheets(sheets, options.sheet, file)
      .map(({ name, part }) => {
        const xml = read(part);
        if (xml === '') throw new Error(`the sheet ${quoted(name)} is missing`);
        const sheet = readSheet(xml, book, file);
        const lines = sheet.lines.filter(hasText);
        const { index, roles } = namedHeader(lines, options);
        return { ...sheet, name, part, lines, rank: index < lines.length - 1 ? Math.min(roles, 2) : 0 };
      })
      .filter(({ lines }) => lines.length > 0)
      .sort((a, b) => b.rank - a.rank);
    const [chosen, ...others] = found;
    const table = gridTable(chosen?.lines ?? [], 'xlsx', options, file);
    if (chosen && others.length > 0) {
      table.warnings.unshift(
        `The sheet ${quoted(chosen.name)} was read, and not ${listed(others.map(({ name }) => name))}. ` +
          'Set `sheet` to choose.',
      );
    }
    const drawing = chosen && relations(read, chosen.part).get('drawing');
    if (drawing && relations(read, drawing).has('image')) {
      table.warnings.push(
        'The sheet has a picture on it. Pictures are not supported: an arm is sent only text.',
      );
    }
    if (chosen?.hidden.length) {
      table.warnings.push(
        `Hidden or filtered rows are read too (${places(chosen.hidden.map((row) => `row ${row}`))}).`,
      );
    }
    return table;
  } catch (error) {
    throw damaged('xlsx', error, file);
  }
}
