import { counted } from '../../audit/report/text.js';
import { listRanks } from '../../claims/lookup.js';
import type { ArmChange } from '../../claims/regressions.js';
import type { ArmReport, RunReport } from '../../claims/report.js';
import { short } from '../../digest/sha256.js';
import { adviseAmendment } from '../../run/changes.js';
import { withRowIds } from '../../run/plan.js';
import type { DecidedStudy, GatedStudy } from '../../run/standing.js';
import { table } from '../terminal.js';
import { adviseOnRuns, lacksRuns } from './import-advice.js';
import { describeChange, tabulateChanges } from './regressions.js';
import {
  describeExpectations,
  FEW_ARMS,
  listEverything,
  listLeads,
  part,
  type Results,
  summarise,
} from './results.js';
import { listReviewStatus } from './review.js';
import { countsText, failureLines } from './runs.js';

const MOST_ARMS = 20;
const MOST_NAMED = 5;

export function standingText({ report, plan }: GatedStudy): string {
  const { id, published, reasons, withheld } = report;
  if (!published) return `${id} is not published. ${reasons.join(' ')}`;
  const held = plan.method.grader.kind === 'none' ? 'Scores' : 'Accuracy';
  return withheld
    ? `${id} publishes in part. ${held} and differences are withheld: ${withheld}`
    : `${id} publishes.`;
}

export function armText({ passes, reasons, disqualified }: ArmReport): string {
  if (!passes) return `does not pass. ${reasons.join(' ')}`;
  return disqualified ? 'passes, and is labelled disqualified: it invented an answer.' : 'passes.';
}

/** Many arms that stand alike share a line. */
export function describeArms(arms: ArmReport[]): string[] {
  const texts = new Set(arms.map(armText));
  return [...texts].flatMap((text) => {
    const ids = arms.filter((arm) => armText(arm) === text).map(({ id }) => id);
    if (arms.length <= FEW_ARMS || ids.length === 1) return ids.map((id) => `${id} ${text}`);
    if (texts.size === 1) return `Each of the ${ids.length} arms ${text}`;
    const more = ids.length > MOST_NAMED ? ` and ${ids.length - MOST_NAMED} more` : '';
    return `Each of ${ids.slice(0, MOST_NAMED).join(', ')}${more} ${text}`;
  });
}

const runCells = ({ id, status, sha256, failed, counts }: RunReport): string[] => [
  id,
  status,
  short(sha256 ?? ''),
  failed.length > 0 ? `failed ${failed.join(', ')}` : countsText(counts),
];

const indent = (lines: string[]): string[] => lines.map((line) => `  ${line}`);
const joinBlocks = (blocks: string[][]): string =>
  blocks.flatMap((lines) => (lines.length > 0 ? lines.join('\n') : [])).join('\n\n');

function drawResults({ caption, head, rows, notes }: Results): string[] {
  return rows.length > 0
    ? [...indent(caption ? [caption] : []), table([head, ...rows]), ...indent(notes)]
    : [];
}

function explainVoid({ plan }: GatedStudy, arm: ArmReport): string[] {
  const run = arm.passes ? undefined : arm.runs.findLast(({ status }) => status === 'void');
  if (!run) return [];
  const tool = plan.history.runs.get(run.id)?.start.source?.tool;
  return [`  ${run.id} is void:`, ...failureLines(withRowIds(plan, run.checks), '    ', tool)];
}

function explainUnranked({ plan, report, measured }: GatedStudy): string[] {
  const by = plan.method.ranking?.by;
  if (!by || measured.length < 2 || listRanks(report).length > 0) return [];
  return [`No ranks: \`rankBy\` names ${by}, and not every arm has that on the same questions.`];
}

export function nextStep({ plan, standing, report }: DecidedStudy): string | undefined {
  if (standing.differs.length > 0) return adviseAmendment(plan);
  const unwaived = new Set(
    report.arms.flatMap((arm) =>
      arm.passes || lacksRuns(arm) ? [] : arm.runs.flatMap((run) => run.unwaived),
    ),
  );
  if (unwaived.size > 0) {
    const command = `tercet run ${plan.id} --waive ${[...unwaived].join(' ')}`;
    return `To publish without them, and say so on the site: \`${command}\`.`;
  }
  const short = plan.arms.filter(({ id }) => report.arms.some((arm) => arm.id === id && !arm.passes));
  if (short.length === 0 || Object.keys(standing.damaged).length > 0) return undefined;
  if (short.every(({ arm }) => arm.kind === 'imported'))
    return ['Add runs with `tercet import`.', ...adviseOnRuns(plan.history, report.arms)].join(' ');
  return `${plan.study.runs < 3 ? 'Set `runs: 3`, then r' : 'R'}un \`tercet run ${plan.id}\`.`;
}

/** One line for each arm, the best first. */
export function gateBrief(gated: GatedStudy): string {
  const { report } = gated;
  const passing = report.arms.filter(({ passes }) => passes);
  const leads = listLeads(gated);
  const place = ({ id }: ArmReport): number => leads.findIndex(({ arm }) => arm === id);
  const rows = passing
    .toSorted((a, b) => place(a) - place(b))
    .map((arm) => {
      const lead = leads[place(arm)];
      const interval = part(lead, 'interval');
      const labels = [
        lead && !lead.published && 'withheld',
        arm.disqualified && 'disqualified: it invented an answer',
      ];
      const result = lead ? `${lead.metric} ${part(lead, 'mean')}${interval && ` (${interval})`}` : '';
      return [`${arm.id} passes`, result, labels.filter(Boolean).join(', ')];
    });
  const failing = describeArms(report.arms.filter(({ passes }) => !passes));
  return [standingText(gated), ...(rows.length > 0 ? [table(rows)] : []), ...indent(failing)].join('\n');
}

/** About a screen. `all` lists every run and every claim. */
export function gateText(gated: GatedStudy, all: boolean): string {
  const { report, plan } = gated;
  const voids = report.arms.map((arm) => explainVoid(gated, arm)).filter((lines) => lines.length > 0);
  const runs = report.arms.flatMap((arm) => arm.runs);
  const next = nextStep(gated);
  const rest = `${counted(runs.length, 'run')} and ${counted(report.claims.length, 'claim')}`;
  return joinBlocks([
    [standingText(gated), ...indent(describeArms(report.arms))],
    all && runs.length > 0 ? [table(runs.map(runCells))] : [],
    ...(all ? voids : voids.slice(0, 1)),
    ...(all ? listEverything(gated) : [summarise(gated, MOST_ARMS)]).map(drawResults),
    indent(describeExpectations(report)),
    indent([
      ...explainUnranked(gated),
      // Scores alone leave no verdict to review.
      ...(plan.method.grader.kind === 'none' ? [] : listReviewStatus(gated)),
      ...(all || runs.length === 0 ? [] : [`\`tercet gate ${plan.id} --all\` lists its ${rest}.`]),
      ...(next ? [next] : []),
    ]),
  ]);
}

export function changesText(changes: ArmChange[], tested: number, all: boolean): string {
  const results = tabulateChanges(changes, tested, { all, isPublic: false });
  return joinBlocks([indent(changes.map(describeChange)), drawResults(results)]);
}
