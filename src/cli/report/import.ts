import { counted } from '../../audit/report/text.js';
import { formatNumber, formatRate } from '../../claims/format.js';
import { type ArmReport, RUNS_TO_PASS, type RunReport } from '../../claims/report.js';
import { isFirstEdition, MOVE_EDITION } from '../../dataset/reading.js';
import { short } from '../../digest/sha256.js';
import { groupedBy } from '../../exchange/formats/found.js';
import { findDisagreements } from '../../exchange/import/disagreements.js';
import type { Imported } from '../../exchange/import/index.js';
import { storedRows } from '../../exchange/stored-rows.js';
import { getLatestChecks, isClean, type RunRecord } from '../../ledger/history.js';
import type { Plan } from '../../run/plan.js';
import { gatePlan } from '../../run/standing.js';
import { listUnwaived } from '../../run/waive.js';
import { GradeRow } from '../../schema/row.js';
import { openIn } from '../../store/files.js';
import { EXIT, type ExitCode, say, table } from '../terminal.js';
import { adviseOnRuns, lacksRuns } from './import-advice.js';
import { excerpt, failureLines, waiverLines } from './runs.js';

const MOST_NAMED = 4;

const countCorrect = ({ counts }: RunReport): number =>
  (counts.correct_verified ?? 0) + (counts.correct_unverified ?? 0);

/** The mean of each score that came with the rows, over those that have it. */
async function describeScores({ runsDir, method }: Plan, runs: RunRecord[]): Promise<string[]> {
  const names = Object.keys(method.scorers ?? {}).filter(
    (name) => method.scorers?.[name]?.kind === 'imported',
  );
  const totals = names.map((name) => ({ name, sum: 0, count: 0 }));
  for (const { assessments } of names.length > 0 ? runs : []) {
    for await (const { scores = {} } of storedRows(
      openIn(runsDir),
      `${assessments.at(-1)?.folder}/grades.jsonl`,
      GradeRow,
    )) {
      for (const total of totals.filter(({ name }) => scores[name])) {
        total.sum += scores[total.name]?.score ?? 0;
        total.count++;
      }
    }
  }
  return totals.flatMap(({ name, sum, count }) =>
    count > 0 ? `mean ${name} ${formatNumber(sum / count, 4)}` : [],
  );
}

async function armLines(plan: Plan, arm: ArmReport, records: RunRecord[]): Promise<string[]> {
  const runs = arm.runs.filter(({ id }) => records.some((record) => record.id === id));
  const of = plan.set.commitments.filter(({ answerable, excluded }) => answerable && !excluded).length;
  const clean = runs.filter(({ failed }) => failed.length === 0);
  const correct = clean.reduce((sum, run) => sum + countCorrect(run), 0);
  const { tool, grader } = records[0]?.start.source ?? {};
  const { kind, scorer } = plan.method.grader;
  const own = kind === 'source' ? grader : plan.method.scorers?.[scorer ?? '']?.kind === 'imported' && scorer;
  const by = kind === 'none' ? '' : `, graded by ${own ? `its own ${own}` : 'tercet'}`;
  const all = of * clean.length;
  const which = clean.length < runs.length ? `, in ${counted(clean.length, 'clean run')}` : '';
  const figures = [
    ...(all > 0 && kind !== 'none' ? [`${correct} of ${all} correct (${formatRate(correct / all)})`] : []),
    ...(await describeScores(plan, records.filter(isClean))),
  ];
  const figure = figures.length > 0 ? `: ${figures.join(', ')}${which}` : '';
  const cells: string[][] = [];
  for (const run of runs) {
    const scores = await describeScores(
      plan,
      records.filter(({ id }) => id === run.id),
    );
    const right = kind === 'none' ? [] : [`${countCorrect(run)} of ${of}`];
    cells.push([
      run.id,
      run.status,
      short(run.sha256 ?? ''),
      [...right, ...scores].join(', '),
      run.failed.join(', '),
    ]);
  }
  // Runs of one file tend to fail alike, and the first of each kind shows how.
  const faults = groupedBy(
    runs.filter(({ failed }) => failed.length > 0),
    ({ failed }) => failed.join(),
  );
  const mendsVoid =
    runs.some(({ failed }) => failed.includes('fresh')) && arm.runs.every(({ failed }) => failed.length > 0);
  const move = `  From edition 2, a mended file may repeat a void run. ${MOVE_EDITION.replace('STUDY', plan.id)}`;
  return [
    `${plan.id}/${arm.id}, from ${tool}${by}${figure}`,
    table(cells),
    ...[...faults.values()].flatMap(([run]) =>
      run ? [`  ${run.id} is void:`, ...failureLines(run.checks, '    ', tool)] : [],
    ),
    ...(mendsVoid && isFirstEdition({ edition: plan.edition.number }) ? [move] : []),
  ];
}

