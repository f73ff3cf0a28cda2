import { formatClaim } from '../../claims/format.js';
import type { ArmReport, RunReport, StudyReport } from '../../claims/report.js';
import { short } from '../../digest/sha256.js';
import { markdownText } from '../../exchange/export/markdown.js';
import { adviseAmendment } from '../../run/changes.js';
import { withRowIds } from '../../run/plan.js';
import type { GatedStudy } from '../../run/standing.js';
import type { Claim } from '../../schema/claim.js';
import { table } from '../terminal.js';
import { adviseOnRuns, lacksRuns } from './import-advice.js';
import { listReviewStatus } from './review.js';
import { countsText, failureLines } from './runs.js';

const part = (claim: Claim, name?: string): string => formatClaim(claim, name) ?? '';

function standingText({ published, reasons, withheld }: StudyReport): string {
  if (!published) return `is not published. ${reasons.join(' ')}`;
  return withheld ? `publishes in part. Accuracy and differences are withheld: ${withheld}` : 'publishes.';
}

function armText({ passes, reasons, disqualified }: ArmReport): string {
  if (!passes) return `does not pass. ${reasons.join(' ')}`;
  return disqualified ? 'passes, and is labelled disqualified: it invented an answer.' : 'passes.';
}

const runCells = ({ id, status, sha256, failed, counts }: RunReport): string[] => [
  id,
  status,
  short(sha256 ?? ''),
  failed.length > 0 ? `failed ${failed.join(', ')}` : countsText(counts),
];

const claimCells = (claim: Claim): string[] => [
  claim.id,
  part(claim),
  part(claim, 'band'),
  part(claim, 'interval'),
];
const HEAD = ['claim', 'result', 'band of the runs', '95% interval'];

/** The claims of whole arms that a study's page lists. `all` adds groups, details and usage. */
function listed({ report, measured }: GatedStudy, all: boolean): Claim[] {
  const minor = new Set(
    measured.flatMap((arm) => arm.metrics.filter(({ role }) => role !== 'main').map(({ id }) => id)),
  );
  return report.claims.filter((claim) => all || (claim.group === undefined && !minor.has(claim.metric)));
}

export function nextStep({ plan, standing, report }: GatedStudy): string | undefined {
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

export function gateBrief({ report }: GatedStudy): string {
  const arms = report.arms.map((arm) => `  ${arm.id} ${armText(arm)}`);
  return [`${report.id} ${standingText(report)}`, ...arms].join('\n');
}

export function gateText(gated: GatedStudy, all: boolean): string {
  const { report } = gated;
  const lines = [`${report.id} ${standingText(report)}`];
  for (const arm of report.arms) {
    lines.push('', `  ${arm.id} ${armText(arm)}`);
    if (arm.runs.length > 0) lines.push(table(arm.runs.map(runCells), '    '));
    const lastVoid = arm.runs.findLast(({ status }) => status === 'void');
    const tool = gated.plan.history.runs.get(lastVoid?.id ?? '')?.start.source?.tool;
    if (lastVoid && !arm.passes)
      lines.push(
        `    ${lastVoid.id} is void:`,
        ...failureLines(withRowIds(gated.plan, lastVoid.checks), '      ', tool),
      );
  }
  const claims = listed(gated, all);
  const rows = claims.map((claim) => [...claimCells(claim), claim.published ? '' : 'withheld']);
  if (rows.length > 0) lines.push('', table([HEAD, ...rows]));
  for (const { claim: id, rows: expected, late } of report.expectations) {
    const claim = report.claims.find((one) => one.id === id);
    const observed = claim ? `observed ${part(claim, 'rows')}` : 'not measured yet';
    lines.push(`  ${id}: expected to move ${expected} rows${late ? ' (added later)' : ''}, ${observed}`);
  }
  const reviews = listReviewStatus(gated);
  if (reviews.length > 0) lines.push('', ...reviews.map((line) => `  ${line}`));
  const next = nextStep(gated);
  return [...lines, ...(next ? ['', `  ${next}`] : [])].join('\n');
}

/** A job summary is often public, so it holds only what the site would. */
export function gateMarkdown(gated: GatedStudy, all: boolean): string {
  const { report, plan } = gated;
  const row = (cells: string[]): string => `| ${cells.map(markdownText).join(' | ')} |`;
  const grid = (head: string[], rows: string[][]): string[] =>
    rows.length > 0 ? ['', row(head), `|${' --- |'.repeat(head.length)}`, ...rows.map(row)] : [];
  const runs = ({ runs: list }: ArmReport): string =>
    list
      .map(({ id, status, failed }) => `${id} ${status}${failed.length > 0 ? ` (${failed.join(', ')})` : ''}`)
      .join(', ');
  return [
    `## ${markdownText(plan.study.title ?? report.id)}`,
    '',
    markdownText(`${report.id} ${standingText(report)}`),
    ...grid(
      ['arm', 'verdict', 'runs'],
      report.arms.map((arm) => [arm.id, armText(arm), runs(arm)]),
    ),
    ...grid(
      HEAD,
      listed(gated, all)
        .filter(({ published }) => published)
        .map(claimCells),
    ),
  ].join('\n');
}
