import { parseJson } from '../../digest/json.js';
import { LETTERS } from '../../schema/choices.js';
import { cellToText } from '../cell-text.js';
import { findColumn } from '../columns.js';
import { printedList, printedRecord } from '../printed-lists.js';
import { type Cell, type Cells, isCells } from '../table.js';

/** One row's options, and the names that the row itself gives them. */
export interface Options {
  texts: string[];
  labels?: string[];
}

const TEXT_KEYS = ['text', 'texts', 'content', 'value', 'option', 'choice', 'answer'];
const LABEL_KEYS = ['label', 'labels', 'key', 'letter', 'id'];
const LABEL = /^(?:[a-z]|\d{1,2})$/i;
const NUMBERS = /^\[\s*(?:-?[\d.]+(?:e[+-]?\d+)?(?:\s*,\s*|\s+|(?=\])))+\]$/i;

function pick(cells: Cells, keys: string[]): Cell | undefined {
  const key = findColumn(Object.keys(cells), keys);
  return key === undefined ? undefined : cells[key];
}

/** Lettered options go in the order of their letters, so that each keeps its own. */
function pairUp(texts: Cell[], names: Cell[]): Options | undefined {
  if (texts.some((text) => typeof text === 'object' && text !== null)) return undefined;
  const pairs = texts.map((text, index) => ({ text: cellToText(text), label: cellToText(names[index]) }));
  const labels = new Set(pairs.map(({ label }) => label));
  if (labels.has('') || labels.size < pairs.length) return { texts: pairs.map(({ text }) => text) };
  if ([...labels].every((label) => /^[a-z]$/i.test(label)))
    pairs.sort((a, b) => (a.label < b.label ? -1 : 1));
  return { texts: pairs.map(({ text }) => text), labels: pairs.map(({ label }) => label) };
}

function readStructure(cell: Cell | undefined): Options | undefined {
  if (Array.isArray(cell)) {
    if (!cell.some(isCells)) return pairUp(cell, []);
    const items = cell.filter(isCells);
    const texts = items.map((item) => pick(item, TEXT_KEYS) ?? {});
    const labels = items.map((item) => pick(item, LABEL_KEYS) ?? null);
    return items.length === cell.length ? pairUp(texts, labels) : undefined;
  }
  if (!isCells(cell)) return undefined;
  const [texts, labels] = [pick(cell, TEXT_KEYS), pick(cell, LABEL_KEYS)];
  if (Array.isArray(texts)) return pairUp(texts, Array.isArray(labels) ? labels : []);
  const keys = Object.keys(cell);
  return keys.every((key) => LABEL.test(key)) ? pairUp(Object.values(cell), keys) : undefined;
}

const markLetter = (index: number): string => `\\(?${LETTERS[index]}(?: ?\\)|[.:](?=\\s))\\s*`;
const LEADING = [...LETTERS].map((_, index) => new RegExp(`^${markLetter(index)}`, 'i'));
const BETWEEN = [...LETTERS].map((_, index) => new RegExp(`\\s${markLetter(index)}`, 'i'));

/** `A) Cod B) Owl`, on one line or several. */
function splitLettered(text: string): Options | undefined {
  const opening = LEADING[0]?.exec(text);
  if (!opening) return undefined;
  const texts: string[] = [];
  let rest = text.slice(opening[0].length);
  for (const pattern of BETWEEN.slice(1)) {
    const next = pattern.exec(rest);
    if (!next) break;
    texts.push(
      rest
        .slice(0, next.index)
        .trim()
        .replace(/[,;|]$/, '')
        .trim(),
    );
    rest = rest.slice(next.index + next[0].length);
  }
  return texts.length > 0 ? { texts: [...texts, rest] } : undefined;
}

/** The options in one cell: a list, ARC's labels and texts, or `{A: …}`, as they are or as Python prints them. */
export function readOptions(cell: Cell | undefined): Options | undefined {
  if (cell === undefined || cell === null) return { texts: [] };
  if (typeof cell !== 'string') return readStructure(cell);
  const text = cellToText(cell);
  if (text === '') return { texts: [] };
  if (NUMBERS.test(text))
    return {
      texts: text
        .slice(1, -1)
        .trim()
        .split(/[\s,]+/)
        .filter(Boolean),
    };
  if (!/^[[{]/.test(text)) return splitLettered(text);
  return readStructure((parseJson(text) as Cell | undefined) ?? printedList(text) ?? printedRecord(text));
}

/** The texts without the letters that they begin with, or undefined unless each has its own. */
export function dropLetters(texts: string[]): string[] | undefined {
  const bare = texts.map((text, index) => text.replace(LEADING[index] ?? /^/, ''));
  return bare.every((text, index) => text !== texts[index] && text !== '') ? bare : undefined;
}
