import type { Span } from '../../../edition.js';
import { powerOfTen, raise, sin } from '../../portable/math.js';
import { type Figure, isBare } from '../figures/figures.js';
import { isNegative } from '../figures/sign.js';
import type { QuestionReading } from '../question/question.js';
import { type Expression, type Operator, readSteps } from './arithmetic.js';

/** Percent, basis points, scales, halves, and the parts of a year, a day and an hour. */
const UNIT_CONSTANTS = new Set([1, 2, 4, 7, 12, 24, 52, 60, 100, 360, 365, 366, 1e3, 1e4, 1e6, 1e9]);
/** A result may be stated in another unit than its operands. */
const UNIT_CHANGES = [1, 1e3, 1e6, 1e9, 1e-3, 1e-6, 1e-9];
const MOST_STEPS = 40;

const APPLY: Record<Operator, (left: number, right: number) => number> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => left / right,
  '^': raise,
};

interface Worked {
  /** With scales and percent signs applied, and with the numbers as written. */
  full: number;
  written: number;
  /** The same sum with each figure of the record nudged. If it comes out the same, the record played no part. */
  nudged: number;
  spans: Span[];
}

/**
 * Where a constant stands decides which may: 365 can multiply, only 1 or 100% can be added, and a count is an
 * exponent or the divisor of an average.
 */
type Role = 'term' | 'factor' | 'count';
type Source = (operand: Figure) => Span[] | undefined;

function isConstant(figure: Figure, role: Role): boolean {
  const { value } = figure;
  if (figure.currency !== undefined) return false;
  if (role === 'count') return isBare(figure) && value <= 100;
  return role === 'factor'
    ? UNIT_CONSTANTS.has(value) && (!figure.rate || value === 100)
    : value === 1 || (value === 100 && !figure.scale);
}

function countTerms(expression: Expression): number {
  return 'operator' in expression && expression.operator === '+' ? countTerms(expression.left) + 1 : 1;
}

function work(expression: Expression, source: Source, role: Role): Worked | undefined {
  if ('negated' in expression) {
    const inner = work(expression.negated, source, role);
    return inner && { full: -inner.full, written: -inner.written, nudged: -inner.nudged, spans: inner.spans };
  }
  if (!('operator' in expression)) {
    const spans =
      role === 'count' && isConstant(expression, role)
        ? []
        : (source(expression) ?? (isConstant(expression, role) ? [] : undefined));
    const { value } = expression;
    const full = value * (expression.rate ?? expression.scale ?? 1);
    return (
      spans && {
        full,
        written: value,
        nudged: spans.length > 0 ? full * (1.1 + sin(value) / 20) : full,
        spans,
      }
    );
  }
  const { operator } = expression;
  const inner = role === 'count' ? role : '+-'.includes(operator) ? 'term' : 'factor';
  const left = work(expression.left, source, inner);
  const averages =
    operator === '/' && 'value' in expression.right && expression.right.value === countTerms(expression.left);
  const right = left && work(expression.right, source, operator === '^' || averages ? 'count' : inner);
  if (!left || !right) return undefined;
  const apply = APPLY[operator];
  return {
    full: apply(left.full, right.full),
    written: apply(left.written, right.written),
    nudged: apply(left.nudged, right.nudged),
    spans: [...new Set([...left.spans, ...right.spans])],
  };
}

/** Whether a sum comes to a stated figure, to the last digit stated. Signs are left to the caller. */
function comesTo({ full, written }: Worked, stated: Figure, isRate: boolean): boolean {
  const changes = isRate ? [1, 100, 1e4, 0.01] : stated.rate ? [1] : UNIT_CHANGES;
  const half = 0.5 * powerOfTen(-stated.decimals) * (1 + 1e-9);
  return [full, written].some((value) =>
    changes.some((change) => {
      const apart = Math.abs(Math.abs(value) * change - stated.value);
      // Working that rounds on the way ends a little off.
      return (
        apart <=
        Math.min(
          Math.max(half, stated.value * 5e-4 * Math.min(1, stated.decimals)),
          stated.value * 0.05 + 1e-12,
        )
      );
    }),
  );
}

function signFits(value: number, answer: Figure, asked: QuestionReading): boolean {
  if (answer.value === 0 || value < 0 === isNegative(answer.sign)) return true;
  return answer.sign === 'down' || asked.wantsFall || asked.wantsOutflow;
}

/** The record's figures from which a stated calculation reaches the answer. A step may use an earlier step's result. */
export function calculatedFrom(
  folded: string,
  answer: Figure,
  asked: QuestionReading,
  inRecord: Source,
): Span[] | undefined {
  const derived: { result: Figure; spans: Span[] }[] = [];
  const sameAs = (operand: Figure) => (earlier: { result: Figure }) =>
    earlier.result.value === operand.value ||
    Math.abs(earlier.result.value * (earlier.result.rate ?? 0) - operand.value) < 1e-12;
  const source: Source = (operand) => derived.find(sameAs(operand))?.spans ?? inRecord(operand);
  for (const { expression, result } of readSteps(folded).slice(-MOST_STEPS)) {
    const worked = work(expression, source, 'term');
    if (!worked || worked.spans.length === 0 || !Number.isFinite(worked.full)) continue;
    if (worked.full !== 0 && Math.abs(worked.nudged / worked.full - 1) < 1e-9) continue;
    const isRate = answer.rate !== undefined || (asked.wantsRate && isBare(answer));
    if (comesTo(worked, answer, isRate) && signFits(worked.full, answer, asked)) return worked.spans;
    if (result && comesTo(worked, result, result.rate !== undefined))
      derived.push({ result, spans: worked.spans });
  }
  return undefined;
}
