import { type Gated, gateArms, gateStudy } from '../../claims/gate.js';
import type { StudyReport } from '../../claims/report.js';
import { editionOf, findKind } from '../../editions/index.js';
import type { History, RunRecord } from '../../ledger/history.js';
import { mapTokens } from '../../ledger/timestamps.js';
import type { StartWorker } from '../../sandbox/sandbox.js';
import { RELEASE_FILE, type Release, type ReleasedStudy } from '../../schema/release.js';
import type { Manifest } from '../../schema/run.js';
import type { Inventory } from '../files/inventory.js';
import { readHistory } from '../files/release.js';
import type { SiteFiles } from '../files/site-files.js';
import type { Faults } from '../report/faults.js';
import type { Tally } from '../report/report.js';
import { verifyRowFiles } from '../site/row-files.js';
import type { Threads } from '../threads.js';
import { Artifacts } from './artifacts.js';
import { ModuleScores } from './module-scores.js';
import type { NewestTrial } from './newest.js';
import { Replay } from './replay.js';
import { verifyItems } from './review.js';
import { verifyRevisions } from './revisions.js';
import { verifyCheckList, verifyManifest } from './run.js';
import { assessAll, MOST_TOGETHER } from './side-by-side.js';

export interface StudyResult {
  released: ReleasedStudy;
  history: History;
  /** The paths of its artifacts. */
  files: ReadonlySet<string>;
  gradesChecked: boolean;
  underNewest: NewestTrial;
  /** The runs that were graded by their edition's variant, and what that is. */
  variants: { run: string; description: string }[];
  /** The runs whose rows do not fit a pause that recorded only a count. */
  doubtful: string[];
  /** The lines that changed the method with no amendment, in words. */
  unamended: string[];
  /** Undefined where a fault kept its claims from being recomputed. */
  report?: StudyReport;
}

export interface StudyAudit {
  inventory: Inventory;
  release: Release;
  tally: Tally;
  /** The text of private studies, for an auditor who is trusted with it. */
  bundle?: SiteFiles;
  /** Without it, module scorers are not run again. */
  startWorker?: StartWorker;
  threads?: Threads;
}

/** The ledger is this study's, under rules that this tercet knows, and release.json speaks only of its runs. */
function verifyLedger(
  history: History,
  { id, formerly = id, standing }: ReleasedStudy,
  faults: Faults,
): void {
  const { where, lines } = history.ledger;
  for (const line of lines) {
    if (line.type !== 'method') continue;
    const place = `${where}, line ${line.seq}`;
    findKind(editionOf(line.method.edition, place), line.method.kind, place);
    if (line.study !== formerly)
      faults.add('broken-ledger', place, "The ledger is another study's.", {
        expected: formerly,
        found: line.study,
      });
  }
  for (const run of history.runs.values()) verifyCheckList(run, where, faults);
  for (const run of Object.keys(standing.damaged).filter((one) => !history.runs.has(one))) {
    faults.add(
      'wrong-standing',
      RELEASE_FILE,
      `It calls ${id}/${run} damaged, and the ledger has no such run.`,
    );
  }
}

function publishedRuns(history: History, { standing }: ReleasedStudy): RunRecord[] {
  const { arms, formerArms } = gateArms(history, standing);
  const published = [...arms, ...formerArms].flatMap((arm) => arm.runs).filter((run) => run.published);
  return published.flatMap(({ id }) => history.runs.get(id) ?? []);
}

/** The site has no artifact that the gate holds back: no void run's, and no private text. */
function verifyNothingElse(artifacts: Artifacts, { sums, faults }: Inventory, { ledger }: History): void {
  const own = new Set(
    ['ledger.jsonl', ...mapTokens(ledger.lines).keys()].map((path) => artifacts.pathOf(path)),
  );
  for (const path of sums.keys()) {
    if (!path.startsWith(artifacts.pathOf('')) || own.has(path) || artifacts.published.has(path)) continue;
    faults.add('extra-file', path, 'By the ledger, the gate does not publish this file.');
  }
}

