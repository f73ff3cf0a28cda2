import { storedOutcomes } from '../claims/gate.js';
import { assumePilot, type Pilot, readPilot } from '../claims/planning/noise.js';
import { listPossibleMetrics, toMeasuredArm } from '../claims/series.js';
import type { MeasuredArm } from '../editions/edition.js';
import { editionOf } from '../editions/index.js';
import { type AssessmentRecord, isClean } from '../ledger/history.js';
import type { LineOf } from '../schema/ledger.js';
import { commitmentsPath } from '../sealed/question-set.js';
import { openIn } from '../store/files.js';
import type { GatedStudy } from './standing.js';

interface Sampled {
  line: LineOf<'series'>;
  runs: { id: string; assessment: AssessmentRecord }[];
}

const nameQuestions = ({ runs: [run] }: Sampled): string | undefined =>
  run && commitmentsPath(run.assessment.method);

/** Each arm's last series with a clean run on the latest questions. A lone arm is paired with the series before. */
function chooseSeries({ plan: { history }, standing }: GatedStudy): Sampled[] {
  const sampled = history.series.toReversed().flatMap((line): Sampled | [] => {
    const runs = history
      .runsOf(line.arm)
      .filter((run) => run.series === line.series && isClean(run) && !Object.hasOwn(standing.damaged, run.id))
      .flatMap(({ id, assessments }) => assessments.slice(-1).map((assessment) => ({ id, assessment })));
    return runs.length > 0 ? { line, runs } : [];
  });
  const alike = sampled.filter((one) => nameQuestions(one) === nameQuestions(sampled[0] ?? one));
  const latest = alike.filter((one) => one === alike.find(({ line }) => line.arm === one.line.arm));
  return latest.length > 1 ? latest : alike.slice(0, 2);
}

/** From the runs so far, those too that a change to the study is about to supersede. */
export async function findPilot(gated: GatedStudy): Promise<Pilot | undefined> {
  const { history, runsDir, runsWhere, method, set } = gated.plan;
  const preferred = method.ranking?.by?.replace(/^reviewed_/, '');
  const outcomes = storedOutcomes(openIn(runsDir), runsWhere);
  const tables = new Map(gated.measured.flatMap(({ runs }) => runs.map(({ id, table }) => [id, table])));
  const chosen = chooseSeries(gated);
  const then = chosen[0]?.runs[0]?.assessment.method;
  if (!then) return assumePilot(listPossibleMetrics(method), set, preferred);
  const arms: MeasuredArm[] = [];
  for (const { line, runs } of chosen) {
    const read: MeasuredArm['runs'] = [];
    for (const { id, assessment } of runs)
      read.push({ id, table: tables.get(id) ?? (await outcomes.table(assessment)) });
    arms.push(toMeasuredArm(read, { method: then, arm: line.arm, system: line.system }));
  }
  const roster = await outcomes.roster(then);
  const input = { edition: editionOf(then.edition), history, method: then, roster, arms, rounds: [] };
  return readPilot({ ...input, withhold: () => undefined }, preferred);
}
