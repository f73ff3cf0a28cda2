import type { ArmChange } from '../../claims/regressions.js';
import type { ArmReport } from '../../claims/report.js';
import { markdownText } from '../../exchange/export/markdown.js';
import type { GatedStudy } from '../../run/standing.js';
import { armText, describeArms, standingText } from './gate.js';
import { concludeChanges, describeChange, tabulateChanges } from './regressions.js';
import { describeExpectations, listEverything, type Results, summarise } from './results.js';

/** In a comment, an `@name` in a title or a reason would notify that person. */
const write = (text: string): string => markdownText(text).replace(/(?<!\w)@/g, '@&#8203;');

function drawResults({ caption, head, rows, notes }: Results): string[] {
  if (rows.length === 0) return [];
  const filled = head.flatMap((_, column) => (rows.some((row) => row[column]) ? column : []));
  const draw = (row: string[]): string =>
    `| ${filled.map((column) => write(row[column] ?? '')).join(' | ')} |`;
  const grid = [draw(head), `|${' --- |'.repeat(filled.length)}`, ...rows.map(draw)].join('\n');
  return [write(caption ?? ''), grid, write(notes.join(' ').replaceAll('`', '"'))];
}

const drawList = (lines: string[]): string => lines.map((line) => `- ${write(line)}`).join('\n');

const fold = (title: string, blocks: string[]): string[] =>
  blocks.length > 0 ? [`<details><summary>${title}</summary>`, ...blocks, '</details>'] : [];

function tabulateRuns(arms: ArmReport[]): Results {
  const listRuns = ({ runs }: ArmReport): string =>
    runs
      .map(({ id, status, failed }) => `${id} ${status}${failed.length > 0 ? ` (${failed.join(', ')})` : ''}`)
      .join(', ');
  return {
    head: ['arm', 'verdict', 'runs'],
    rows: arms.map((arm) => [arm.id, armText(arm), listRuns(arm)]),
    notes: [],
  };
}

/** What each arm's present series changed, and why. */
function describeSteps({ report }: GatedStudy, changes: ArmChange[]): string[] {
  return changes.map((change) => {
    const point = report.trends
      ?.find(({ arm }) => arm === change.arm)
      ?.series.find(({ isCurrent }) => isCurrent);
    return `${describeChange(change)}${point ? ` The reason for series ${point.series}: ${point.reason}` : ''}`;
  });
}

/**
 * For a job's summary or a pull request, which are often public, so `gated` is the public view. With `tested`,
 * the answer of `--fail-on worse` comes first.
 */
export function gateMarkdown(
  gated: GatedStudy,
  all: boolean,
  against?: { changes: ArmChange[]; tested: number },
): string {
  const { report, plan } = gated;
  const measures = (every: boolean): string[] =>
    against
      ? drawResults(tabulateChanges(against.changes, against.tested, { all: every, isPublic: true }))
      : [];
  const results = (all ? listEverything(gated) : [summarise(gated)]).flatMap(drawResults);
  const expectations = report.withheld ? [] : describeExpectations(report);
  return [
    `## ${write(plan.study.title ?? report.id)}`,
    ...(against
      ? [`**${write(concludeChanges(against.changes))}**`, drawList(describeSteps(gated, against.changes))]
      : []),
    ...measures(false),
    ...fold('Every measure tested', measures(true)),
    write(standingText(gated)),
    drawList(describeArms(report.arms)),
    ...(against ? fold('Results', results) : results),
    drawList(expectations),
    ...fold('Runs', drawResults(tabulateRuns(report.arms))),
  ]
    .filter(Boolean)
    .join('\n\n');
}
