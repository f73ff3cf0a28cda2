import type { Outcome } from '../../schema/outcome.js';
import type { OutcomeTable } from '../../sealed/outcome-table.js';
import type { Check, Edition, Graded, Metric, RunContext, Unusable } from '../edition.js';
import { isAnswerable } from './review/order.js';

/** In the order in which they name a row's fault. */
const EXCUSED = ['no-errors', 'not-truncated', 'no-blanks'];

export const isUnusable = (outcome: Outcome | null | undefined): boolean =>
  outcome === 'unusable_answerable' || outcome === 'unusable_unanswerable';

// 0.03 × 100 is a hair under 3 in floating point.
const countAllowed = (share: number, questions: number): number => Math.floor(share * questions + 1e-9);

function findExcess(table: OutcomeTable, share: number, answerable: boolean): string | undefined {
  const side = Object.entries(table.counts()).filter(([id]) => isAnswerable(id as Outcome) === answerable);
  const total = side.reduce((sum, [, count]) => sum + count, 0);
  const [, found = 0] = side.find(([id]) => isUnusable(id as Outcome)) ?? [];
  const allowed = countAllowed(share, total);
  if (found <= allowed) return undefined;
  return `${found} of ${total} ${answerable ? '' : 'un'}answerable rows are unusable, and allowUnusable lets ${allowed} be`;
}

function setAside(graded: Graded, why: string, edition: number): void {
  graded.ruling = { grader: `reader/${edition}`, verdict: null, reason: `not graded: ${why}`, figure: false };
  graded.outcome = isAnswerable(graded.outcome ?? 'wrong') ? 'unusable_answerable' : 'unusable_unanswerable';
  graded.trace = undefined;
  graded.scores = undefined;
  const isOfAnswer = (fact: string): boolean => /^(?:score\.|figure$|confidence$)/.test(fact);
  graded.facts = Object.fromEntries(Object.entries(graded.facts).filter(([fact]) => !isOfAnswer(fact)));
}

function sortOut(checks: readonly Check[]): Unusable['wrapRefiner'] {
  return (refine, context) => {
    const inspections = EXCUSED.map((id) => checks.find((check) => check.id === id)?.inspect(context));
    return (graded) => {
      const why = inspections.map((inspection) => inspection?.row?.(graded, 0)).find(Boolean);
      // The study's kind decides which side a question is on, and it needs an outcome to start from.
      if (why) graded.outcome = graded.question.answerable ? 'wrong' : 'invented';
      refine(graded);
      if (why) setAside(graded, why, context.grader.edition.number);
    };
  };
}

/** The check passes over unusable rows, unless their side has more than the study allows. */
function excuse(check: Check, context: RunContext, share: number): ReturnType<Check['inspect']> {
  const inspection = check.inspect(context);
  const most = countAllowed(share, context.set.commitments.length);
  const excused: { id: string; found: string; answerable: boolean }[] = [];
  let seen = 0;
  return {
    row(graded, index) {
      const { outcome, question } = graded;
      if (!outcome || !isUnusable(outcome)) return inspection.row?.(graded, index);
      const found = check.id === 'readable' ? undefined : inspection.row?.(graded, index);
      // Past this, no way of counting sides can save the run, so it may stop early.
      if (++seen > most) return found && `${found}, and allowUnusable lets no more be`;
      if (found) excused.push({ id: question.id, found, answerable: isAnswerable(outcome) });
      return undefined;
    },
    end(run, offend) {
      const observed = inspection.end(run, offend);
      const excess = [false, true].map((side) => findExcess(run.table, share, side));
      for (const { id, found, answerable } of excused) {
        if (excess[Number(answerable)]) offend(`${found}; ${excess[Number(answerable)]}`, id);
      }
      const isExcused = excused.length > 0 && typeof observed === 'string' && !excess.some(Boolean);
      return isExcused
        ? `${observed}; ${excused.length} did not pass, which allowUnusable permits`
        : observed;
    },
  };
}

function defineRate(id: string, title: string, answerable?: boolean): Metric {
  const side =
    answerable === undefined ? 'all rows' : `rows of ${answerable ? '' : 'un'}answerable questions`;
  return {
    id,
    title,
    formula: `rows that were blank, cut off, filtered or failed, over ${side}`,
    unit: 'rate',
    gate: 'arm',
    role: answerable === undefined ? 'main' : 'detail',
    over: (row) => row.answerable === (answerable ?? row.answerable),
    value: (row) => isUnusable(row.outcome),
  };
}

const METRICS = [
  defineRate('unusable', 'Unusable'),
  defineRate('unusable_answerable', 'Unusable, of answerable questions', true),
  defineRate('unusable_unanswerable', 'Unusable, of unanswerable questions', false),
];

/** `allowUnusable`. claims/measure.ts makes each interval cover both ways that such a row could have gone. */
export function withUnusable(edition: Edition): Edition {
  return {
    ...edition,
    unusable: { wrapRefiner: sortOut(edition.checks), findExcess },
    checks: edition.checks.map((check) => ({
      ...check,
      inspect(context) {
        const share = context.method.allowUnusable;
        const isExcused = share && [...EXCUSED, 'readable'].includes(check.id);
        return isExcused ? excuse(check, context, share) : check.inspect(context);
      },
    })),
    listMetrics: (context) => [
      ...edition.listMetrics(context),
      ...(context.method.allowUnusable ? METRICS : []),
    ],
  };
}
