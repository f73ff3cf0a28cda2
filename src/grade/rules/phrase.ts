import type { Stretch } from './patterns.js';
import type { Asked } from './question.js';
import type { Reading } from './reading.js';
import { ARTICLES, keySet, type Word } from './words.js';

/** A place where an answer says a text reference. */
export interface Hit extends Stretch {
  how: 'whole' | 'name' | 'most';
}

const MOST_HITS = 200;
const LONGEST_PHRASE = 40;
/** "West Virginia" is not Virginia. */
const QUALIFIES = keySet('new north south east west great non anti vice');
const TITLES = keySet(
  'mr mrs ms dr sir dame prof professor president king queen lord lady justice judge general captain jr sr mbe obe prime minister senator pope',
);
const LEGAL_FORMS = keySet('inc corp co ltd llc plc gmbh ag sa llp');

function significant(words: Word[]): Word[] {
  let first = 0;
  while (first < words.length - 1 && words[first]?.slight && !words[first]?.capital) first += 1;
  const kept = words
    .slice(first)
    .filter((word, index) => !ARTICLES.has(word.plain) || (word.plain === 'a' && index > 0 && word.capital));
  if (kept.length > 1 && LEGAL_FORMS.has(kept.at(-1)?.key ?? '')) kept.pop();
  return kept.length > 0 ? kept : words;
}

const isDigit = (char: string | undefined): boolean => char !== undefined && char >= '0' && char <= '9';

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

function standsAlone(answer: Reading, first: number, end: number, joined: string): boolean {
  const { words, folded } = answer;
  const [before, start, last] = [words[first - 1], words[first], words[end - 1]];
  if (!start || !last) return false;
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
    wanted.length === 1 && wanted[0]?.capital && (wanted[0].slight || joined === 'us') && words.length > 1;
  const hits: Hit[] = [];
  for (let first = 0; first < words.length && hits.length < MOST_HITS; first += 1) {
    const word = words[first] as Word;
    if (word.key !== wanted[0]?.key && word.plain[0] !== joined[0]) continue;
    if (needsCapital && (!word.capital || (first === 0 && answer.folded[word.end] === ' '))) continue;
    const end = phraseEnd(wanted, joined, words, first);
    if (end > 0 && standsAlone(answer, first, end, joined))
      hits.push({ start: word.start, end: words[end - 1]?.end ?? word.end, how: 'whole' });
  }
  return hits;
}

/** The same given name, its initial, or a short form such as Chris for Christopher. */
function sameGivenName(one: string, other: string): boolean {
  const [short, long] = one.length < other.length ? [one, other] : [other, one];
  return (
    long.startsWith(short) ||
    (short.length >= 4 && short.length + 2 <= long.length && long.startsWith(short.slice(0, 3)))
  );
}

