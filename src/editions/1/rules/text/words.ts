import { DIGITS, LETTERS, MARKS } from '../../portable/letter-tables.js';
import { lowerCase, toClass } from '../../portable/unicode.js';
import { CARDINALS, ORDINALS } from '../figures/numerals.js';
import { memo } from './memo.js';
import { allMatches, type Stretch, wordMap, wordSet } from './patterns.js';

interface Form {
  /** Folded, without apostrophes or thousands separators. */
  plain: string;
  /** The same for a word's inflections, and for a number however it is written. */
  key: string;
  /** An article, a preposition or the like. */
  slight: boolean;
}

export interface Word extends Form, Stretch {
  capital: boolean;
}

const UNSPACED = '\\u0e00-\\u0e7f\\u3040-\\u30ff\\u3400-\\u9fff';
const LETTER = `(?:[a-z0-9]|(?![${UNSPACED}])[${toClass(LETTERS, MARKS, DIGITS)}])`;
const TIME = '\\d\\d?(?:(?::\\d\\d)? ?[ap](?:m\\b|\\.m\\b\\.?)|:\\d\\d(?![\\d:]))';
/** Names of several words that have a common short form. */
const SHORT_FORMS = wordMap({
  'united_states_of_america united_states': 'us',
  united_kingdom: 'uk',
  european_union: 'eu',
  united_nations: 'un',
  'world_war_ii world_war_2 world_war_two second_world_war wwii': 'ww2',
  'world_war_i world_war_1 world_war_one first_world_war wwi': 'ww1',
  'first_quarter 1st_quarter': 'q1',
  'second_quarter 2nd_quarter': 'q2',
  'third_quarter 3rd_quarter': 'q3',
  'fourth_quarter 4th_quarter': 'q4',
});
/** What counts as a word: a global pattern over folded text. */
export type Lexicon = RegExp;

/** Each of these symbols is a word of its own. */
export function makeLexicon(...symbols: string[]): Lexicon {
  const kinds = [
    TIME,
    `(?:${[...SHORT_FORMS.keys()].join('|')})\\b`,
    'v(?=\\d+\\.\\d)',
    '\\d+(?:[.,]\\d+)*[a-z0-9]*',
    '(?:[a-z]\\.){2,6}(?![a-z])',
    `${LETTER}+(?:'[a-z]+)?(?:[+#]{1,2}(?![a-z0-9]))?`,
    `[${UNSPACED}&${toClass(...symbols)}]`,
  ];
  return new RegExp(kinds.join('|'), 'gu');
}

export const ARTICLES = wordSet('the a an');
const SLIGHT = wordSet(
  `the a an of in on at to for from by with as and or is are was were be been being it its this that these those
   his her their he she they them we you i my our your s do does did has have had will would can could may might
   what which who whom whose when where why how much many there into than then so also about up out if not no
   der die das den dem des ein eine einer und ist sind war im von zu mit fur auf wie wer wo welche hat es
   el la los las un una de del en y fue que cual quien su por al se le les du et est une au quel quelle qui il
   ka ki ke ko hai hain tha thi mein kya kitni kitna kitne kaun ne`,
);
const SAME = wordMap({
  '&': 'and',
  saint: 'st',
  mount: 'mt',
  doctor: 'dr',
  junior: 'jr',
  senior: 'sr',
  corporation: 'corp',
  incorporated: 'inc',
  limited: 'ltd',
  versus: 'vs',
  bce: 'bc',
  ce: 'ad',
  usa: 'us',
  ii: '2',
  iii: '3',
  iv: '4',
  vi: '6',
  vii: '7',
  viii: '8',
  men: 'man',
  women: 'woman',
  children: 'child',
  feet: 'foot',
  teeth: 'tooth',
  paid: 'pay',
  spent: 'spend',
  sold: 'sell',
  bought: 'buy',
  held: 'hold',
  built: 'build',
  won: 'win',
  'wrote written': 'writ',
  'sang sung': 'sing',
  'began begun': 'begin',
  grey: 'gray',
});

function stem(word: string): string {
  if (word.length < 4) return word;
  const singular = word.replace(/ies$/, 'y').replace(/([^sui])s$/, '$1');
  const root =
    singular.length > 5 ? singular.replace(/(?:ing|ed)$/, '').replace(/([^ls])\1$/, '$1') : singular;
  return root.length > 4
    ? root
        .replace(/our$/, 'or')
        .replace(/tre$/, 'ter')
        .replace(/is(e?)$/, 'iz$1')
        .replace(/e$/, '')
    : root;
}

const readForm = memo((written: string): Form => {
  const short = SHORT_FORMS.get(written);
  if (short) return { plain: short, key: short, slight: false };
  const time = /^(\d\d?)(?=:| ?[ap]\.?m\.?$):?(\d\d)? ?([ap])?/.exec(written);
  if (time) {
    const hour = time[3] ? (Number(time[1]) % 12) + (time[3] === 'p' ? 12 : 0) : Number(time[1]);
    const key = `${hour}:${time[2] ?? '00'}`;
    return { plain: key, key, slight: false };
  }
  if (/^\d/.test(written)) {
    const plain = written.replace(/,(?=\d{3})/g, '');
    return {
      plain,
      key: plain.replace(/(?<=\d)(?:st|nd|rd|th)$/, '').replace(/^[2-9]0s$/, '19$&'),
      slight: false,
    };
  }
  const base = written.replace(/'s$/, '').replace(/['.]/g, '').replaceAll('æ', 'ae').replaceAll('œ', 'oe');
  const number = CARDINALS.get(base) ?? ORDINALS.get(base);
  const key =
    number === undefined ? (SAME.get(base) ?? (base.length > 40 ? base : stem(base))) : String(number);
  return { plain: base, key, slight: SLIGHT.has(base) || base === '&' };
});

/** Writes out what is short in its place: the 53 of "1632–53", and the ß that folding cut to one letter. */
function inFull(word: string, start: number, text: string): string {
  if (
    word.length === 2 &&
    start >= 5 &&
    /^(?:1\d|20)\d\d[-–]\d\d(?![-\d])/.test(text.slice(start - 5, start + 3))
  ) {
    return text.slice(start - 5, start - 3) + word;
  }
  return word.includes('s')
    ? word.replace(/s/g, (letter, at: number) => (text[start + at] === 'ß' ? 'ss' : letter))
    : word;
}

/** The words of a text, given with its folded twin. */
export function readWords(text: string, folded: string, lexicon: Lexicon): Word[] {
  return allMatches(lexicon, folded).map((match) => {
    const start = match.index;
    const { plain, key, slight } = readForm(inFull(match[0], start, text));
    const first = text.charAt(start);
    const capital = first !== folded[start] && first !== lowerCase(first);
    return { plain, key, slight, start, end: start + match[0].length, capital };
  });
}

/** The keys of the words that carry meaning in a folded text. */
export function readKeys(folded: string, lexicon: Lexicon): string[] {
  const keys: string[] = [];
  for (const match of allMatches(lexicon, folded)) {
    const form = readForm(match[0]);
    if (!form.slight) keys.push(form.key);
  }
  return keys;
}

export function keySet(list: string): ReadonlySet<string> {
  return new Set(
    list
      .trim()
      .split(/\s+/)
      .map((word) => readForm(word).key),
  );
}
