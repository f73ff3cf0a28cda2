import { parseJson } from '../digest/json.js';
import type { Cell } from './table.js';

const STRING = /'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"/gs;
const ESCAPES: Record<string, string> = {
  n: '\n',
  r: '\r',
  t: '\t',
  '\\': '\\',
  "'": "'",
  '"': '"',
  '/': '/',
};

function unquote(literal: string): string {
  return literal
    .slice(1, -1)
    .replace(/\\(?:x([\da-f]{2})|u([\da-f]{4})|(.))/gis, (whole, byte?: string, unit?: string, char = '') => {
      const hex = byte ?? unit;
      return hex ? String.fromCharCode(Number.parseInt(hex, 16)) : (ESCAPES[char] ?? whole);
    });
}

/**
 * A list of strings as JSON, Python or NumPy prints it, which is how pandas puts one in a CSV cell.
 * SQuAD's `{'text': [...], 'answer_start': [...]}` keeps its shape. Anything else gives undefined.
 */
export function printedList(text: string, longest = 100_000): Cell | undefined {
  if ((text[0] !== '[' && text[0] !== '{') || text.length > longest) return undefined;
  const strings: string[] = [];
  const shape = text
    .replace(STRING, (literal) => `<${strings.push(unquote(literal)) - 1}>`)
    .replace(/\s+/g, '');
  const inside = (list: string): string[] =>
    (list.match(/\d+/g) ?? []).map((index) => strings[Number(index)] ?? '');
  if (/^\[(?:<\d+>,?)*\]$/.test(shape)) return inside(shape);
  if (text[0] !== '{' || !strings.includes('answer_start')) return undefined;
  for (const [, key, list = ''] of shape.matchAll(/<(\d+)>:(?:array\()?\[((?:<\d+>,?)*)\]/g)) {
    if (strings[Number(key)] === 'text') return { text: inside(list), answer_start: [] };
  }
  return undefined;
}

/** A dictionary of strings or of lists of them, or a list of such, as Python and NumPy print them. */
export function printedRecord(text: string, longest = 100_000): Cell | undefined {
  if (text.length > longest) return undefined;
  const strings: string[] = [];
  const json = text
    .replace(STRING, (literal) => `<${strings.push(unquote(literal)) - 1}>`)
    .replace(/\s+|array\(|,\s*dtype=[^)]*\)|\)/g, '')
    .replace(/(?<=[>}])(?=[<{])/g, ',')
    .replaceAll('None', 'null')
    .replace(/<(\d+)>/g, (_, index: string) => JSON.stringify(strings[Number(index)] ?? ''));
  return parseJson(json) as Cell | undefined;
}
