import { readQuestion } from '../../1/rules/question/question.js';
import { classifyAliases } from '../../1/rules/reference.js';
import { plainText } from '../../1/rules/text/markup.js';
import { memo } from '../../1/rules/text/memo.js';
import type { AnswerType } from '../../edition.js';
import { cutSentence, listDeclared } from './declared.js';
import { readExpression } from './math/expression.js';
import { looksMathematical, readWhole } from './math/find.js';
import { hasVariable, isList } from './math/tree.js';
import { toPlainNumbers } from './number/digits.js';
import { LEXICON } from './prose.js';

/** One alias of a reference, and how answers are compared with it. */
export interface Alias {
  text: string;
  type: Exclude<AnswerType, 'choice'>;
}

const DELIMITED = /^(?:\$\$?([^$]*(?:\\\$[^$]*)?)\$\$?|\\\(([\s\S]*)\\\)|\\\[([\s\S]*)\\\])\.?$/;

/** Words and numbers without the LaTeX around them, such as `$…$`, `\text{…}` or `^\circ`. */
export function dropWrapping(text: string): string {
  if (!/[\\${]/.test(text)) return text;
  const inside = DELIMITED.exec(text)?.slice(1).find(Boolean) ?? text;
  return inside
    .replace(/^\s*\\(?:text(?:bf|it|rm)?|math(?:bf|rm)|mbox) ?\{([^{}]*)\}\s*$/, '$1')
    .replace(/\\approx(?=\d)/g, '≈')
    .replace(/\^ ?(?:\\circ|\{\\circ\})/g, '°')
    .replace(/(?<=\d)(?:,\\! ?|\{,\})/g, ',')
    .replace(/(?<![\\\w])\$ ?(-?[\d.,]{1,30}) ?\$/g, '$1')
    .trim();
}

/** A reference is unwrapped as a response is: a worked solution stands for its box or its closing line. */
export const unwrapAlias = memo((alias) => {
  const whole = alias.trim();
  const [declared] = listDeclared(whole);
  // "The answer is blowing in the wind" is a reference in its own right.
  const said = declared?.how === 'said' && cutSentence(declared.text);
  const isValue =
    said && declared.end === whole.length && (/^\(?[A-J]\)?$/.test(said) || /^\W*\d/.test(said));
  const inside = said === false ? declared?.text : isValue && said;
  return toPlainNumbers(dropWrapping(inside || whole)) || whole;
});

const BARE_NUMBER = /^-?(?:0|[1-9]\d{0,14}|[1-9]\d{0,2}(?:,\d{3}){1,4})(?:\.\d+)?$/;
const UNSIGNED = '(?:[1-9]\\d{0,14}|[1-9]\\d{0,2}(?:,\\d{3}){1,4})(?:\\.\\d{1,6})?';
/** A figure whatever the question, which then need not be read. */
const AMOUNT = new RegExp(`^(?:[$€£]${UNSIGNED}|${UNSIGNED}%|[$€£]?${UNSIGNED} [mb]illion)$`);
const SCIENTIFIC = /^-?[\d.]+ ?(?:[x×*]|\\times|\\cdot) ?10\^[{(]?[-+]?\d{1,2}[})]?(?: [a-zA-Z/]+)?$/;
const LONG_NUMBER = /^-?(?:\d{16,}|(?!(?:19|20)\d\d\/\d)\d+\/\d{4,}|(?!(?:19|20)\d\d\/)\d{4,}\/\d+)$/;
const NUMBERS = /^(?:-?[\d./]+(?:, ?| and | or ))+-?[\d./]+$/;

const ASKS_MULTIPLE =
  /\b(?:multiple|ratio|times|what factor|lever|cover|turn|fold|faster|slower|speed|zoom|magnif|EBIT|P\/E)/i;

export const isScientific = (text: string): boolean => SCIENTIFIC.test(text);

function isFigure(text: string, question: string): boolean {
  return classifyAliases([text], readQuestion(question, LEXICON))[0]?.kind === 'figure';
}

const findMathematics = memo((text): 'yes' | 'no' | 'perhaps' => {
  if (LONG_NUMBER.test(text)) return 'yes';
  if (isScientific(text) || /^\(\$?[\d.]+(?:,\d{3})*(?:\.\d+)?\)$/.test(text)) return 'no';
  const tree = readWhole(text)?.tree;
  if (NUMBERS.test(text))
    return tree && isList(tree) && !/^\d+,\d+$|\b(?:1\d|20)\d\d\b/.test(text) ? 'yes' : 'no';
  if (!looksMathematical(text))
    return tree && hasVariable(tree) && /^\d*[a-z]{1,2}$/.test(text) ? 'perhaps' : 'no';
  // What cannot be worked out is mathematics all the same, unless it has words.
  return tree || (text.includes('\\') && !/(?<![\\a-zA-Z{])[a-zA-Z]{4}/.test(text)) ? 'yes' : 'no';
});

function decideType(text: string, question: string): Alias['type'] {
  // As a version, 3.10 is not 3.1.
  if (BARE_NUMBER.test(text)) return text.includes('.') && !isFigure(text, question) ? 'text' : 'number';
  if (AMOUNT.test(text)) return 'number';
  // Suits, notes and pieces are notation, which the prose rules keep.
  if (/[\u2600-\u26ff]/.test(text)) return 'text';
  const mathematics = findMathematics(text);
  if (mathematics === 'yes') return 'math';
  // 5k is 5,000 unless k is one of the question's variables, and 2x is a multiple only where one is asked for.

  const variable = mathematics === 'perhaps';
  const letter = `(?<![a-zA-Z'\\\\])${text.slice(-1)}(?![a-zA-Z]| [a-z]{2})`;
  if (variable && new RegExp(letter).test(question)) return 'math';
  if (variable && /^\d+x$/.test(text) && !ASKS_MULTIPLE.test(question)) return 'math';
  if (isFigure(text, question)) return 'number';

  return variable && /^\d+[a-ce-jnq-rt-z]{1,2}$/.test(text) && !/(?:st|nd|rd|th)$/.test(text)
    ? 'math'
    : 'text';
}

/** A study that fixes the type has it, wherever the alias can be read as one. */
export function readAlias(written: string, question: string, fixed?: AnswerType): Alias {
  const text = unwrapAlias(written);
  const type = decideType(text, question);
  if (fixed === 'text' || fixed === 'math') return { text, type: fixed };
  if (fixed !== 'number' || type === 'number') return { text, type };
  if (readExpression(text).tree && type === 'math') return { text, type };
  const [figure, ...others] = plainText(text).match(/(?<!\w)-?\d+(?:[.,]\d+)*/g) ?? [];
  return figure && others.length === 0
    ? { text: figure.replace(/^0+(?=\d)/, ''), type: 'number' }
    : { text, type };
}
