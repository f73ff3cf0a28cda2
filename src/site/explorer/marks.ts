import type { MeasuredArm, Metric } from '../../editions/edition.js';
import { OUTCOME_IDS, OUTCOMES, type Outcome } from '../../schema/outcome.js';
import { differsBetweenRuns, type TableRow } from '../../sealed/outcome-table.js';
import type { OpenStudy } from '../model/study.js';
import type { ListedArm } from './arms.js';
import { CHANGED, type Entry, type Mark, type Show, TEXT_DIFFERS, type Value } from './catalogue.js';

const CHANGES = [
  { id: CHANGED, title: 'Changed between runs', kind: 'change' },
  { id: TEXT_DIFFERS, title: 'Worded differently between runs', kind: 'change' },
] as const;

const toOutcome = (id: string): Outcome | undefined => OUTCOME_IDS.find((one) => one === id);

/** Every outcome that occurs, and every measure of rows that a published claim has. */
export function listShows({ report }: OpenStudy, arms: MeasuredArm[]): Show[] {
  const claimed = new Set(report.claims.map(({ metric }) => metric));
  const counts = arms.flatMap(({ runs }) => runs.map(({ table }) => table.counts()));
  const metrics = new Map(arms.flatMap((arm) => arm.metrics).map((metric) => [metric.id, metric]));
  const outcomes = OUTCOME_IDS.filter(
    (id) => claimed.has(id) || (id !== 'scored' && counts.some((one) => one[id])),
  ).map(
    (id): Omit<Show, 'column'> => ({
      id,
      title: OUTCOMES[id].title,
      kind: 'outcome',
      isWithheld: (metrics.has(id) && !claimed.has(id)) || undefined,
    }),
  );
  const measures = [...metrics.values()]
    .filter(({ id, unit }) => claimed.has(id) && !toOutcome(id) && (unit === 'rate' || unit === 'score'))
    .map(
      ({ id, title, unit, better }): Omit<Show, 'column'> => ({
        id,
        title: better ? `Score: ${title}` : title,
        kind: better ? 'scorer' : 'measure',
        isScore: unit === 'score' || better !== undefined || undefined,
        isLowerBetter: better === 'lower' || undefined,
      }),
    );
  const shows: Omit<Show, 'column'>[] = [...outcomes, ...CHANGES, ...measures];
  return shows.map((show, at) => ({
    ...show,
    column: shows.slice(0, at).filter(({ isScore }) => isScore === show.isScore).length,
  }));
}

type Measure = (row: TableRow, index: number) => Value;

function measureRow({ over, value, weight }: Metric, row: TableRow): Value {
  if (over && !over(row)) return null;
  const added = Number(value(row));
  // Such a row is in neither the numerator nor the denominator.
  return added === 0 && weight && !weight(row) ? null : added;
}

/** By the very metric that the arm's claim is made with, wherever there is one. */
function findMeasure(arm: MeasuredArm, { id, kind }: Show): Measure {
  const column = id === CHANGED ? 'outcomes' : 'texts';
  if (kind === 'change') return (_, index) => Number(differsBetweenRuns(arm, column, index));
  const metric = arm.metrics.find((one) => one.id === id);
  if (metric) return (row) => measureRow(metric, row);
  const outcome = toOutcome(id);
  if (!outcome) return () => null;
  return (row) => (row.answerable === OUTCOMES[outcome].answerable ? Number(row.outcome === id) : null);
}

/** How each drawn answer was labelled, by its run and its question's key. */
function listReviews({ rounds }: OpenStudy): Map<string, Mark['review']> {
  const rows = rounds.flatMap(({ isCurrent, draws }) =>
    isCurrent ? draws.flatMap((draw) => draw.rows) : [],
  );
  return new Map(
    rows.map(({ run, key, agrees }) => [
      `${run} ${key}`,
      agrees === undefined ? 'open' : agrees ? 'agrees' : 'differs',
    ]),
  );
}

/** Measures answers, and keeps each different mark once. */
export class Marker {
  readonly marks: Mark[] = [];
  private readonly numbers = new Map<string, number>();
  private readonly reviews;
  private readonly runs;

  constructor(study: OpenStudy, arms: ListedArm[], shows: Show[]) {
    this.reviews = listReviews(study);
    this.runs = arms.flatMap((arm) => {
      const shared = shows.flatMap((show) => (show.isScore ? [] : findMeasure(arm, show)));
      const own = shows.flatMap((show) => (show.isScore ? findMeasure(arm, show) : []));
      return arm.runs.map(({ id, table }) => ({ id, arm, read: table.makeReader(), shared, own }));
    });
  }

  markQuestion(today: number, key: string): Pick<Entry, 'marks' | 'scores'> {
    const scores: Value[][] = [];
    const marks = this.runs.map(({ id, arm, read, shared, own }) => {
      const index = arm.findIndex(today);
      const row = read(index);
      for (const [column, measure] of own.entries()) {
        scores[column] ??= [];
        scores[column].push(row ? measure(row, index) : null);
      }
      const values = row ? shared.map((measure) => measure(row, index)) : [];
      const review = this.reviews.size > 0 ? this.reviews.get(`${id} ${key}`) : undefined;
      const { title, answerable } = row ? OUTCOMES[row.outcome] : {};
      return this.keep({ outcome: row?.outcome ?? null, title, answerable, review, values });
    });
    return { marks, scores: scores.length > 0 ? scores : undefined };
  }

  private keep(mark: Mark): number {
    const name = `${mark.outcome} ${mark.review} ${mark.values.join()}`;
    const number = this.numbers.get(name) ?? this.marks.push(mark) - 1;
    this.numbers.set(name, number);
    return number;
  }
}
