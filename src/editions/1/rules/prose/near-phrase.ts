import { MEASURES } from '../figures/units.js';
import type { QuestionReading } from '../question/question.js';
import { textBefore } from '../text/patterns.js';
import type { Reading } from '../text/reading.js';
import { keySet, type Word } from '../text/words.js';
import {
  findWhole,
  type Hit,
  isDigit,
  LONGEST_PHRASE,
  MOST_HITS,
  NEGATIONS,
  significant,
  standsAlone,
} from './phrase.js';

const TITLES = keySet(
  `mr mrs ms dr sir dame prof professor president king queen lord lady justice judge general captain jr sr
   mbe obe prime minister senator pope`,
);
/** Words that tell one thing from its sibling, so that a match cannot do without them. */
const CONTRASTS = keySet(
  `red white black blue green yellow left right upper lower inner outer high low positive negative north south east west
   male female increase decrease before after public private internal external gross net`,
);
const SHARE = 0.6;
const WORDS_PER_PART = 5;
const TERSE_WORDS = 6;

/** The same given name, its initial, or a short form such as Chris for Christopher. */
function sameGivenName(one: string, other: string): boolean {
  const [short, long] = one.length < other.length ? [one, other] : [other, one];
  return (
    long.startsWith(short) ||
    (short.length >= 4 && short.length + 2 <= long.length && long.startsWith(short.slice(0, 3)))
  );
}

/** A person's name, with middle names and titles added or left out. */
function nameHits(answer: Reading, wanted: Word[], asked: QuestionReading): Hit[] {
  const name = wanted.filter((word) => !TITLES.has(word.key) || (word === wanted.at(-1) && !word.capital));
  const surname = name.at(-1);
  if (
    !surname ||
    name.length > 5 ||
    !name.every((word) => word.capital || word.slight) ||
    asked.keys.has(surname.key)
  )
    return [];
  if (name.some((word) => /^(?:and|of|as|in|for|\d.*)$/.test(word.key))) return [];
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
    const continues =
      next?.capital && /^[ -]$/.test(folded.slice(word.end, next.start)) && !TITLES.has(next.key);
    const initials =
      run.length === 1 && folded[(run[0]?.end ?? 0) - 1] === '.' ? run[0]?.plain[0] : undefined;
    const same = (part: Word, other: string): boolean =>
      sameGivenName(initials ?? part.plain, other) || (other.length === 2 && other[0] === part.plain[0]);
    const shared = run.filter((part) => given.some((other) => same(part, other))).length;
    // Either name may have a part more, but not one in the place of another.
    const agrees = shared > 0 && shared >= Math.min(run.length, given.length);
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

/** Whether some short run of the answer's words holds all of the parts. */
function areClose(parts: Word[], words: Word[]): boolean {
  const lastSeen = parts.map(() => -Infinity);
  const reach = parts.length * WORDS_PER_PART;
  return words.some((word, index) => {
    const part = parts.findIndex(({ key }) => akin(key, word.key));
    if (part < 0) return false;
    parts.forEach(({ key }, at) => {
      if (akin(key, word.key)) lastSeen[at] = index;
    });
    return index - Math.min(...lastSeen) <= reach;
  });
}

/** Most of the reference's own words close together, and no other name in the place of those missing. */
function mostHits(answer: Reading, wanted: Word[], asked: QuestionReading): Hit[] {
  const content = wanted.filter((word) => !word.slight);
  const fresh = content.filter((word) => !asked.keys.has(word.key));
  const own = fresh.slice(0, LONGEST_PHRASE);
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
  if (places.size === 0 || missing.some((word) => /\d/.test(word.key) || CONTRASTS.has(word.key))) return [];
  if (
    wanted.some((word) => NEGATIONS.has(word.key)) &&
    !/\b(?:not?|never|non|without)\b|n't/.test(answer.folded)
  )
    return [];
  // "Last in, first out" has only one of the two firsts in "first in, first out".
  const times = (key: string, among: Word[]): number => among.filter((word) => word.key === key).length;
  if (own.some(({ key }) => isDigit(key[0]) && times(key, own) > times(key, words))) return [];
  if (places.size / own.length < SHARE || !areClose([...places.keys()], words)) return [];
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
      if ((absent.capital && instead.capital) || words.length <= TERSE_WORDS) return [];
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

/** Where an answer says the reference, by the closest rule that finds it anywhere. */
export function findPhrase(answer: Reading, reference: Reading, asked: QuestionReading): Hit[] {
  const wanted = significant(reference.words);
  if (wanted.length === 0) {
    const at = answer.folded.replace(/[.!]$/, '').endsWith(` ${reference.folded}`)
      ? answer.folded.lastIndexOf(reference.folded)
      : -1;
    return at < 0 ? [] : [{ start: at, end: at + reference.folded.length, how: 'whole' }];
  }
  const whole = findWhole(answer, reference);
  // "A week" is one week.
  if (MEASURES.has(/^an? ([a-z]{3,10})$/.exec(reference.folded)?.[1] ?? ''))
    return whole.filter(({ start }) =>
      /\b(?:an?|one|1|single)[ -]$|^$/.test(textBefore(answer.folded, start, 8)),
    );
  if (whole.length > 0) return whole;
  const named = nameHits(answer, wanted, asked);
  if (named.length > 0) return named;
  const code = /^\S*\d\S*$/.test(reference.folded.slice(0, 80)) && !/^\d{4}[-–]\d+$/.test(reference.folded);
  return code ? [] : mostHits(answer, wanted, asked);
}
