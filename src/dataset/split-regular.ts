import type { Line } from './grid.js';
import { beyond, LIMITS } from './limits.js';
import { lineEnds } from './wording.js';

/**
 * Splits text that keeps to RFC 4180, with any line ends, and gives undefined for anything else.
 * It jumps between delimiters, where csv-parse visits every byte, which matters for long records.
 * Tests hold it to the same results as csv-parse.
 */
export function splitRegular(text: string, delimiter: string, file: string): Line[] | undefined {
  const next = (char: string, from: number): number => {
    const found = text.indexOf(char, from);
    return found < 0 ? text.length : found;
  };
  const lines: Line[] = [];
  let [nextDelimiter, nextFeed, nextReturn, nextQuote] = [-1, -1, -1, -1];
  let at = 0;
  let number = 1;
  let cells = 0;
  while (at < text.length) {
    const line: Line = { number, values: [] };
    const start = at;
    do {
      if (text[at] === '"') {
        let close = next('"', at + 1);
        let escaped = false;
        for (; text[close + 1] === '"'; close = next('"', close + 2)) escaped = true;
        const after = text[close + 1] ?? '\n';
        if (close === text.length || (after !== delimiter && after !== '\n' && after !== '\r'))
          return undefined;
        const value = text.slice(at + 1, close);
        number += lineEnds(value);
        line.values.push(escaped ? value.replaceAll('""', '"') : value);
        at = close + 1;
      } else {
        if (nextDelimiter < at) nextDelimiter = next(delimiter, at);
        if (nextFeed < at) nextFeed = next('\n', at);
        if (nextReturn < at) nextReturn = next('\r', at);
        if (nextQuote < at) nextQuote = next('"', at);
        const end = Math.min(nextDelimiter, nextFeed, nextReturn);
        if (nextQuote < end) return undefined;
        line.values.push(text.slice(at, end));
        at = end;
      }
      if (++cells > LIMITS.cells) throw beyond('cells', file);
    } while (text[at++] === delimiter);
    if (at - start > LIMITS.rowCharacters) throw beyond('rowCharacters', `${file}, line ${line.number}`);
    if (text[at - 1] === '\r' && text[at] === '\n') at++;
    number++;
    if (line.values.some(Boolean) && lines.push(line) > 2 * LIMITS.rows) throw beyond('rows', file);
  }
  return lines;
}
