import type { MeasuredArm, MeasuredSeries, Metric, MetricContext } from '../editions/edition.js';
import { editionOf, findKind } from '../editions/index.js';
import type { History } from '../ledger/history.js';
import type { Method } from '../schema/method.js';
import type { GateInput } from './gate.js';
import { type ArmReport, RUNS_TO_PASS } from './report.js';

function listMetrics(context: MetricContext): Metric[] {
  const edition = editionOf(context.method.edition);
  const ofKind = findKind(edition, context.method.kind).listMetrics?.(context) ?? [];
  const byId = new Map([...edition.listMetrics(context), ...ofKind].map((metric) => [metric.id, metric]));
  return [...byId.values()];
}

/** Those that an arm of this study could have, before any has run. */
export const listPossibleMetrics = (method: Method): Metric[] =>
  listMetrics({ method, arm: '', system: { kind: '', access: '' }, has: () => true });

/** An arm's runs, with the metrics that apply to them. */
export function toMeasuredArm(runs: MeasuredArm['runs'], known: Omit<MetricContext, 'has'>): MeasuredArm {
  const metrics = listMetrics({ ...known, has: (fact) => runs.some(({ table }) => table.facts.has(fact)) });
  return { id: known.arm, system: known.system, runs, metrics };
}

function listCarried(history: History, arm: string, series: number): number[] {
  const from = history.carriedFrom(arm, series);
  return from === undefined ? [] : [from, ...listCarried(history, arm, from)];
}

async function readOne(
  { id: arm, runs: reports }: ArmReport,
  series: number,
  current: MeasuredArm | undefined,
  { history, outcomes }: GateInput,
): Promise<MeasuredSeries | undefined> {
  const assessed = reports
    .filter((run) => run.published && run.series === series)
    .flatMap(({ id }) => (history.runs.get(id)?.assessments.slice(-1) ?? []).map((last) => ({ id, last })));
  const line = history.series.find((one) => one.arm === arm && one.series === series);
  const method = current ? history.method : assessed.at(-1)?.last.method;
  // A series that did not pass is published too, where a later one carries its answers.
  if (!line || !method || assessed.length < RUNS_TO_PASS) return undefined;
  const runs: MeasuredArm['runs'] = [];
  for (const { id, last } of current ? [] : assessed) runs.push({ id, table: await outcomes.table(last) });
  return {
    // Today's prices may be another model's, so an earlier series has no cost.
    ...(current ?? toMeasuredArm(runs, { method, arm, system: line.system })),
    id: `${arm}@${series}`,
    arm,
    series,
    isCurrent: current !== undefined,
    method,
    isComparable: history.isInStep(arm, series),
    roster: await outcomes.roster(method),
    carries: listCarried(history, arm, series),
  };
}

/** Every series that passed, of each arm that has one which is no longer current. */
export async function readSeries(
  arms: ArmReport[],
  measured: MeasuredArm[],
  input: GateInput,
): Promise<MeasuredSeries[]> {
  const found: MeasuredSeries[] = [];
  for (const arm of arms) {
    const published = arm.runs.filter((run) => run.published);
    if (!published.some(({ status }) => status === 'superseded')) continue;
    for (const [series, { status }] of new Map(published.map((run) => [run.series, run]))) {
      const current = status === 'superseded' ? undefined : measured.find(({ id }) => id === arm.id);
      const one = await readOne(arm, series, current, input);
      if (one) found.push(one);
    }
  }
  return found;
}
