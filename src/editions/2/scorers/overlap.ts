import { DIGITS, LETTERS, MARKS, OTHER_NUMBERS } from '../../1/portable/letter-tables.js';
import { compose, lowerCase, toClass } from '../../1/portable/unicode.js';

const WORD = toClass(LETTERS, DIGITS, OTHER_NUMBERS);
const ASCII_PUNCTUATION = /[!-/:-@[-`{-~]/g;
const ARTICLES = new RegExp(`(?<![${WORD}])(?:a|an|the)(?![${WORD}])`, 'gu');
// Han, kana, Thai, Lao, Myanmar and Khmer put no space between words, so each character is a token.
const UNSPACED = toClass('e00-eff 1000-109f 1780-17ff 3040-30ff 3400-9fff f900-faff 20000-323af');
const TOKEN = new RegExp(`(?=[${WORD}])[${UNSPACED}]|(?:(?![${UNSPACED}])[${WORD}${toClass(MARKS)}])+`, 'gu');

function computeF1(shared: number, given: number, wanted: number): number {
  return shared === 0 ? 0 : (2 * shared) / (given + wanted);
}

function toSquadTokens(text: string): string[] {
  return lowerCase(text).replace(ASCII_PUNCTUATION, '').replace(ARTICLES, ' ').match(/\S+/g) ?? [];
}

/** As SQuAD 2.0 evaluates (Rajpurkar, Jia and Liang, 2018). Two texts with no token left agree. */
export function tokenF1(response: string, reference: string): number {
  const [given, wanted] = [toSquadTokens(response), toSquadTokens(reference)];
  if (given.length + wanted.length === 0) return 1;
  const left = new Map<string, number>();
  for (const token of wanted) left.set(token, (left.get(token) ?? 0) + 1);
  let shared = 0;
  for (const token of given) {
    const count = left.get(token);
    if (!count) continue;
    left.set(token, count - 1);
    shared++;
  }
  return computeF1(shared, given.length, wanted.length);
}

/** The longest common subsequence, a whole row of the table at a time (Crochemore and others, 2001). */
function countInOrder(given: string[], wanted: string[]): number {
  const places = new Map<string, bigint>();
  for (const [at, token] of wanted.entries())
    places.set(token, (places.get(token) ?? 0n) | (1n << BigInt(at)));
  const all = (1n << BigInt(wanted.length)) - 1n;
  let row = all;
  for (const token of given) {
    const matched = row & (places.get(token) ?? 0n);
    row = ((row + matched) | (row - matched)) & all;
  }
  return wanted.length - row.toString(2).replaceAll('0', '').length;
}

const toRougeTokens = (text: string): string[] => compose(lowerCase(text)).match(TOKEN) ?? [];

/** ROUGE-L's F1 (Lin, 2004), with no stemming. Unlike the usual packages, it keeps letters outside ASCII. */
export function rougeL(response: string, reference: string): number {
  const [given, wanted] = [toRougeTokens(response), toRougeTokens(reference)];
  return computeF1(countInOrder(given, wanted), given.length, wanted.length);
}
