import { isRecord } from '../../digest/json.js';
import type { Check, Edition, Graded, RunContext } from '../edition.js';

/** The fact of a row whose source kept its scores and not its reply. */
const UNREPLIED = 'unreplied';

const lacksReply = ({ row }: Graded): boolean =>
  !row.error && row.sourceScores !== undefined && isRecord(row.reply) && !('answer' in row.reply);

/** Only the source's own scores can stand for its replies. Any other grader would take them for blanks. */
function isScoredBySource({ method: { grader, scorers = {} }, start }: RunContext): boolean {
  const isWaivable = start?.source?.cannotShow['no-blanks'] !== undefined;
  const isOwn = Object.values(scorers).every(({ kind }) => kind === 'imported');
  return isWaivable && isOwn && (grader.kind === 'none' || grader.kind === 'scorer');
}

const ADAPTED: Partial<Record<Check['id'], (check: Check) => Check['inspect']>> = {
  'no-blanks': (check) => (context) => {
    const inspection = check.inspect(context);
    const found = isScoredBySource(context) ? undefined : 'has no reply for the grader or a scorer to read';
    return {
      ...inspection,
      row: (graded, index) => (graded.facts[UNREPLIED] ? found : inspection.row?.(graded, index)),
    };
  },
  // With no text, every run has the same answers. A copy still shows by its stamps.
  fresh: (check) => (context) => {
    if (!isScoredBySource(context)) return check.inspect(context);
    return check.inspect({
      ...context,
      earlier: context.earlier.map((run) => ({ ...run, sameSeries: false })),
    });
  },
};

/** Lets an imported row have scores and no reply, and claims nothing that only a reply could show. */
export const withUnreplied = (edition: Edition): Edition => ({
  ...edition,
  gradeRow(question, row, arm, grader) {
    const graded = edition.gradeRow(question, row, arm, grader);
    if (arm.kind !== 'imported' || !question.answerable || !lacksReply(graded)) return graded;
    return {
      ...graded,
      ruling: { grader: 'none', verdict: 'answered', reason: 'the source kept no reply', figure: false },
      outcome: 'scored',
      facts: { ...graded.facts, [UNREPLIED]: 1 },
    };
  },
  checks: edition.checks.map((check) => ({ ...check, inspect: ADAPTED[check.id]?.(check) ?? check.inspect })),
  listMetrics: (context) =>
    edition.listMetrics(context).filter(({ id }) => id !== 'refused_answerable' || !context.has(UNREPLIED)),
  makeClaims(input) {
    const silent = input.arms.filter(({ runs }) => runs.some(({ table }) => table.facts.has(UNREPLIED)));
    const unknown = new Set(silent.map(({ id }) => `${id}.text_differs`));
    return edition.makeClaims(input).filter(({ id }) => !unknown.has(id));
  },
});