/** A person's name, with middle names and titles added or left out. */
function nameHits(answer: Reading, wanted: Word[], asked: Asked): Hit[] {
  const name = wanted.filter((word) => !TITLES.has(word.key));
  const surname = name.at(-1);
  if (
    !surname ||
    name.length > 5 ||
    !name.every((word) => word.capital || word.slight) ||
    asked.keys.has(surname.key)
  )
    return [];
  if (name.some((word) => word.key === 'and' || word.key === 'of' || isDigit(word.key[0]))) return [];
  const given = name.slice(0, -1).map((word) => word.plain);
  const { words, folded } = answer;
  const hits: Hit[] = [];
  words.forEach((word, index) => {
    if (word.key !== surname.key || hits.length >= MOST_HITS) return;
    const run: Word[] = [];
    for (let at = index - 1; at >= 0 && run.length < 4; at -= 1) {
      const [earlier, later] = [words[at] as Word, words[at + 1] as Word];
      const between = folded.slice(earlier.end, later.start);
      const joined = /^["']? ?["'-]?$/.test(between) || (between === '. ' && earlier.plain.length === 1);
      if (
        !earlier.capital ||
        !joined ||
        TITLES.has(earlier.key) ||
        (earlier.slight && earlier.plain.length > 1)
      )
        break;
      run.unshift(earlier);
    }
    const next = words[index + 1];
    const continues = next?.capital && folded.slice(word.end, next.start) === ' ' && !TITLES.has(next.key);
    const initials =
      run.length === 1 && folded[(run[0]?.end ?? 0) - 1] === '.' ? run[0]?.plain[0] : undefined;
    const agrees = run.some((part) =>
      given.some(
        (other) =>
          sameGivenName(initials ?? part.plain, other) || (other.length === 2 && other[0] === part.plain[0]),
      ),
    );
    const alone =
      run.length === 0 &&
      asked.wantsPerson &&
      word.capital &&
      !words.some((other) => other.plain === given[0]);
    if (!continues && (agrees || alone))
      hits.push({ start: run[0]?.start ?? word.start, end: word.end, how: 'name' });
  });
  return hits;
}

/** The same word in another form, such as "Zoroastrian" and "Zoroastrianism". Never "Austria" and "Australia". */
function akin(one: string, other: string): boolean {
  if (one === other) return true;
  const [short, long] = one.length < other.length ? [one, other] : [other, one];
  if (short.length < 6 || isDigit(short[0]) || short[0] !== long[0]) return false;
  let shared = 0;
  while (shared < short.length && short[shared] === long[shared]) shared += 1;
  return shared >= 6 && ENDING.test(short.slice(shared)) && ENDING.test(long.slice(shared));
}
const ENDING =
  /^(?:|[aeyn]|i?an|ism|ist|ic|al|ical|i?on|ation|ity|ly|er|or|ment|um|us|ia|ish|iv|ous|it|at|enc|ent|anc|ant|t|c)$/;

/** Most of the reference's own words within one sentence, and no other name in the place of those missing. */
function mostHits(answer: Reading, wanted: Word[], asked: Asked): Hit[] {
  const content = wanted.filter((word) => !word.slight);
  const fresh = content.filter((word) => !asked.keys.has(word.key));
  const own = (fresh.length > 0 ? fresh : content).slice(0, LONGEST_PHRASE);
  if (own.length === 0) return [];
  const places = new Map<Word, number>();
  const { words } = answer;
  const seen = new Set<string>();
  words.forEach((word, index) => {
    if (seen.has(word.key)) return;
    seen.add(word.key);
    for (const part of own) if (!places.has(part) && akin(part.key, word.key)) places.set(part, index);
  });
  const missing = own.filter((word) => !places.has(word));
  if (places.size === 0 || missing.some((word) => /\d/.test(word.key))) return [];
  if (places.size / own.length < SHARE) return [];
  for (const [part, index] of places) {
    const position = wanted.indexOf(part);
    for (const step of [-1, 1]) {
      const [absent, instead] = [wanted[position + step], words[index + step]];
      if (
        !absent ||
        !instead ||
        absent.slight ||
        instead.slight ||
        akin(absent.key, instead.key) ||
        seen.has(absent.key)
      )
        continue;
      if (absent.capital && instead.capital) return [];
    }
    if (
      !standsAlone(answer, index, index + 1, part.plain) &&
      !wanted.some((word) => word.key === words[index - 1]?.key)
    )
      return [];
  }
  const first = words[Math.min(...places.values())] as Word;
  return [{ start: first.start, end: first.end, how: 'most' }];
}
const SHARE = 0.6;

/** Where an answer says the reference, by the closest rule that finds it anywhere. */
export function findPhrase(answer: Reading, reference: Reading, asked: Asked): Hit[] {
  const wanted = significant(reference.words);
  if (wanted.length === 0) {
    const at = answer.folded.replace(/[.!]$/, '').endsWith(` ${reference.folded}`)
      ? answer.folded.lastIndexOf(reference.folded)
      : -1;
    return at < 0 ? [] : [{ start: at, end: at + reference.folded.length, how: 'whole' }];
  }
  const whole = wanted.length <= LONGEST_PHRASE ? wholeHits(answer, wanted) : [];
  if (whole.length > 0) return whole;
  const named = nameHits(answer, wanted, asked);
  return named.length > 0 ? named : mostHits(answer, wanted, asked);
}

/** Where a text has the whole of a phrase, word for word. */
export function findWhole(text: Reading, phrase: Reading): Hit[] {
  const wanted = significant(phrase.words);
  return wanted.length > 0 && wanted.length <= LONGEST_PHRASE ? wholeHits(text, wanted) : [];
}
