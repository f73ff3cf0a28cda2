import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { RunRecord } from '../../ledger/history.js';
import { recordChanges, refuseUnamended } from '../../run/changes.js';
import { recordStops } from '../../run/losses.js';
import { OpenRun, startRun } from '../../run/open-run.js';
import { type ArmPlan, type Plan, planStudy } from '../../run/plan.js';
import { regrade } from '../../run/regrade.js';
import { preflightJudge } from '../../run/session.js';
import { stampLedger } from '../../run/stamp.js';
import { type Waived, waive } from '../../run/waive.js';
import { TercetError } from '../../schema/error.js';
import { lock } from '../../store/lock.js';
import { loadStudy, openLedger, requireStudyName } from '../../store/workspace.js';
import { type FoundRun, groupedBy } from '../formats/found.js';
import { readRuns } from '../formats/index.js';
import { chooseScoring } from '../formats/scores.js';
import { describeSource, scrubbed, stampSamples, toExchanges } from './exchanges.js';
import { keepScores } from './grading.js';
import { type Placed, place, sortOut } from './incoming.js';
import type { ImportOptions } from './options.js';
import { Questions } from './questions.js';
import * as refuse from './refusals.js';
import { StudyFile } from './study-file.js';
import { allOrNothing } from './undo.js';

export interface Imported {
  plan: Plan;
  /** The runs that the files hold, whether this import sealed them or an earlier one did. */
  runs: RunRecord[];
  sealed: RunRecord[];
  waived: Waived;
}

const loadPlan = async (root: string, id: string): Promise<Plan> => planStudy(await loadStudy(root, id));

/** What a reader must know of the study, so that it reads a file as the earlier ones were read. */
async function recallStudy(
  root: string,
  id: string,
): Promise<Pick<ImportOptions, 'edition' | 'imported' | 'kept'>> {
  const loaded = await loadStudy(root, id);
  const { history } = openLedger(loaded);
  const hashes = [...history.runs.values()].flatMap(
    ({ seal, start }) => (seal && start.source?.sha256) || [],
  );
  const { grader, scorers = {} } = loaded.study;
  const kept = Object.keys(scorers).filter((name) => scorers[name]?.kind === 'imported');
  return { edition: grader.edition ?? history.method?.edition, imported: new Set(hashes), kept };
}

function hasSourcesGrades({ method: { grader, scorers = {} } }: Plan): boolean {
  const own = grader.scorer === undefined ? Object.values(scorers) : [scorers[grader.scorer]];
  return (
    grader.kind === 'source' ||
    (['none', 'scorer'].includes(grader.kind) && own.every((one) => one?.kind === 'imported'))
  );
}

/** Switches a study that kept its sources' grades to tercet's, as an amendment. */
async function amend(before: Plan, file: StudyFile, { reason, note }: ImportOptions): Promise<void> {
  refuse.refuseUngradable(before.set.questions, "The study has only its sources' grades", before.where);
  refuse.refuseUnreplied(before);
  file.useRules(before);
  file.save();
  const plan = await loadPlan(before.root, before.id);
  await regrade(plan, reason ?? "tercet's rules replace the grades that the imported runs came with");
  note(`The change of grader is recorded as an amendment, in version ${plan.method.version}.`);
}

async function seal(plan: Plan, placed: Placed, { note }: ImportOptions): Promise<RunRecord> {
  const { run, arm: name, scoring, begun } = placed;
  const arm = plan.arms.find(({ id }) => id === name) as ArmPlan;
  const marked = { ...placed, run: { ...run, access: arm.arm.access } };
  const keepsGrades = plan.method.grader.kind === 'source';
  const questions = new Questions(plan.set.questions).match(run, note);
  const holder = `The results from ${run.tool} have no grades${scoring ? ' that this study uses' : ''}`;
  const needsReferences = !['none', 'scorer'].includes(plan.method.grader.kind) && !(keepsGrades && scoring);
  if (run.unreplied) refuse.refuseUnanswerable(questions, run.file);
  if (needsReferences) refuse.refuseUngradable(questions, holder, run.file);
  refuse.refuseOtherGrader(plan, name, scoring?.grader, run.file);
  const record = begun ?? startRun(plan, arm, describeSource(marked));
  const open = await OpenRun.open(plan, arm, record);
  try {
    const stored = open.answered;
    const exchanges = toExchanges(marked, questions, keepsGrades, record.start.at);
    for (const [index, exchange] of exchanges.entries()) {
      if (index >= stored) open.save(questions[index]?.id ?? run.rows[index]?.id ?? '', exchange);
    }
    await open.seal();
  } finally {
    open.close();
  }
  return record;
}

