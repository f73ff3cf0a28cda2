import type { Stretch } from '../text/patterns.js';
import type { Reading } from '../text/reading.js';
import { ARTICLES, keySet, type Word } from '../text/words.js';

/** A place where an answer says a text reference. */
export interface Hit extends Stretch {
  how: 'whole' | 'name' | 'most';
}

export const MOST_HITS = 200;
export const LONGEST_PHRASE = 40;
/** "West Virginia" is not Virginia. */
const QUALIFIES = keySet('new north south east west great non anti vice');
export const NEGATIONS = keySet('not no never non without');
const LEGAL_FORMS = keySet('inc corp co ltd llc plc gmbh ag sa llp');

export function significant(words: Word[]): Word[] {
  let first = 0;
  while (
    first < words.length - 1 &&
    words[first]?.slight &&
    !words[first]?.capital &&
    !NEGATIONS.has(words[first]?.key ?? '')
  )
    first += 1;
  const kept = words
    .slice(first)
    .filter((word, index) => !ARTICLES.has(word.plain) || (word.plain === 'a' && index > 0 && word.capital));
  if (kept.length > 1 && LEGAL_FORMS.has(kept.at(-1)?.key ?? '')) kept.pop();
  return kept.length > 0 ? kept : words;
}

export const isDigit = (char: string | undefined): boolean =>
  char !== undefined && char >= '0' && char <= '9';

/** The index after the phrase, where it starts at `from`. Spaces and hyphens may fall differently. */
function phraseEnd(wanted: Word[], joined: string, words: Word[], from: number): number {
  let at = from;
  const wordByWord = wanted.every((word, index) => {
    while (
      index > 0 &&
      words[at]?.key !== word.key &&
      ARTICLES.has(words[at]?.plain ?? '') &&
      at < from + LONGEST_PHRASE * 2
    )
      at += 1;
    return words[at++]?.key === word.key;
  });
  if (wordByWord) return at;
  let length = 0;
  for (at = from; length < joined.length; at += 1) {
    const part = words[at]?.plain;
    if (!part || !joined.startsWith(part, length) || (isDigit(part[0]) && isDigit(joined[length - 1])))
      return -1;
    length += part.length;
  }
  return joined.length > 3 || words[from]?.capital ? at : -1;
}

export function standsAlone(answer: Reading, first: number, end: number, joined: string): boolean {
  const { words, folded, text } = answer;
  const [before, start, last] = [words[first - 1], words[first], words[end - 1]];
  if (!start || !last) return false;
  if (/^-(?:free|less|like)\b/.test(folded.slice(last.end, last.end + 6))) return false;
  // "Guinea-Bissau" is not Guinea, though an "Oslo-based" firm is in Oslo.
  if (words.length <= end - first + 2 && /^-[A-Z][a-z]/.test(text.slice(last.end, last.end + 3)))
    return false;
  if (/\d/.test(joined) && /^-[a-z0-9]{1,2}\b|^-\d/.test(folded.slice(last.end, last.end + 4))) return false;
  return !(
    before &&
    before.end + 1 === start.start &&
    QUALIFIES.has(before.key) &&
    (before.capital ? start.capital : folded[before.end] === '-')
  );
}

function wholeHits(answer: Reading, wanted: Word[]): Hit[] {
  const { words } = answer;
  const joined = wanted
    .map(
      (word, index) =>
        (isDigit(word.plain[0]) && isDigit(wanted[index - 1]?.plain.at(-1)) ? ' ' : '') + word.plain,
    )
    .join('');
  // "A" and "US" are told from "a" and "us" by their capitals.
  const needsCapital =
    wanted.length === 1 &&
    wanted[0]?.capital &&
    (wanted[0].slight || wanted[0].key === 'us') &&
    words.length > 1;
  const hits: Hit[] = [];
  for (let first = 0; first < words.length && hits.length < MOST_HITS; first += 1) {
    const word = words[first] as Word;
    if (word.key !== wanted[0]?.key && word.plain[0] !== joined[0]) continue;
    if (needsCapital && (!word.capital || (first === 0 && word.slight && answer.folded[word.end] === ' ')))
      continue;
    const end = phraseEnd(wanted, joined, words, first);
    if (end > 0 && standsAlone(answer, first, end, joined))
      hits.push({ start: word.start, end: words[end - 1]?.end ?? word.end, how: 'whole' });
  }
  return hits;
}

/** Where a text has the whole of a phrase, word for word. */
export function findWhole(text: Reading, phrase: Reading): Hit[] {
  const wanted = significant(phrase.words);
  return wanted.length > 0 && wanted.length <= LONGEST_PHRASE ? wholeHits(text, wanted) : [];
}
