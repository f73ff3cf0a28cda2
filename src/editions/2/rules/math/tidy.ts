import { MEASURES, SCALES } from '../../../1/rules/figures/units.js';

/** An expression in one spelling, and the unit that stood after it. */
export interface Tidied {
  source: string;
  unit: string;
}

const SYMBOLS = new Map(
  `−:- –:- ×:* ·:* ⋅:* ÷:/ √:\\sqrt ∛:\\sqrt[3] π:\\pi ∞:\\infty ≤:<= ≥:>= ≠:!= ±:\\pm ∓:\\mp
   ∪:\\cup ∈:\\in ℝ:\\reals ∅:\\{\\} ⟨:( ⟩:)
   θ:\\theta α:\\alpha β:\\beta λ:\\lambda
   ½:\\frac12 ⅓:\\frac13 ⅔:\\frac23 ¼:\\frac14 ¾:\\frac34 ⅛:\\frac18`
    .split(/\s+/)
    .map((pair): [string, string] => [pair.slice(0, 1), `${pair.slice(2)} `]),
);
const SYMBOL = new RegExp(`[${[...SYMBOLS.keys()].join('')}]`, 'g');
const RAISED = '⁰¹²³⁴⁵⁶⁷⁸⁹⁻';
const lower = (raised: string): string =>
  Array.from(raised, (char) => '0123456789-'[RAISED.indexOf(char)]).join('');

/** A repeating decimal, as a fraction. */
function toFraction(_: string, whole: string, fixed: string, repeated: string): string {
  const top = BigInt(whole + fixed + repeated) - BigInt(`0${whole}${fixed}`);
  return `(${top}/${'9'.repeat(repeated.length)}${'0'.repeat(fixed.length)})`;
}

type Rewrite = [RegExp, string | ((...parts: string[]) => string)];

