import { allMatches, wordSet } from '../../../1/rules/text/patterns.js';

export const FUNCTIONS = wordSet('sin cos tan cot sec csc arcsin arccos arctan ln log exp abs');
const NAMES = wordSet('sqrt pi and or');
const INFINITY = wordSet('inf infty infinity oo');
/** Letters that stand together are a product, as in `xy`. More of them are a word. */
const MOST_LETTERS = 3;

const TOKEN = new RegExp(
  '\\\\begin *\\{array\\} *\\{[lcr| ]*\\}|\\\\(?:begin|end) *\\{[a-z]+\\}|\\\\[a-zA-Z]+|\\\\[{}]|[a-zA-Z]+' +
    '|(?:\\d+(?:\\.\\d+)?|\\.\\d+)(?:[eE][+-]?\\d{1,3}(?![\\d.]))?|[<>]=|!=|\\S',
  'g',
);
const GROUPED = /(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})+(?!\d|,\d)/g;

/** A comma parts thousands, except where brackets hold nothing else that could part their members. */
function joinThousands(source: string): string {
  return source.replace(GROUPED, (digits, at: number) => {
    const isEnclosed = /(?:[([]|\\\{) *-?$/.test(source.slice(0, at));
    const isAlone = isEnclosed && /^ *(?:[)\]]|\\\})/.test(source.slice(at + digits.length));
    return isAlone ? digits : digits.replaceAll(',', '');
  });
}

function splitToken(token: string): string[] {
  if (/^\\(?:begin|end)/.test(token)) return [token.startsWith('\\begin') ? '\\begin' : '\\end'];
  const name = token.replace(/^\\(?=[a-z])/, '');
  if (INFINITY.has(name)) return ['\\infty'];
  if (FUNCTIONS.has(name) || NAMES.has(name)) return [`\\${name}`];
  return /^[a-zA-Z]+$/.test(token) && token.length <= MOST_LETTERS ? [...token] : [token];
}

/** Numerals, single letters, signs and commands. A name such as `sqrt` becomes its command. */
export function readTokens(source: string): string[] {
  return allMatches(TOKEN, joinThousands(source)).flatMap(([token]) => splitToken(token));
}
