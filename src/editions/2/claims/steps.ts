import type { Commitment } from '../../../schema/run.js';
import type { ClaimsInput, MeasuredSeries, Metric, Step, Trends } from '../../edition.js';
import { compare, type Draft, measure } from './measure.js';

/** `posed` covers a question's wording and its reference, so one that changed in either is not shared. */
function listShared(later: MeasuredSeries, earlier: MeasuredSeries): Step['shared'] {
  if (!later.isComparable || !earlier.isComparable) return [];
  const shared: Step['shared'] = [];
  later.roster.commitments.forEach(({ key, posed, excluded }, index) => {
    const place = earlier.roster.indexOfKey.get(key) ?? -1;
    const was = earlier.roster.commitments[place];
    if (posed && was?.posed === posed && !was.excluded && !excluded) shared.push([index, place]);
  });
  return shared;
}

/**
 * Each series against the last one before it whose answers it does not carry: beside its own answers, a series
 * that fell and was then extended would look unchanged.
 */
function listSteps({ method, series = [] }: Pick<ClaimsInput, 'method' | 'series'>): Step[] {
  return series.flatMap((later) => {
    const before = series.filter(
      (one) => one.arm === later.arm && one.series < later.series && !later.carries.includes(one.series),
    );
    const isExpected = ({ id }: MeasuredSeries): boolean =>
      method.expectations.some(({ against }) => against === id);
    return before
      .filter((earlier) => earlier === before.at(-1) || isExpected(earlier))
      .map((earlier) => ({
        later,
        earlier,
        isPrevious: earlier === before.at(-1),
        prefix: `${later.isCurrent ? later.arm : later.id}-vs-${earlier.id}`,
        shared: listShared(later, earlier),
      }));
  });
}

/** An arm that gains a tool can answer more, so the series may differ in which questions a metric is about. */
function selectInScope({ later, earlier, shared }: Step, { over }: Metric): Step['shared'] {
  if (!over) return shared;
  const readers = [later, earlier].map(({ runs }) => runs[0]?.table.makeReader());
  return shared.filter((pair) =>
    pair.every((index, side) => {
      const row = readers[side]?.(index);
      return row !== undefined && over(row);
    }),
  );
}

function compareMetric(step: Step, metric: Metric, input: ClaimsInput): Draft | undefined {
  const { later, earlier } = step;
  const former = earlier.metrics.find(({ id }) => id === metric.id);
  if (!former) return undefined;
  const pairs = selectInScope(step, metric);
  // Each roster numbers its clusters anew, and units must pair up, so both series take the later one's.
  const commitments = [...earlier.roster.commitments];
  for (const [index, place] of pairs) commitments[place] = later.roster.commitments[index] as Commitment;
  const toSlice = (side: 0 | 1) => ({ indexes: pairs.map((pair) => pair[side]), suffix: '' });
  const id = later.isCurrent ? later.arm : later.id;
  const a = measure({ ...later, id }, metric, toSlice(0), { ...input, roster: later.roster });
  const b = measure(earlier, former, toSlice(1), { ...input, roster: { ...earlier.roster, commitments } });
  const draft = a && b && compare(a, { ...b, indexes: a.indexes }, metric, input);
  if (!draft) return undefined;
  const formula = `${a.draft.id} minus ${b.draft.id}, paired on the questions that both series share`;
  return { ...draft, series: earlier.series, formula };
}

function compareStep(step: Step, input: ClaimsInput, comparisons: number): Draft[] {
  const pair: [string, string] = [step.later.id, step.earlier.id];
  const method = { ...input.method, comparisons: Array.from({ length: comparisons }, () => pair) };
  return step.later.metrics
    .filter(({ role }) => role === 'main')
    .flatMap((metric) => compareMetric(step, metric, { ...input, method }) ?? []);
}

export const trends: Trends = { listSteps, compareStep };