async function disagreementLines({ plan, runs }: Imported): Promise<string[]> {
  const graded = runs.filter(({ start }) => start.source?.grader);
  if (plan.method.grader.kind === 'source' || graded.length === 0) return [];
  const rows = (await Promise.all(graded.map((run) => findDisagreements(plan.runsDir, run)))).flat();
  if (rows.length === 0) return ["tercet's grader and the source's agree on every row."];
  const cells = rows.map(({ run, question, sourceCorrect, verdict, saw }) => [
    run,
    question,
    sourceCorrect ? 'right' : 'not right',
    verdict,
    excerpt(saw, 80),
  ]);
  return [
    `tercet's grader and the source's differ on ${counted(rows.length, 'row')}:`,
    table([['run', 'question', 'source', 'tercet', 'answer'], ...cells]),
  ];
}

function unsupportedLines(plan: Plan, arms: ArmReport[]): string[] {
  const reasons = new Map<string, string>();
  for (const run of arms.flatMap(({ id }) => plan.history.liveRuns(id))) {
    for (const { id, measured } of getLatestChecks(run))
      if (listUnwaived(run).includes(id)) reasons.set(id, measured);
  }
  if (reasons.size === 0) return [];
  return [
    'The source cannot support these checks, so they are neither passed nor failed:',
    table([...reasons]),
    arms.every(lacksRuns)
      ? 'Once there are three clean runs, waive them, which the site will say:'
      : 'To publish without them, and say so on the site:',
    `  tercet import --study ${plan.id} --waive ${[...reasons.keys()].join(' ')}`,
  ];
}

export async function reportImport(imported: Imported): Promise<ExitCode> {
  const { plan, runs, sealed, waived } = imported;
  const { report } = await gatePlan(plan, 'author');
  const byArm = groupedBy(runs, ({ arm }) => arm);
  const lacking = report.arms.filter(({ passes }) => !passes);
  // A waiver publishes nothing while an arm has too few runs.
  const waivable = lacking.filter(({ id, runs: own }) => byArm.has(id) && own.length >= RUNS_TO_PASS);
  const standing = [...groupedBy(lacking, ({ reasons }) => reasons.join(' '))].flatMap(([reasons, own]) =>
    own.length > MOST_NAMED
      ? `${own[0]?.id} does not pass, nor do ${own.length - 1} other arms. ${reasons}`
      : own.map(({ id }) => `${id} does not pass. ${reasons}`),
  );
  const described: string[][] = [];
  for (const arm of report.arms.filter(({ id }) => byArm.has(id)))
    described.push(await armLines(plan, arm, byArm.get(arm.id) ?? []));
  const blocks = [
    ...described,
    await disagreementLines(imported),
    [`${plan.id}: ${counted(sealed.length, 'run')} imported.`, ...waiverLines(waived), ...standing],
    adviseOnRuns(plan.history, lacking),
    lacking.length === 0
      ? ['Every arm passes the gate. Next: tercet publish']
      : unsupportedLines(plan, waivable),
  ];
  say(blocks.flatMap((lines) => lines.join('\n') || []).join('\n\n'));
  const statuses = report.arms
    .flatMap((arm) => arm.runs)
    .filter(({ id }) => runs.some((run) => run.id === id));
  return statuses.some(({ failed }) => failed.length > 0) ? EXIT.negative : EXIT.done;
}
