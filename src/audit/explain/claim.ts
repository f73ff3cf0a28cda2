import { findClaim } from '../../claims/lookup.js';
import type { RunReport, StudyReport } from '../../claims/report.js';
import type { Claim } from '../../schema/claim.js';
import { TercetError } from '../../schema/error.js';
import { isPublishersWord } from '../../schema/scorer.js';
import { listReviewedRows } from './reviewed-rows.js';
import { type Behind, rowsBehind } from './rows.js';
import { ambiguous, type Subject, type Suggest } from './subject.js';

export interface ExplainedClaim extends Behind {
  type: 'claim';
  study: string;
  version?: string;
  claim: Claim;
  /** The two sides of a difference. Of a rank: the arm's own value, then its real differences from other arms. */
  sides: Claim[];
  /** Its scores were given by a scorer that no audit can run again. */
  isPublishersWord?: boolean;
  runs: RunReport[];
}

/** Two series are compared on the questions that they share, so their own claims would be of other questions. */
function sumSeries(
  { title, formula, unit, metric, questions, published, ...claim }: Claim,
  reports: RunReport[],
): Claim[] {
  return [claim.arm, claim.against ?? ''].map((arm, side) => {
    const runs = claim.runs.filter((_, at) => (reports[at]?.series === claim.series) === (side === 1));
    const [count = 0, of = 1] = (['count', 'of'] as const).map((key) =>
      runs.reduce((sum, run) => sum + (run[key] ?? 0), 0),
    );
    return {
      id: `${arm}.${metric}`,
      published,
      arm,
      metric,
      title,
      formula,
      unit,
      questions,
      count,
      of,
      mean: count / of,
      runs,
    };
  });
}

function listSides(claim: Claim, report: StudyReport, runs: RunReport[]): Claim[] {
  const { id, arm, against, series, rankBy } = claim;
  if (rankBy !== undefined) {
    const isRival = (one: Claim): boolean =>
      one.metric === rankBy &&
      one.group === undefined &&
      one.series === undefined &&
      [one.arm, one.against].includes(arm);
    const real = report.claims.filter((one) => isRival(one) && one.verdict === 'real');
    return [findClaim(report, `${arm}.${rankBy}`) ?? [], real].flat();
  }
  if (against === undefined) return [];
  if (series !== undefined) return sumSeries(claim, runs);
  return [arm, against].flatMap((side) => findClaim(report, side + id.slice(id.indexOf('.'))) ?? []);
}

export async function explainClaim(
  target: string,
  id: string,
  subjects: Subject[],
  mostRows: number,
  suggest: Suggest,
): Promise<ExplainedClaim> {
  const hasArm = ({ history }: Subject): boolean =>
    history.series.some(({ arm }) => ['.', '@', '-vs-'].some((mark) => id.startsWith(arm + mark)));
  const found: ExplainedClaim[] = [];
  const known: string[] = [];
  let withheld: string | undefined;
  for (const { id: study, history, load } of subjects.filter(hasArm)) {
    const loaded = await load();
    const { claims, arms, formerArms, version, reasons } = loaded.report;
    const allRuns = [...arms, ...formerArms].flatMap((arm) => arm.runs);
    const claim = claims.find((one) => one.id === id);
    known.push(...claims.filter(({ against }) => !against || id.includes('-vs-')).map((one) => one.id));
    withheld ??= reasons[0] ?? loaded.report.withheld;
    if (!claim) continue;
    const runs = claim.runs.flatMap(({ id: run }) => allRuns.filter((one) => one.id === run));
    const scorer =
      claim.range && history.runs.get(runs[0]?.id ?? '')?.assessments.at(-1)?.method.scorers?.[claim.metric];
    found.push({
      type: 'claim',
      study,
      version,
      claim,
      sides: listSides(claim, loaded.report, runs),
      isPublishersWord: scorer && isPublishersWord(scorer),
      runs,
      ...(await (claim.review
        ? listReviewedRows(claim, loaded, mostRows)
        : rowsBehind(claim, history, loaded, mostRows))),
    });
  }
  if (found.length > 1)
    throw ambiguous(
      target,
      found.map(({ study }) => `${study}/${id}`),
      'Put the study before it.',
    );
  if (found[0]) return found[0];
  const arms = [
    ...new Set(subjects.flatMap(({ history }) => history.series.map(({ arm }) => `${arm}.invented`))),
  ];
  throw new TercetError({
    code: 'not-found',
    what: `There is no published claim, run or hash "${target}".${withheld ? ` It may be withheld: ${withheld}` : ''}`,
    fix:
      known.length + arms.length > 0
        ? suggest(id, known.length > 0 ? known : arms)
        : 'Make runs first, with `tercet run`.',
  });
}
