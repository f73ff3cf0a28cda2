import type { MeasuredArm } from '../../editions/edition.js';
import { isCorrect } from '../../schema/outcome.js';
import type { TableRow } from '../../sealed/outcome-table.js';
import type { Warning } from '../report.js';
import type { Cell, Exhibit, Grid, Plot } from './exhibit.js';
import type { KindView } from './kind.js';

export const isRight = ({ outcome }: TableRow): boolean =>
  isCorrect(outcome) || outcome === 'right_without_tool';

/** The endings of the arms' metric ids that start so, such as the bins of `confidence_0`, `confidence_20` and so on. */
export function listEndings({ arms }: KindView, start: string): string[] {
  const ids = new Set(arms.flatMap(({ metrics }) => metrics.map(({ id }) => id)));
  return [...ids].flatMap((id) => (id.startsWith(start) ? id.slice(start.length) : []));
}

/** A claim's cell, or a dash where there is no such claim. */
export function cell(view: KindView, claim: string, part?: string): Cell {
  return view.claim(claim) ? { claim, part } : { text: '–' };
}

type Heading = Pick<Grid, 'id' | 'title' | 'text'>;

/** A row for each arm and a column for each metric. What has no published claim is left out. */
export function armGrid(
  view: KindView,
  heading: Heading,
  columns: [title: string, metric: string, part?: string][],
): Exhibit[] {
  const shown = columns.filter(([, id]) => view.arms.some((arm) => view.claim(`${arm.id}.${id}`)));
  if (shown.length === 0) return [];
  const rows = view.arms.map((arm) => [
    { arm: arm.id },
    ...shown.map(([, id, part]) => cell(view, `${arm.id}.${id}`, part)),
  ]);
  return [{ type: 'grid', ...heading, columns: ['Arm', ...shown.map(([title]) => title)], rows }];
}

/** The plot without the points whose claims are withheld or undefined, and no plot where that leaves none. */
export function plot(view: KindView, given: Omit<Plot, 'type'>): Exhibit[] {
  const exists = (coordinate: string | number): boolean =>
    typeof coordinate === 'number' || view.claim(coordinate) !== undefined;
  const series = given.series
    .map((one) => ({ ...one, points: one.points.filter(({ x, y }) => exists(x) && exists(y)) }))
    .filter(({ points }) => points.length > 0);
  return series.length > 0 ? [{ type: 'plot', ...given, series }] : [];
}

/** For each run of an arm, the keys of the questions whose rows pass a test. */
export function keysWhere(view: KindView, arm: MeasuredArm, test: (row: TableRow) => boolean): string[][] {
  return arm.runs.map(({ table }) => {
    const read = table.makeReader();
    return view.roster.commitments.flatMap(({ key, excluded }, index) => {
      const row = excluded ? undefined : read(index);
      return row && test(row) ? key : [];
    });
  });
}

/** Luck gets a few such questions right. A quarter of them is more than luck. */
const SUSPICIOUS_SHARE = 0.25;

export function rightWithoutCalling(view: KindView): Warning[] {
  return view.arms.flatMap((arm) => {
    const needing = keysWhere(view, arm, (row) => row.fact('needsTool') === 1).flat().length;
    const found = keysWhere(view, arm, (row) => row.fact('noToolUsed') === 1 && isRight(row));
    if (needing === 0 || found.flat().length < SUSPICIOUS_SHARE * needing) return [];
    const run = found.findIndex((keys) => keys.length > 0);
    return {
      code: 'right-without-calling',
      text:
        `${view.nameArm(arm.id)} scores well on questions that need a tool without calling one. ` +
        'It may know the answers, or the questions may not need the tool.',
      run: arm.runs[run]?.id,
      questions: found[run]?.slice(0, 20),
    };
  });
}
