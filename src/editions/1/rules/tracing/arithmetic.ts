import { type Figure, readFigures } from '../figures/figures.js';
import { isContinental } from '../text/language.js';
import { allMatches } from '../text/patterns.js';

export type Operator = '+' | '-' | '*' | '/' | '^';
export type Expression =
  Figure | { operator: Operator; left: Expression; right: Expression } | { negated: Expression };
type Token = Figure | string;

/** An expression, and the result that the text states for it. */
export interface Step {
  expression: Expression;
  result: Figure | undefined;
}

const LONGEST_EXPRESSION = 120;
const LEVELS = ['+-', '*/', '^'];
const SPELLED: [RegExp, string][] = [
  [
    new RegExp(
      '\\b(?:fy|q[1-4] ?|fiscal |in |for )(?:19|20)\\d\\d\\b' +
        '|\\((?:19|20)\\d\\d\\)|\\([^()=]{0,40}[a-z]{2}[^()\\d=]{0,40}\\)(?<=\\([^\\d()]{0,90}\\))',
      'g',
    ),
    ' ',
  ],
  [/(?<=[a-z]{2})[-/](?=[a-z])/g, ' '],
  [/\*\*/g, '^'],
  [/[×·]|\b(?:multiplied by|times(?= [\d$€£(]))|(?<![a-z])x(?= ?[\d$€£(])/g, '*'],
  [/÷|\bdivided by\b/g, '/'],
  [/\bplus\b/g, '+'],
  [/–|\b(?:minus|less)\b/g, '-'],
  [/≈|\b(?:equals|gives|is|yields|leaves)\b/g, '='],
  [/[[{]/g, '('],
  [/[\]}]/g, ')'],
  [/[-+*/^()=]/g, ' $& '],
];
const BETWEEN = /[-+*/^()=]|[\n;:,.•]/g;

function readTokens(folded: string): Token[] {
  const text = SPELLED.reduce((written, [pattern, plain]) => written.replace(pattern, plain), folded);
  const tokens: Token[] = [];
  let from = 0;
  const marksUpTo = (end: number): void => {
    for (const [mark] of allMatches(BETWEEN, text.slice(from, end))) tokens.push(mark);
  };
  for (const figure of readFigures(text, { continental: isContinental(folded), tabular: true })) {
    marksUpTo(figure.start);
    tokens.push(figure);
    from = figure.end;
  }
  marksUpTo(text.length);
  return tokens;
}

/** Recursive descent over a run of tokens. Undefined unless the whole run is one expression. */
function parse(tokens: Token[]): Expression | undefined {
  let at = 0;
  const operand = (): Expression | undefined => {
    const token = tokens[at++];
    if (typeof token !== 'string') return token;
    if (token === '-') {
      const negated = operand();
      return negated && { negated };
    }
    const inner = token === '(' ? chain(0) : undefined;
    return tokens[at++] === ')' ? inner : undefined;
  };
  const chain = (level: number): Expression | undefined => {
    const operators = LEVELS[level];
    if (operators === undefined) return operand();
    let left = chain(level + 1);
    for (
      let next = tokens[at];
      left && typeof next === 'string' && operators.includes(next);
      next = tokens[at]
    ) {
      at += 1;
      const right = chain(level + 1);
      left = right && { operator: next as Operator, left, right };
    }
    return left;
  };
  const expression = tokens.length <= LONGEST_EXPRESSION ? chain(0) : undefined;
  return at === tokens.length ? expression : undefined;
}

/** Drops the brackets that belong to the sentence around an expression. */
function balanced(run: Token[]): Token[] {
  const open = run.reduce((depth: number, token) => depth + Number(token === '(') - Number(token === ')'), 0);
  return open > 0 ? run.slice(open) : run.slice(0, run.length + open);
}

const endsOperand = (token: Token | undefined): boolean => typeof token === 'object' || token === ')';

/** The arithmetic that a folded text states, in order. It is only ever parsed: nothing in it runs as code. */
export function readSteps(folded: string): Step[] {
  const tokens = readTokens(folded);
  const steps: Step[] = [];
  let run: Token[] = [];
  const close = (at: number): void => {
    const expression = run.length > 2 ? parse(balanced(run)) : undefined;
    const stated = tokens.slice(at, at + 4).filter((token) => token !== '\n' && token !== '-');
    const result = stated[0] === '=' && typeof stated[1] === 'object' ? stated[1] : undefined;
    if (expression && 'operator' in expression) steps.push({ expression, result });
    run = [];
  };
  tokens.forEach((token, at) => {
    const breaks = typeof token === 'string' && !'+-*/^()'.includes(token);
    if (breaks || ((typeof token === 'object' || token === '(') && endsOperand(run.at(-1)))) close(at);
    if (!breaks) run.push(token);
  });
  close(tokens.length);
  return steps;
}
