import { describeError, TercetError } from '../schema/error.js';
import { beyond, LIMITS } from './limits.js';
import type { Cell } from './table.js';
import { lineEnds } from './wording.js';

/** One top-level value of a file. */
export interface JsonValue {
  line: number;
  value: Cell;
  /** The same value, with text for each number that JavaScript would write another way. */
  written: Cell;
  length: number;
}

interface Patch {
  from: number;
  to: number;
  value: string;
  written: string;
}

type Refuse = (limit: keyof typeof LIMITS, at: number) => Error;

const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
// Python writes these for missing and overflowing numbers.
const NOT_A_NUMBER = /NaN|-?Infinity/y;
const COMMENT = /(?:\/\/|#)[^\r\n]*|\/\*[\s\S]*?(?:\*\/|$)/y;
const BETWEEN_VALUES = /[\s,]+|(?:\/\/|#)[^\r\n]*|\/\*[\s\S]*?\*\//y;

function matchAt(pattern: RegExp, text: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0];
}

function stringEnd(text: string, open: number): number {
  for (let at = text.indexOf('"', open + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let before = at - 1;
    while (text.charCodeAt(before) === 92) before--;
    if ((at - before) % 2 === 1) return at;
  }
  return text.length;
}

/** What JSON.parse must be given in place of the token here, and the token's end. */
function readToken(text: string, from: number, patches: Patch[]): number {
  const number = matchAt(NUMBER, text, from);
  const token = number ?? matchAt(NOT_A_NUMBER, text, from) ?? matchAt(COMMENT, text, from);
  if (token === undefined) return from + 1;
  const to = from + token.length;
  if (number === undefined) {
    const value = /^[/#]/.test(token)
      ? token.replace(/[^\r\n]/g, ' ')
      : token === 'NaN'
        ? 'null'
        : `"${token}"`;
    patches.push({ from, to, value, written: value });
  } else if (String(Number(number)) !== number) {
    const losesDigits = /^-?\d{16,}$/.test(number) || !Number.isFinite(Number(number));
    patches.push({ from, to, value: losesDigits ? `"${number}"` : number, written: `"${number}"` });
  }
  return to;
}

/** Finds where the value at `start` ends, without building it, so that limits apply before parsing. */
function scan(text: string, start: number, patches: Patch[], refuse: Refuse): number {
  let depth = 0;
  let comma = -1;
  let commas = 0;
  for (let at = start; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code <= 32 || code === 58) continue;
    if (code === 34) {
      const end = stringEnd(text, at);
      // An escape takes up to six characters.
      if (end - at > 6 * LIMITS.rowCharacters) throw refuse('rowCharacters', at);
      at = end;
    } else if (code === 44) {
      if (++commas > LIMITS.cells) throw refuse('cells', at);
    } else if (code === 123 || code === 91) {
      if (++depth > LIMITS.nesting) throw refuse('nesting', at);
    } else if (code === 125 || code === 93) {
      if (comma >= 0) patches.push({ from: comma, to: comma + 1, value: ' ', written: ' ' });
      depth--;
    } else if (code < 97) at = readToken(text, at, patches) - 1;
    if (code === 47 || code === 35) continue;
    comma = code === 44 ? at : -1;
    if (depth <= 0) return at + 1;
  }
  return text.length;
}

function patched(
  text: string,
  start: number,
  end: number,
  patches: Patch[],
  as: 'value' | 'written',
): string {
  let result = '';
  let at = start;
  for (const patch of patches) {
    result += text.slice(at, patch.from) + patch[as];
    at = patch.to;
  }
  return result + text.slice(at, end);
}

function invalid(source: string, line: number, error: unknown, file: string): TercetError {
  // In JSON Lines a broken row runs on into the next, so the fault is where the row starts.
  const isLines = /^\{[ \t]*"[^\r\n]*[\r\n]+\{/.test(source);
  const message = describeError(error);
  const position = /at position (\d+)/.exec(message)?.[1];
  const excerpt = /, \.{0,3}"([\s\S]+)"\.{0,3} is not valid JSON$/.exec(message)?.[1];
  let offset = source.trimEnd().length;
  if (position !== undefined) offset = Math.min(offset, Number(position));
  else if (excerpt !== undefined) offset = Math.max(0, source.indexOf(excerpt)) + (excerpt.length >> 1);
  const reason = message.replace(/(?: in JSON)? at position[\s\S]*|, \.{0,3}"[\s\S]* is not valid JSON$/, '');
  return new TercetError({
    code: 'invalid-json',
    what: `This is not valid JSON: ${reason}.`,
    where: `${file}, line ${isLines ? line : line + lineEnds(source.slice(0, offset))}`,
    fix: /^[[{\s]+'/.test(source)
      ? 'This looks like printed Python. Write the file with `json.dumps`.'
      : 'Mend the line, or export the file again if it was cut short.',
  });
}

/** Reads one JSON value, or many in a row. Comments, a last comma and Python's NaN are allowed. */
export function jsonValues(text: string, file: string): JsonValue[] {
  const values: JsonValue[] = [];
  let line = 1;
  let counted = 0;
  const refuse: Refuse = (limit, at) => beyond(limit, `${file}, line ${lineEnds(text.slice(0, at)) + 1}`);
  for (let start = 0; start < text.length; ) {
    const gap = text[start] === '{' ? undefined : matchAt(BETWEEN_VALUES, text, start);
    if (gap !== undefined) {
      start += gap.length;
      continue;
    }
    line += lineEnds(text.slice(counted, start));
    counted = start;
    const patches: Patch[] = [];
    const end = scan(text, start, patches, refuse);
    patches.sort((a, b) => a.from - b.from);
    const source = patched(text, start, end, patches, 'value');
    try {
      const value: Cell = JSON.parse(source);
      const differs = patches.some((patch) => patch.value !== patch.written);
      const written: Cell = differs ? JSON.parse(patched(text, start, end, patches, 'written')) : value;
      values.push({ line, value, written, length: end - start });
    } catch (error) {
      throw invalid(source, line, error, file);
    }
    if (values.length > LIMITS.rows) throw beyond('rows', file);
    start = end;
  }
  return values;
}
