import { FORMER_PICTOGRAPHS } from '../../1/portable/symbol-tables.js';
import { lowerCase, toClass } from '../../1/portable/unicode.js';

const ACCIDENTALS = '♭♮♯𝄪𝄫';
const PIECES = '♔-♟';
const SUITS = '♠-♧';
/** These change the letters and digits that they touch, as in B♭, ♘f3 and 10♠. */
const ATTACHED = `[${ACCIDENTALS}${PIECES}${SUITS}]`;
/** Stars, dice, cards, tiles, planets and musical signs. A run of them is one word, so ★★ is no part of ★★★. */
const ALONE = `[${toClass(FORMER_PICTOGRAPHS, '263f-2653 2b50 1d100-1d1ff')}]`;
const STYLE = '[\\ufe0e\\ufe0f]?';

const WITH_LETTERS = `(?:(?<![A-Za-z0-9])[A-Za-z0-9]{1,2})?(?:${ATTACHED}${STYLE})+(?:[a-z0-9]{1,4}(?![a-z0-9]))?`;
const SPELLED_NOTE = '(?<![\\w#])(?:[A-Gb-g][- ](?:[Ff]lat|[Ss]harp|[Nn]atural)|[A-G][b#])(?![\\w#])';
const SPELLED_MOVE = '\\b[KQRBN][a-h1-8]?x?[a-h][1-8]\\b';

const MAY_HAVE_SYMBOL = /[\u2190-\u2bff]|[\ud834\ud83c-\ud83e]/;
const HAS_ATTACHED = new RegExp(ATTACHED, 'u');
const HAS_ACCIDENTAL = new RegExp(`[${ACCIDENTALS}]`, 'u');
const HAS_PIECE = new RegExp(`[${PIECES}]`, 'u');
const HAS_ALONE = new RegExp(ALONE, 'u');
/** An alias such as ✓ or →, which has nothing else to be compared by. */
const ONLY_SYMBOLS = /^[\u2190-\u2bff]+$/;

/**
 * The pattern of the notation that matters in a row, or undefined where there is none.
 * A symbol that stands alone matters only where the reference has one. Elsewhere it is decoration.
 */
export function chooseNotation(aliases: readonly string[], response: string): RegExp | undefined {
  const reference = aliases.join('\n');
  const all = `${reference}\n${response}`;
  if (!MAY_HAVE_SYMBOL.test(all)) return undefined;
  const bare = aliases
    .map((alias) => alias.trim().replace(/\ufe0e|\ufe0f/g, ''))
    .filter((alias) => ONLY_SYMBOLS.test(alias));
  const kinds = [
    HAS_ATTACHED.test(all) && WITH_LETTERS,
    HAS_ACCIDENTAL.test(all) && SPELLED_NOTE,
    HAS_PIECE.test(all) && SPELLED_MOVE,
    HAS_ALONE.test(reference) && `(?:${ALONE}${STYLE})+`,
    bare.length > 0 && `(?:[${bare.join('')}]${STYLE})+`,
  ].filter(Boolean);
  return kinds.length > 0 ? new RegExp(kinds.join('|'), 'gu') : undefined;
}

const SPELLINGS: [RegExp, string][] = [
  [/\ufe0e|\ufe0f/g, ''],
  [/^([A-Ga-g])(?:[- ][Ff]lat|b)$/, '$1♭'],
  [/^([A-Ga-g])(?:[- ][Ss]harp|#)$/, '$1♯'],
  [/^([A-Ga-g])[- ][Nn]atural$/, '$1♮'],
  [/♡/g, '♥'],
  [/♢/g, '♦'],
  [/♤/g, '♠'],
  [/♧/g, '♣'],
  [/⭐/g, '★'],
  // In a move, a piece's colour says nothing.
  [/^[♔♚](?=\w)/, 'K'],
  [/^[♕♛](?=\w)/, 'Q'],
  [/^[♖♜](?=\w)/, 'R'],
  [/^[♗♝](?=\w)/, 'B'],
  [/^[♘♞](?=\w)/, 'N'],
];

/** The same for every spelling of one piece of notation: B♭, Bb and B-flat, or ♘f3 and Nf3. */
export function identifyNotation(written: string): string {
  return lowerCase(SPELLINGS.reduce((text, [from, to]) => text.replace(from, to), written));
}