const SPELLINGS: Rewrite[] = [
  [SYMBOL, (char) => SYMBOLS.get(char) ?? char],
  [/[⁰¹²³⁴-⁹⁻]+/g, (raised) => `^{${lower(raised)}}`],
  [/[₀-₉]+/g, (sunk) => `_{${Array.from(sunk, (char) => char.charCodeAt(0) - 0x2080).join('')}}`],
  [/\\\\(?![a-z]{3})(?:\[\d+\w\w\])?/g, ' \\cr '],
  [/(?<=\d)(?:,\\! ?|\{,\}|\\,)(?=\d{3}(?!\d))/g, ''],
  [/(?<=\d)\{,\}/g, '.'],
  [/\\(?:left|right)\.|\\(?:left|right|[bB]igg?[lr]?|displaystyle|boxed|fbox)(?![a-z])/g, ''],
  [/\\?\$|\\[()[\]!]|[€£¥`]/g, ''],
  [/\\[,;: ]|\\q?quad|[~\s]/g, ' '],
  [/\\[dtc]frac/g, '\\frac'],
  [/\\[dt]binom/g, '\\binom'],
  [/\\(frac|binom) *(\w) *(\d|[a-z])/g, '\\$1{$2}{$3}'],
  [/\\(?:cdot|times|ast)(?![a-z])/g, '*'],
  [/\*\*/g, '^'],
  [/\\div(?![a-z])/g, '/'],
  [/\\le(?:q|qslant)?(?![a-z])/g, '<='],
  [/\\ge(?:q|qslant)?(?![a-z])/g, '>='],
  [/\\neq?(?![a-z])/g, '!='],
  [/\\lt(?![a-z])/g, '<'],
  [/\\gt(?![a-z])/g, '>'],
  [/\\approx/g, '≈'],
  [/\+\/-/g, '\\pm '],
  [/\\langle/g, '('],
  [/\\rangle/g, ')'],
  [/\\[lr]?vert|\\mid/g, '|'],
  [/\\(?:emptyset|varnothing)/g, '\\{\\}'],
  [/\\mathbb *\{?R\}?|\\reals|(?:\\text\{)?\b[Aa]ll real numbers\b\}?/g, '(-\\infty,\\infty)'],
  [/(?<=[)\]]) *[Uu] *(?=[([])/g, '\\cup '],
  [/\\%|(?:\\text\{)? *\b(?:percent|pct)\b\}?/g, '%'],
  [/\^ *(?:\\circ|\{ *\\circ *\})|\\degree|°/g, '°'],
  [/(?<![\d.])(\d*)\.(\d*)\\(?:overline|bar|dot) *\{?(\d+)\}?/g, toFraction],
  [/(?<![\d.])(\d*)\.(\d{0,6}?)(\d{1,6}?)\3{1,20}(?:\.{3}|…|\\l?dots)/g, toFraction],
  [/(?<![\d./^])(\d+) +(\d+)\/(\d+)/g, '$1\\frac{$2}{$3}'],
  [/(?<=(?<![\d.])\d{1,3}) (?=\d{3}(?!\d))/g, ''],
  [/\\(?:mathrm|mathit|operatorname|text) *\{(e|i|sin|cos|tan|ln|log)\}/g, ' $1 '],
  [/\\(?:text(?:bf|it|rm|normal)?|math(?:rm|it)|mbox) *\{/g, '\\text{'],
  [/\\text\{[ ,]*(and|or) *\}/g, ' $1 '],
  [/\\(?:mathbf|boldsymbol|bm|vec)(?![a-z])/g, ''],
  // A set that is built from a condition is that condition.
  [/^ *\\?\{ *[a-z](?: *\\in *\(-\\infty,\\infty\))? *[|:]([^|]+?)\\?\} *$/, '$1'],
  [/[ .,;]+$/, ''],
];

const ENDS_ITEM = '(?= *(?:$|[,;=≈]|(?:and|or)\\b))';
const POWER = '(?: *\\^ *(?:-?\\d|\\{-?\\d\\}))?';
const AFTER_VALUE = '(?<=[\\d})°%]|\\\\pi|\\bpi) *';
const TEXT_UNIT = new RegExp(`${AFTER_VALUE}((?:\\\\text\\{[^{}]*\\}${POWER}[ /*]*){1,4})${ENDS_ITEM}`, 'g');
const NO_UNIT = '(?!(?:and|or|pi|sqrt|sin|cos|tan|log|ln|inf|infinity|[xyz]{2,3}|[abc]{2,3})\\b)';
const WORD_UNIT = new RegExp(
  `${AFTER_VALUE}(?:(?<= )|(?<=°))((?:${NO_UNIT}(?:[A-Za-z]{2,20}|[mgsCFKNJVL])\\b${POWER}[ /]*){1,4})${ENDS_ITEM}`,
  'g',
);
/** These change the value, or take it back. */
const TELLING = /\b(?:or|not|more|less|least|most|squared|cubed|factorial|wrong|incorrect|pi|dozen|\d)\b/;

function isUnit(words: string): boolean {
  return !TELLING.test(words) && !words.split(' ').some((word) => word.length > 2 && SCALES.has(word));
}

export function tidy(text: string): Tidied {
  let unit = '';
  const takeUnit = (all: string, written: string): string => {
    const words = written.replace(/\\text|\^ *\{?-?\d|[{}.]/g, '').trim();
    if (!isUnit(words)) return all;
    unit = words;
    return ' ';
  };
  const spelled = SPELLINGS.reduce((source, [from, to]) => source.replace(from, to as string), text);
  const source = spelled
    .replace(TEXT_UNIT, takeUnit)
    .replace(WORD_UNIT, takeUnit)
    .replace(/\\text\{([^{}]*)\}/g, ' $1 ')
    .replaceAll('°', '')
    .trim();
  return { source, unit };
}

/** A unit may be left out, but not changed. */
export function unitsAgree(one: string, other: string): boolean {
  const [first, second] = [MEASURES.get(one), MEASURES.get(other)];
  return !first || !second || (first.of === second.of && first.size === second.size);
}