async function importRuns(
  root: string,
  found: FoundRun[],
  before: Plan | undefined,
  options: ImportOptions,
): Promise<Imported> {
  for (const { id } of before ? await recordStops(before) : []) {
    options.note(`${id} lost or changed a stored answer, so the ledger now records it as void.`);
  }
  const { incoming, known } = sortOut(found, before?.history, options);
  const keeping = keepScores(
    incoming.map(({ run }) => run),
    before,
    options,
  );
  const placed = place(incoming, before, keeping, options);
  const byArm = groupedBy(placed, ({ arm }) => arm);
  const everyImported = Object.entries(before?.study.arms ?? {}).flatMap(([id, { kind }]) =>
    kind === 'imported' ? id : [],
  );
  const arms =
    found.length > 0 ? [...new Set([...known.map(({ arm }) => arm), ...byArm.keys()])] : everyImported;
  if (before) {
    refuseUnamended(before);
    refuse.refuseEditedArms(before, [...byArm.keys()]);
    refuse.refuseChanges(before, arms, options);
    if (placed.length > 0) preflightJudge(before);
    const rescored = !keeping.grader && (options.scorer !== undefined || options.threshold !== undefined);
    for (const { arm, found: run } of rescored ? known.filter((one) => one.found.rows.length > 0) : []) {
      refuse.refuseOtherGrader(before, arm, chooseScoring(run, options)?.grader, run.file);
    }
  }

  const graded = !options.regrade && placed.some(({ scoring }) => scoring);
  const dir = join(root, 'content', options.study);
  const file = before
    ? StudyFile.of(before)
    : StudyFile.create(
        dir,
        placed.map(({ run }) => run),
        { scorers: keeping.scorers, grader: keeping.grader ?? { kind: graded ? 'source' : 'rules' } },
        options,
      );
  if (options.regrade && before && hasSourcesGrades(before)) await amend(before, file, options);
  for (const [name, own] of byArm) {
    if (!before || !Object.hasOwn(before.study.arms, name))
      file.addArm(
        name,
        own.map(({ run }) => run),
        options,
      );
  }
  file.save();

  const plan = await loadPlan(root, options.study);
  if (placed.length > 0) recordChanges(plan);
  const sealed: RunRecord[] = [];
  for (const one of placed) sealed.push(await seal(plan, one, options));
  const earlier =
    found.length > 0
      ? known.flatMap(({ id }) => plan.history.runs.get(id) ?? [])
      : arms.flatMap((arm) => plan.history.liveRuns(arm));
  return {
    plan,
    runs: [...earlier, ...sealed],
    sealed,
    waived: waive(plan, arms, options.waive, options.reason),
  };
}

/** Seals the runs in these files into a study, and writes the study if there is none. A failure changes nothing. */
export async function importFiles(
  workspace: string,
  paths: string[],
  options: ImportOptions,
): Promise<Imported> {
  const { study: id } = options;
  requireStudyName(id);
  const root = resolve(workspace);
  const dir = join(root, 'content', id);
  const studyFiles = ['study.yaml', 'study.yml'].map((name) => join(dir, name));
  const hasStudy = (): boolean => studyFiles.some((path) => existsSync(path));
  const reading = hasStudy() ? { ...options, ...(await recallStudy(root, id)) } : options;
  const found = stampSamples((await readRuns(paths, reading)).map(scrubbed));
  refuse.refuseSeveralTasks(found);
  const release = await lock(root, `runs/${id}`);
  try {
    const before = hasStudy() ? await loadPlan(root, id) : undefined;
    if (!before && found.length === 0) {
      const fix = 'Name the files to import, before the options.';
      throw new TercetError({
        code: 'unknown-study',
        what: `There is no study "${id}".`,
        where: 'content/',
        fix,
      });
    }
    const runsDir = before?.runsDir ?? join(root, 'runs', id);
    // Other studies may be at work beside this one, so their parents go only if this import made them.
    const parents = ['content', 'runs'].map((name) => join(root, name)).filter((path) => !existsSync(path));
    const folders = [...parents, dir, runsDir, join(runsDir, 'questions'), join(runsDir, 'amendments')];
    const files = [...studyFiles, join(runsDir, 'ledger.jsonl')];
    const imported = await allOrNothing({ folders, files }, () => importRuns(root, found, before, options));
    await stampLedger(imported.plan, {
      onEvent: (event) => event.type === 'note' && options.note(event.text),
    });
    return imported;
  } finally {
    await release();
  }
}
