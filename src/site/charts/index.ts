import { chooseHeadline } from '../../claims/headline.js';
import type { Claim } from '../../schema/claim.js';
import { OUTCOMES } from '../../schema/outcome.js';
import { claimPage } from '../../schema/release.js';
import { claimRows, renderCsv } from '../files/csv.js';
import type { Output } from '../files/output.js';
import type { OpenStudy } from '../model/study.js';
import type { Chart, Charts, StudyFacts } from '../model/types.js';
import { shortened } from '../words/format.js';
import { grouped, groupName, mainClaims, nameSubject, outcomeClaims, seriesName } from '../words/lookup.js';
import { differencesPoint, movedPoint, outcomesPoint, spreadPoint } from '../words/points.js';
import { findTwin, nameTwin } from '../words/review.js';
import { type Datum, Drawing, WIDTHS } from './drawing.js';
import { drawMoved, gridColumns } from './moved.js';
import { drawOutcomes } from './outcomes.js';
import { drawPlot, listPoints } from './plot.js';
import { planReviewCharts } from './reviewed.js';
import { type Block, drawSpreads } from './spreads.js';
import { buildSpec, drawn, inlineSvg, standaloneSvg } from './svg.js';

/** A chart shows whole metrics up to this many rows. Its table has them all. */
const MOST_ROWS = 36;
const MOST_SCORES = 2;

/** The claims that get a chart: the rates in one, and a few other metrics each in its own. */
function charted(study: StudyFacts, claims: Claim[]): Claim[][] {
  // What a kind of study measures for itself says more than the finer outcomes, which the bars show too.
  const own = study.metrics.map(({ id }) => id).filter((id) => id !== 'correct' && !(id in OUTCOMES));
  const lead = chooseHeadline(study);
  const first = [lead && nameTwin(lead), 'invented', 'correct', 'refused_answerable', ...own];
  const rank = ([{ metric }]: [Claim, ...Claim[]]): number =>
    first.includes(metric) ? first.indexOf(metric) : first.length;
  const metrics = grouped(claims, ({ metric }) => metric).sort((a, b) => rank(a) - rank(b));
  const kept = new Set<Claim>();
  for (const rates of metrics.filter(([{ unit }]) => unit === 'rate')) {
    if (kept.size === 0 || kept.size + rates.length <= MOST_ROWS) for (const claim of rates) kept.add(claim);
  }
  const scores = metrics.filter(([{ unit }]) => unit !== 'rate').slice(0, MOST_SCORES);
  return [claims.filter((claim) => kept.has(claim)), ...scores].filter((some) => some.length > 0);
}

/** The shorter list goes inside: one arm's metrics under its name, or many arms under each metric. */
function buildBlocks(study: StudyFacts, claims: Claim[]): Block[] {
  const subject = (claim: Claim): string => nameSubject(study, claim);
  const title = (claim: Claim): string => claim.title;
  const subjects = grouped(claims, ({ arm, against }) => `${arm} ${against}`);
  const bySubject = subjects.length === 1 || (claims[0]?.against !== undefined && subjects.length <= 5);
  const [outer, inner] = bySubject ? [subject, title] : [title, subject];
  return (bySubject ? subjects : grouped(claims, ({ metric }) => metric)).map((some) => ({
    heading: outer(some[0]),
    rows: some.map((claim) => ({ label: inner(claim), claim })),
  }));
}

/** Draws a study's charts for its page, and writes each one's SVG, data and spec. */
export async function drawCharts(open: OpenStudy, base: string, output: Output): Promise<Charts> {
  const study = open.facts;
  const href = (reference: string): string =>
    base + claimPage(study.id, reference.slice(study.id.length + 1));
  const source = `Source: ${shortened(study.title, 90)} (methodology ${study.method?.version})`;

  async function chart(id: string, title: string, draw: (drawing: Drawing) => Datum[]): Promise<Chart> {
    const [wide, narrow] = [new Drawing(study.id, 'wide'), new Drawing(study.id, 'narrow')];
    const data = draw(wide);
    draw(narrow);
    const picture = await drawn(wide);
    const path = `${study.folder}/charts/${id}`;
    output.write(`${path}.svg`, standaloneSvg(picture, WIDTHS.wide, shortened(title, 96), source));
    output.write(`${path}.csv`, renderCsv(data));
    output.write(`${path}.vl.json`, `${JSON.stringify({ ...buildSpec(wide), description: title })}\n`);
    return {
      id,
      title,
      wide: inlineSvg(picture, WIDTHS.wide, title, href),
      narrow: inlineSvg(await drawn(narrow), WIDTHS.narrow, title, href),
    };
  }
  const spreads = (id: string, title: string, blocks: Block[]): Promise<Chart> =>
    chart(id, title, (drawing) => {
      drawSpreads(drawing, blocks);
      return claimRows(
        study.id,
        blocks.flatMap(({ rows }) => rows.map(({ claim }) => claim)),
      );
    });

  const charts: Charts = { rates: [], differences: [], reviewed: [], exhibits: [] };
  const outcomes = outcomeClaims(study);
  if (outcomes.length > 0) {
    charts.outcomes = await chart('outcomes', outcomesPoint(study), (drawing) => {
      drawOutcomes(drawing, study);
      return claimRows(study.id, outcomes);
    });
  }
  for (const [name, which, point] of [
    ['rates', 'own', spreadPoint],
    ['differences', 'differences', differencesPoint],
  ] as const) {
    for (const claims of charted(study, mainClaims(study, which))) {
      const [first] = claims;
      const [id, lead] =
        first?.unit === 'rate' ? [name, ''] : [`${name}-${first?.metric}`, `${first?.title}. `];
      charts[name].push(await spreads(id, lead + point(claims), buildBlocks(study, claims)));
    }
  }

  for (const { id, title, blocks } of planReviewCharts(study, MOST_ROWS)) {
    charts.reviewed.push(await spreads(id, title, blocks));
  }
  const headline = chooseHeadline(study);
  const lead = headline && (findTwin(study, headline) ?? headline);
  const byGroup = study.claims.filter(
    (one) => one.metric === lead?.metric && one.group !== undefined && !one.against,
  );
  if (byGroup.length > 0 && byGroup.length <= MOST_ROWS) {
    const blocks = grouped(byGroup, ({ group }) => `${group}`).map((some) => ({
      heading: groupName(some[0].group ?? ''),
      rows: some.map((claim) => ({ label: nameSubject(study, claim), claim })),
    }));
    charts.groups = await spreads('groups', `“${lead?.title}” in each group of questions`, blocks);
  }

  const columns = gridColumns(open);
  const moved = await chart('moved', movedPoint(study), (drawing) =>
    drawMoved(drawing, study, open, columns),
  );
  charts.moved = { ...moved, columns: columns.length };

  for (const [index, exhibit] of study.exhibits.entries()) {
    if (exhibit.type !== 'plot' || listPoints(study, exhibit).length === 0) continue;
    const names = exhibit.series.map((series) => seriesName(study, series));
    charts.exhibits[index] = await chart(
      `figure-${exhibit.id.replace(/[^\w-]/g, '-')}`,
      exhibit.title,
      (drawing) => {
        drawPlot(drawing, study, exhibit);
        return listPoints(study, exhibit).map(({ order: _, series, ...point }) => ({
          series: names[series],
          ...point,
        }));
      },
    );
  }
  return charts;
}
