// An engine's own \p{…}, toLowerCase and normalize follow its version of Unicode. These follow 17.0 on every engine.
import { CASE_IGNORABLE, CASED, LATE_LOWER_CASE } from './case-tables.js';
import { LATE_COMPOSITES, LATE_MARKS, LATE_VARIANTS, SETTLED } from './form-tables.js';

/** Tables of ranges as the inside of a character class, for a pattern with the `u` flag. */
export function toClass(...tables: string[]): string {
  return tables.join(' ').replace(/\s*([0-9a-f]+)/g, '\\u{$1}');
}

const toText = (hex: string): string =>
  String.fromCodePoint(...hex.split('+').map((digits) => Number.parseInt(digits, 16)));

function toMap(table: string): Map<string, string> {
  const entries = table.trim().split(/\s+/);
  return new Map(entries.map((entry) => entry.split(':').map(toText) as [string, string]));
}

const NOT_ASCII = /[^\0-\x7f]/;
const UNSETTLED = new RegExp(`[^${toClass(SETTLED)}]`, 'u');
const AROUND_UNSETTLED = new RegExp(`(${UNSETTLED.source})`, 'u');
const isSettled = (text: string): boolean => !NOT_ASCII.test(text) || !UNSETTLED.test(text);

/** Leaves what is settled to the engine, and looks the rest up. */
function convert(text: string, byEngine: (settled: string) => string, late?: Map<string, string>): string {
  return text
    .split(AROUND_UNSETTLED)
    .map((piece, index) => (index % 2 === 0 ? byEngine(piece) : (late?.get(piece) ?? piece)))
    .join('');
}

const LOWER_CASE = toMap(LATE_LOWER_CASE);
const [LETTER, SKIPPED] = [`[${toClass(CASED)}]`, `[${toClass(CASE_IGNORABLE)}]*`];
const FINAL_SIGMA = new RegExp(`Σ(?<=${LETTER}${SKIPPED}Σ)(?!${SKIPPED}${LETTER})`, 'gu');

export function lowerCase(text: string): string {
  // A sigma's lower case hangs on properties of its neighbours, which Unicode does change.
  const plain = text.includes('Σ') ? text.replace(FINAL_SIGMA, 'ς').replaceAll('Σ', 'σ') : text;
  return isSettled(plain) ? plain.toLowerCase() : convert(plain, (piece) => piece.toLowerCase(), LOWER_CASE);
}

const PARTS = toMap(LATE_COMPOSITES);
const DECOMPOSED = { NFD: PARTS, NFKD: new Map([...PARTS, ...toMap(LATE_VARIANTS)]) };

/** Each character as its parts. Marks may be left out of their canonical order. */
export function decompose(text: string, form: 'NFD' | 'NFKD'): string {
  return convert(text, (piece) => piece.normalize(form), DECOMPOSED[form]);
}

const COMPOSITES = new Map([...PARTS].map(([composite, parts]) => [parts, composite]));
const COMPOSABLE = new RegExp([...COMPOSITES.keys()].sort((a, b) => b.length - a.length).join('|'), 'gu');
const STAND_INS = toMap(LATE_MARKS);
const STANDING_IN = new Set(STAND_INS.values());

/** Normal form C. */
export function compose(text: string): string {
  if (isSettled(text)) return text.normalize('NFC');
  // The engine sorts stand-ins for the marks that it may not know. Marks of one class keep their order.
  const originals = new Map([...STANDING_IN].map((mark): [string, string[]] => [mark, []]));
  const masked = Array.from(text, (char) => {
    const standIn = STAND_INS.get(char) ?? char;
    originals.get(standIn)?.push(char);
    return standIn;
  });
  for (const marks of originals.values()) marks.reverse();
  const sorted = convert(masked.join(''), (piece) => piece.normalize('NFC'), PARTS);
  return Array.from(sorted, (char) => originals.get(char)?.pop() ?? char)
    .join('')
    .replace(COMPOSABLE, (parts) => COMPOSITES.get(parts) ?? parts);
}
