import { anyOf, matchAt, type Stretch, textBefore } from '../text/patterns.js';

/** `down` and `up` come from words, as in "a loss of" and "rose by". */
export type Sign = 'none' | 'minus' | 'brackets' | 'down' | 'up';

export const DOWN = anyOf(
  `loss(?:es)? lost lose deficit shortfall outflows? decreas(?:e|es|ed|ing) declin(?:e|es|ed|ing) drop(?:s|ped|ping)?
   fell fall(?:s|en|ing)? down reduction reduced? contract(?:ion|ed) shr[aiu]nk narrow(?:ed)? slipped dipped lowered
   cut verlust fehlbetrag ruckgang sank(?:en)? fiel perdidas? caida disminucion cayo cayeron bajo disminuyo
   perte baisse recul baisse diminue recule nuqsan nuksan kami`,
);
const UP = anyOf(
  `profit gain(?:ed)? surplus inflow increas(?:e|es|ed|ing) r[io]se grew growth up improve(?:d|ment) widened climbed
   positive gewinn anstieg stieg ganancia beneficio aumento hausse benefice munafa izafa`,
);
const ROUGHLY = anyOf(
  'about approximately approx\\.? around roughly nearly almost some just over etwa rund environ unos',
);
const LINK = `(?: ${anyOf("of by was is were of_about von um de del du d'environ")}|:)?(?: ${ROUGHLY})? ~?$`;
const FILLER =
  '(?: (?:for|in|of) (?:the |fiscal )?[a-z0-9]{2,8}(?= (?:was|of|is) )' +
  '| (?:from|on|before|attributable to)(?: [a-z]{3,14}){1,2}(?= (?:was|of) ))?';
const WORD_BEFORE = new RegExp(`\\b(?:(${DOWN})|${UP})(?: nett?[ae])?${FILLER}${LINK}`);
const WORD_AFTER = new RegExp(
  '(?: net| operating| year-over-year| yoy| ka| ki)? \\(?' +
    `(?:(${anyOf(`loss deficit decrease decline drop fall reduction contraction outflow lower less in_the_red
     (?:degrees_)?below_zero verlust nuqsan nuksan kami`)})` +
    `|${anyOf('profit gain increase rise higher')})\\b`,
  'y',
);
const NEGATIVE_WORD = new RegExp(
  '\\bnegative(?:,? at|:)? (?:(?:[a-z]{2,12} ){1,3}of )?(?:about |approximately )?$' +
    '|(?:^|[a-z:=] )(?<!illion )(?:minus|moins|menos) $',
);
/** A cash flow statement's words for an outflow. */
const CASH_USED =
  /\b(?:used (?:in|for|by) [a-z]{5,12} activities (?:was|were|of|totall?ed)|activities used) $/;
const DASH_BEFORE = /(?:^|[\s(=:~≈[|/*"])[-–]$/;
const SUBTRACTION = /[\d)%] -$/;
// Brackets after a noun hold an aside, as in "revenue ($5 million)". After these they hold the value.
const VALUE_FOLLOWS = /(?:^|[\n:=|\t]|\b(?:was|is|were|are|of|to|at|be|totall?ed|approximately)) {0,3}$/;
const OPERATOR_NEXT = / ?[/*×÷]/y;

/** Reads the sign around a figure, and widens the figure to take in a minus or brackets. */
export function readSign(text: string, figure: Stretch, prefix: string, digitsEnd: number): Sign {
  const closed = text[digitsEnd] === ')';
  if (closed && prefix.includes('(')) figure.end = Math.max(figure.end, digitsEnd + 1);
  if (prefix.includes('-')) return 'minus';
  if (prefix.includes('(')) return 'brackets';
  const before = textBefore(text, figure.start, 56);
  const last = before.at(-1);
  if ((last === '-' || last === '–') && DASH_BEFORE.test(before) && !SUBTRACTION.test(before)) {
    figure.start -= 1;
    return 'minus';
  }
  if (last === '(' && (closed || text[figure.end] === ')')) {
    const inner = closed && figure.end > digitsEnd;
    if (inner || (VALUE_FOLLOWS.test(before.slice(0, -1)) && !matchAt(OPERATOR_NEXT, text, figure.end + 1))) {
      figure.start -= 1;
      if (!inner) figure.end += 1;
      return 'brackets';
    }
  }
  if (last === '+') return 'up';
  if (NEGATIVE_WORD.test(before)) return 'minus';
  if (CASH_USED.test(before)) return 'down';
  const word = WORD_BEFORE.exec(before) ?? matchAt(WORD_AFTER, text, figure.end);
  if (!word) return 'none';
  return word[1] ? 'down' : 'up';
}

export function isNegative(sign: Sign): boolean {
  return sign === 'minus' || sign === 'brackets' || sign === 'down';
}
