import type { Plot } from '../../claims/exhibits/exhibit.js';
import type { TrendReport } from '../../claims/report.js';
import { claimRows } from '../files/csv.js';
import type { Output } from '../files/output.js';
import type { OpenStudy } from '../model/study.js';
import type { Chart, Charts, StudyFacts } from '../model/types.js';
import { findLeadMetric } from '../words/finding.js';
import { hasOutcomes, mainClaims, outcomeClaims, seriesName } from '../words/lookup.js';
import { nameTopic } from '../words/measures.js';
import {
  differencesPoint,
  leadPoint,
  movedPoint,
  outcomesPoint,
  spreadPoint,
  trendPoint,
} from '../words/points.js';
import { listStandings, planCostPlot } from '../words/ranking.js';
import { listTrendMetrics } from '../words/trend.js';
import { buildBlocks, buildGroupBlocks, buildLeadBlocks, chooseCharted, MOST_ROWS } from './blocks.js';
import { drawMoved, gridColumns } from './moved.js';
import { drawOutcomes } from './outcomes.js';
import { drawPairs } from './pairs.js';
import { drawPlot, listPoints } from './plot.js';
import { Printer } from './printer.js';
import { planReviewCharts } from './reviewed.js';
import { drawSpreads } from './spreads.js';
import { drawTrend, listTrend } from './trend.js';

/** The home page shows this many rows of a study's first chart. */
const BRIEF_ROWS = 6;
/** The other arms' trends are in tables. */
const MOST_TRENDS = 8;

export const NO_CHARTS: Charts = { rates: [], differences: [], reviewed: [], exhibits: [], trends: [] };

async function printLead(printer: Printer, study: StudyFacts): Promise<Pick<Charts, 'lead' | 'brief'>> {
  const blocks = buildLeadBlocks(study);
  const [first] = blocks;
  if (!first) return {};
  const lead = await printer.printSpreads('finding', leadPoint(study, blocks), blocks);
  if (blocks.flatMap(({ rows }) => rows).length <= BRIEF_ROWS)
    return { lead, brief: { svg: lead.narrow, left: 0 } };
  const rows = first.rows.slice(0, BRIEF_ROWS);
  const svg = await printer.sketch(first.heading, 'narrow', (drawing) =>
    drawSpreads(drawing, [{ ...first, rows }]),
  );
  return { lead, brief: { svg, left: first.rows.length - rows.length } };
}

function printPlot(printer: Printer, study: StudyFacts, plot: Plot): Promise<Chart> | undefined {
  const points = listPoints(study, plot);
  if (points.length === 0) return undefined;
  const names = plot.series.map((series) => seriesName(study, series));
  return printer.print(`figure-${plot.id.replace(/[^\w-]/g, '-')}`, plot.title, (drawing) => {
    drawPlot(drawing, study, plot);
    return points.map(({ order: _, series, ...point }) => ({ series: names[series], ...point }));
  });
}

async function printRanking(printer: Printer, study: StudyFacts): Promise<Pick<Charts, 'pairs' | 'cost'>> {
  const standings = listStandings(study);
  if (!standings[0]) return {};
  const title = `Which arms can be told apart on ${nameTopic(standings[0].claim)}`;
  const plot = planCostPlot(standings);
  return {
    pairs:
      standings.length > 2
        ? await printer.print('pairs', title, (drawing) => drawPairs(drawing, study, standings))
        : undefined,
    cost: plot && (await printPlot(printer, study, plot)),
  };
}

async function printTrend(
  printer: Printer,
  study: StudyFacts,
  trend: TrendReport,
): Promise<Charts['trends']> {
  const charts: Charts['trends'] = [];
  for (const metrics of trend.series.length > 1 ? listTrendMetrics(study, trend) : []) {
    const claims = metrics.flatMap((metric) =>
      listTrend(study, trend.series, metric).flatMap((one) => one ?? []),
    );
    const id = `trend-${trend.arm}${claims[0]?.unit === 'rate' ? '' : `.${metrics[0]}`}`;
    const chart = await printer.print(id, trendPoint(study, trend, metrics), (drawing) => {
      drawTrend(drawing, study, trend.series, metrics);
      return claimRows(study.id, claims);
    });
    charts.push({ ...chart, arm: trend.arm });
  }
  return charts;
}

async function printMeasures(
  printer: Printer,
  study: StudyFacts,
  which: 'own' | 'differences',
): Promise<Chart[]> {
  const [name, point] = which === 'own' ? ['rates', spreadPoint] : ['differences', differencesPoint];
  const charts: Chart[] = [];
  for (const claims of chooseCharted(study, mainClaims(study, which))) {
    const [first] = claims;
    const [id, lead] =
      first?.unit === 'rate' ? [name, ''] : [`${name}-${first?.metric}`, `“${first?.title}”. `];
    charts.push(await printer.printSpreads(id, lead + point(claims), buildBlocks(study, claims)));
  }
  return charts;
}

async function printOutcomes(printer: Printer, open: OpenStudy): Promise<Pick<Charts, 'outcomes' | 'moved'>> {
  const study = open.facts;
  if (!hasOutcomes(study)) return {};
  const outcomes = await printer.print('outcomes', outcomesPoint(study), (drawing) => {
    drawOutcomes(drawing, study);
    return claimRows(study.id, outcomeClaims(study));
  });
  const columns = gridColumns(open);
  const moved = await printer.print('moved', movedPoint(study), (drawing) =>
    drawMoved(drawing, study, open, columns),
  );
  return { outcomes, moved: { ...moved, columns: columns.length } };
}

/** Draws a study's charts for its page, and writes their files. */
export async function drawCharts(open: OpenStudy, base: string, output: Output): Promise<Charts> {
  const study = open.facts;
  const printer = new Printer(study, base, output);
  const charts: Charts = {
    ...(await printLead(printer, study)),
    ...(await printRanking(printer, study)),
    ...(await printOutcomes(printer, open)),
    rates: await printMeasures(printer, study, 'own'),
    differences: await printMeasures(printer, study, 'differences'),
    reviewed: [],
    exhibits: [],
    trends: [],
  };
  for (const { id, title, blocks } of planReviewCharts(study, MOST_ROWS))
    charts.reviewed.push(await printer.printSpreads(id, title, blocks));
  const groups = buildGroupBlocks(study);
  const title = study.metrics.find(({ id }) => id === findLeadMetric(study))?.title;
  if (groups.length > 0)
    charts.groups = await printer.printSpreads('groups', `“${title}” in each group of questions`, groups);
  for (const trend of study.trends.slice(0, MOST_TRENDS))
    charts.trends.push(...(await printTrend(printer, study, trend)));
  for (const exhibit of study.exhibits)
    charts.exhibits.push(exhibit.type === 'plot' ? await printPlot(printer, study, exhibit) : undefined);
  return charts;
}
