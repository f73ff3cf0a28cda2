import { lowerCase } from '../../../1/portable/unicode.js';

const COUNTS = 'one two three four five six seven eight nine'.split(' ');
const PARTS = 'half third fourth fifth sixth seventh eighth ninth tenth'.split(' ');
const ANY_PART = `(?:${PARTS.join('|')}|quarter)`;
const MAY_HAVE_PART = new RegExp(`[- ]${ANY_PART}`, 'i');

/** The end of a larger number, as in "two and one half", or a span of time, as in "the first three quarters". */
const NOT_AFTER = '(?<![\\w-])(?<!(?:ty|\\b(?:and|in|for|first|last|past|next|previous|prior)) )';
/** "One third-grade class" has no fraction, and the prose rules read parts of a percentage point. */
const NOT_BEFORE = '(?![\\w-]| (?:of a )?(?:percentage )?point\\b)';
const COUNT = `${COUNTS.join('|')}|a(?= ${ANY_PART}(?: of\\b|\\.?$))`;
const FRACTION = new RegExp(`${NOT_AFTER}(${COUNT})[- ](${ANY_PART})(s?)${NOT_BEFORE}`, 'gi');
/** Quarters are also coins, and parts of a year or of a game. */
const OTHER_QUARTERS =
  /\b(?:coins?|cents?|dimes?|nickels?|change|fiscal|quarterly|games?|what quarter|which quarter)\b/i;

/** "Three quarters" as 3/4, unless the question counts quarters. */
export function readSpelledFractions(text: string, question: string): string {
  if (!MAY_HAVE_PART.test(text)) return text;
  return text.replace(FRACTION, (all, count: string, written: string, plural: string) => {
    const part = lowerCase(written);
    const above = Math.max(1, COUNTS.indexOf(lowerCase(count)) + 1);
    const below = part === 'quarter' ? 4 : PARTS.indexOf(part) + 2;
    const isCounted =
      new RegExp(`\\b(?:many|number of) (?:\\w+ )?${part}s\\b`, 'i').test(question) ||
      (part === 'quarter' && OTHER_QUARTERS.test(question));
    return isCounted || above >= below || above > 1 !== (plural !== '') ? all : `${above}/${below}`;
  });
}

/** "4 to 3" as 4:3, where a ratio was asked for and is the reference. Elsewhere it is a range. */
export function readSpelledRatio(text: string, question: string, aliases: string[]): string {
  const isRatio =
    aliases.some((alias) => /^\d+ ?: ?\d+$/.test(alias)) && /\b(?:ratio|odds)\b/i.test(question);
  return isRatio ? text.replace(/(?<=\d)[- ]to[- ](?=\d)/g, ':') : text;
}
