import { sameValue } from '../digest/canonical.js';
import type { LineOf } from '../schema/ledger.js';
import type { History } from './history.js';
import { isClean, isOpen, type RunRecord } from './runs.js';

/** The clean runs of the series before, where this one carries it, that have no run here which counts. */
export function listUncarried(
  history: History,
  arm: string,
  series: number,
  counts: (run: RunRecord) => boolean = isClean,
): RunRecord[] {
  const from = history.carriedFrom(arm, series);
  const runs = history.runsOf(arm);
  const carried = new Set(runs.filter(counts).map(({ start }) => start.carries?.run));
  return runs.filter((run) => run.series === from && isClean(run) && !carried.has(run.id));
}

/** The runs that the arm's next runs must carry, in order. One whose carrier is void is carried again. */
export const listDue = (history: History, arm: string): RunRecord[] =>
  listUncarried(history, arm, history.seriesOf(arm)?.series ?? 0, (run) => isClean(run) || isOpen(run));

/** Why the ledger does not let this series of the arm be carried into the next, if it does not. */
export function findObstacle(history: History, arm: string, from: number): string | undefined {
  const runs = history.runsOf(arm).filter(({ series }) => series === from);
  const own = runs.find(isClean)?.assessments.at(-1)?.method;
  if (!own) return `series ${from} has no clean run`;
  if (runs.some(({ start }) => start.source)) return 'its runs were imported';
  if (history.runsOf(arm).some(({ series, seal }) => series > from && seal))
    return `series ${from + 1} already has a sealed run`;
  const [unfinished] = [...runs.filter(isOpen), ...listUncarried(history, arm, from)];
  if (unfinished) return `${unfinished.id} was never ${unfinished.seal ? 'carried' : 'finished'}`;
  if (!history.isInStep(arm, from)) return `series ${from} was not regraded under the present method`;
  const [was, is] = [own, history.method].map((method) => method?.arms.find(({ id }) => id === arm));
  const isStricter =
    !was || !is || is.minMsPerRow > was.minMsPerRow || (was.deterministic && !is.deterministic);
  return isStricter ? 'its answers were not held to the present minMsPerRow or deterministic' : undefined;
}

export function verifyCarry(history: History, line: LineOf<'carry'>, refuse: (what: string) => never): void {
  const { arm, series } = line;
  const [before, latest] = history.series.filter((one) => one.arm === arm).slice(-2);
  if ((history.method?.edition ?? 1) === 1) refuse('Edition 1 carries no answers.');
  if (latest?.series !== series || history.carriedFrom(arm, series))
    refuse(`Answers are carried into another series than the latest of ${arm}, or twice.`);
  if (!sameValue(before?.system, latest?.system) || before?.settings === latest?.settings)
    refuse(`Answers of ${arm} are carried into a series that does not only add questions.`);
  const obstacle = findObstacle(history, arm, series - 1);
  if (obstacle) refuse(`The answers of ${arm} cannot be carried: ${obstacle}.`);
}

/** Gives the run that a start carries. The ledger picks it, so no author can. */
export function verifySource(
  history: History,
  { run, arm, carries, source }: LineOf<'start'>,
  refuse: (what: string) => never,
): RunRecord | undefined {
  const [due] = listDue(history, arm);
  if (carries?.run !== due?.id || (carries && source))
    refuse(`The run ${run} must carry the answers of ${due?.id ?? 'no other'}.`);
  if (carries?.sha256 !== due?.seal?.sha256)
    refuse(`The run ${run} names ${due?.id} by another hash than its own.`);
  return due;
}
