import type { Line } from './grid.js';
import { beyond, LIMITS, textMeter } from './limits.js';
import type { Stored } from './table.js';
import type { Shown } from './xlsx-number.js';
import { type Attributes, walkXml } from './xml.js';

export interface Book {
  strings: string[];
  show(value: number, style: number): Shown;
  /** The program that wrote it left formulas for a spreadsheet to work out. */
  uncalculated: boolean;
}

/** A workbook writes a control character, such as a carriage return, as `_x000D_`. */
function unescapeText(text: string): string {
  return text.replace(/_x([\dA-Fa-f]{4})_/g, (_, hex: string) =>
    String.fromCharCode(Number.parseInt(hex, 16)),
  );
}

export function sharedStrings(xml: string): string[] {
  const strings: string[] = [];
  let [text, inText, inPhonetic] = ['', false, false];
  const turn = (tag: string, on: boolean): void => {
    if (tag === 't') inText = on;
    else if (tag === 'rPh') inPhonetic = on;
  };
  walkXml(xml, {
    open: (tag) => turn(tag, true),
    text(part) {
      if (inText && !inPhonetic) text += part;
    },
    close(tag) {
      turn(tag, false);
      if (tag !== 'si') return;
      strings.push(unescapeText(text));
      text = '';
    },
  });
  return strings;
}

/** "C7" is column 2. */
function parseColumn(address: string): number {
  let column = 0;
  for (let at = 0; address.charCodeAt(at) >= 65; at++) column = column * 26 + (address.charCodeAt(at) & 31);
  return column - 1;
}

function cellText(cell: Attributes, raw: string, book: Book): [string, Stored?] {
  if (raw === '') return [''];
  if (cell.t === 's') return [book.strings[Number(raw)] ?? ''];
  if (cell.t === 'b') return [raw === '1' || raw === 'true' ? 'TRUE' : 'FALSE'];
  if (cell.t === 'd') return [raw.replace(/T00:00:00(?:\.0+)?Z?$/, '')];
  if ((cell.t ?? 'n') !== 'n' || !Number.isFinite(Number(raw))) return [unescapeText(raw)];
  if (/^-?\d{16,}$/.test(raw)) return [raw, 'number'];
  return book.show(Number(raw), Number(cell.s ?? 0));
}

/** A value merged down several rows, such as one record for three questions, belongs to each of them. */
function fillMerged(lines: Line[], ranges: string[], file: string): void {
  const indexOf = new Map(lines.map((line, index) => [line.number, index]));
  let filled = 0;
  for (const range of ranges) {
    const [top = 0, bottom = 0] = (range.match(/\d+/g) ?? []).map(Number);
    const column = parseColumn(range);
    const start = indexOf.get(top) ?? lines.length;
    const source = lines[start];
    for (let index = start + 1; source?.values[column]; index++) {
      const line = lines[index];
      if (line === undefined || line.number > bottom) break;
      if (++filled > LIMITS.cells) throw beyond('cells', file);
      line.values[column] = source.values[column];
      if (source.stored?.[column])
        line.stored = Object.assign(line.stored ?? [], { [column]: source.stored[column] });
    }
  }
}

/** The rows of one sheet that hold anything, as the sheet shows them, and those of them that are hidden. */
export function readSheet(xml: string, book: Book, file: string): { lines: Line[]; hidden: number[] } {
  const lines: Line[] = [];
  const hidden: number[] = [];
  const merged: string[] = [];
  // Libraries that cannot calculate write 0 for every result.
  const zeros: [Line, number][] = [];
  let someResult = false;
  let line: Line = { number: 0, values: [] };
  let cell: Attributes = {};
  let [column, cells, raw] = [-1, 0, ''];
  let [isHidden, isFormula, inValue, inPhonetic] = [false, false, false, false];

  const put = (target: Line, at: number, text: string, stored?: Stored): void => {
    if (at >= LIMITS.columns) throw beyond('columns', `${file}, row ${target.number}`);
    for (; target.values.length <= at; cells++) target.values.push('');
    if (cells > LIMITS.cells) throw beyond('cells', file);
    target.values[at] = text;
    if (stored === undefined) return;
    target.stored ??= [];
    target.stored[at] = stored;
  };
  const endCell = (): void => {
    if (isFormula && raw === '' && cell.t !== 'str') put(line, column, '', 'formula');
    else if (raw !== '') put(line, column, ...cellText(cell, raw, book));
    if (isFormula && raw === '0') zeros.push([line, column]);
    else if (isFormula && raw !== '') someResult = true;
  };

  walkXml(xml, {
    open(tag, attributes) {
      if (tag === 'c') {
        cell = attributes();
        column = cell.r === undefined ? column + 1 : parseColumn(cell.r);
        raw = '';
        isFormula = false;
      } else if (tag === 'v' || tag === 't') inValue = true;
      else if (tag === 'f') isFormula = true;
      else if (tag === 'rPh') inPhonetic = true;
      else if (tag === 'mergeCell') merged.push(attributes().ref ?? '');
      else if (tag === 'row') {
        const row = attributes();
        line = { number: Number(row.r ?? line.number + 1), values: [] };
        isHidden = row.hidden === '1' || row.hidden === 'true';
        column = -1;
      }
    },
    text(part) {
      if (inValue && !inPhonetic) raw += part;
    },
    close(tag) {
      if (tag === 'v' || tag === 't') inValue = false;
      else if (tag === 'rPh') inPhonetic = false;
      else if (tag === 'c') endCell();
      else if (tag === 'row' && line.values.length > 0) {
        if (lines.push(line) > 2 * LIMITS.rows) throw beyond('rows', file);
        if (isHidden) hidden.push(line.number);
      }
    },
  });
  if (book.uncalculated && !someResult) for (const [target, at] of zeros) put(target, at, '', 'formula');
  fillMerged(lines, merged, file);
  const measure = textMeter(file);
  for (const { number, values } of lines) {
    measure(
      values.reduce((total, value) => total + value.length, 0),
      `row ${number}`,
    );
  }
  return { lines, hidden };
}