/** An exact match costs less than handing its row to another thread. */
function countCostlyRows(manifests: ReadonlyMap<RunRecord, Manifest>): number {
  return [...manifests]
    .flatMap(([run, { rows }]) =>
      run.assessments.map(({ method }) => (method.grader.kind === 'exact' ? 0 : rows)),
    )
    .reduce((sum, rows) => sum + rows, 0);
}

/** From the ledger to the claims. */
export async function recomputeStudy(
  released: ReleasedStudy,
  { inventory, release, tally, bundle, startWorker, threads }: StudyAudit,
): Promise<{ result: StudyResult; gated?: Gated; artifacts: Artifacts }> {
  const { id, standing } = released;
  const { faults } = inventory;
  const history = await readHistory(inventory, release, id);
  verifyLedger(history, released, faults);
  tally.ledgerLines += history.ledger.lines.length;

  const artifacts = new Artifacts(inventory, released, bundle);
  const runs = publishedRuns(history, released);
  const manifests = new Map<RunRecord, Manifest>();
  for (const run of runs) {
    const file = artifacts.pathOf(`${run.id}/manifest.json`);
    const manifest = await faults.attempt(file, () => artifacts.expectRun(run));
    if (!manifest) continue;
    verifyManifest(manifest, run, released.formerly ?? id, file, faults);
    manifests.set(run, manifest);
  }
  if (runs.length > 0) artifacts.expectNotes(history);
  if (manifests.size === runs.length) verifyNothingElse(artifacts, inventory, history);

  const replay = new Replay(history, artifacts, faults);
  // Side by side, a host would need three connections for each run.
  const most = inventory.site.list ? MOST_TOGETHER : 1;
  const modules = startWorker && new ModuleScores(artifacts, startWorker);
  const grading = (artifacts.hasText && threads?.forRows(countCostlyRows(manifests))) || [];
  const steps = await assessAll(replay, manifests, most, modules, grading).finally(() => {
    modules?.close();
    for (const thread of grading) thread.stop();
  });
  replay.dropText();
  const unamended = await faults.attempt(history.ledger.where, () =>
    verifyRevisions(history, artifacts, faults),
  );
  await artifacts.finish();
  tally.runs += manifests.size;
  tally[artifacts.hasText ? 'rowsRegraded' : 'rowsRead'] += steps.reduce(
    (sum, { rows = 0 }) => sum + rows,
    0,
  );
  const whole =
    manifests.size === runs.length && steps.every(({ rows, unsound }) => rows !== undefined && !unsound);

  const gate = () => gateStudy({ id, history, standing, outcomes: replay, view: 'public' });
  const gated = whole ? await faults.attempt(history.ledger.where, gate) : undefined;
  if (gated) await faults.attempt(history.ledger.where, () => verifyItems(replay, gated));
  const count = (key: keyof NewestTrial): number =>
    steps.reduce((sum, step) => sum + (step.underNewest?.[key] ?? 0), 0);
  const result: StudyResult = {
    released,
    history,
    files: artifacts.published,
    gradesChecked: artifacts.hasText,
    underNewest: { tried: count('tried'), moved: count('moved') },
    variants: steps.flatMap(({ run, variant }) => (variant ? { run: run.id, description: variant } : [])),
    doubtful: [...new Set(steps.flatMap(({ run, isDoubtful }) => (isDoubtful ? run.id : [])))],
    unamended: unamended ?? [],
    report: gated?.report,
  };
  return { result, gated, artifacts };
}

/** Checks the files of rows too, while the rows are at hand, and then lets go of them. */
export async function verifyStudy(released: ReleasedStudy, audit: StudyAudit): Promise<StudyResult> {
  const { result, gated } = await recomputeStudy(released, audit);
  if (gated?.report.published) await verifyRowFiles(audit.inventory, gated, audit.tally);
  return result;
}
