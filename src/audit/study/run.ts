import { parseJson } from '../../digest/json.js';
import { lineBatches, readText } from '../../digest/lines.js';
import type { RunContext } from '../../editions/edition.js';
import { editionOf } from '../../editions/index.js';
import { Judgments } from '../../grading/judgments.js';
import type { AssessmentRecord, History, RunRecord } from '../../ledger/history.js';
import type { CheckResult } from '../../schema/check.js';
import type { LineOf } from '../../schema/ledger.js';
import { Judgment } from '../../schema/row.js';
import { type Manifest, Settings } from '../../schema/run.js';
import { parseStored } from '../../schema/stored.js';
import type { OutcomeTable } from '../../sealed/outcome-table.js';
import type { Faults } from '../report/faults.js';
import { firstDifference } from '../report/first-difference.js';
import type { Artifacts } from './artifacts.js';

/** A manifest says what the ledger says of its run. */
export function verifyManifest(
  manifest: Manifest,
  run: RunRecord,
  study: string,
  file: string,
  faults: Faults,
): void {
  const { id, arm, series, start, startHash, assessments } = run;
  const expected = {
    study,
    run: id,
    arm,
    series,
    start: startHash,
    startedAt: start.at,
    settings: start.settings,
    questions: assessments[0]?.method.questions.text.sha256,
    files: {
      ...manifest.files,
      'settings.json': { ...manifest.files['settings.json'], sha256: start.settings },
    },
  };
  const difference = firstDifference({ ...manifest, ...expected }, manifest);
  if (difference)
    faults.add('wrong-manifest', file, `The ledger gives ${id} another ${difference.at}.`, difference);
}

/** Reads a run's settings, which the ledger's summary of its system must not contradict. */
export async function readSettings(
  artifacts: Artifacts,
  run: RunRecord,
  series: LineOf<'series'> | undefined,
  faults: Faults,
): Promise<Settings> {
  const below = `${run.id}/settings.json`;
  const file = artifacts.pathOf(below);
  const settings = parseStored(Settings, await readText(artifacts.open(below)), file);
  const { kind, access, model } = settings.arm;
  const difference = firstDifference(series?.system, { kind, access, model });
  if (difference)
    faults.add('wrong-settings', file, `The ledger gives ${run.arm} another ${difference.at}.`, difference);
  return settings;
}

/** What the sealed replies say. No judge or scorer is asked again. */
export async function readJudged(
  artifacts: Artifacts,
  { folder, method }: AssessmentRecord,
): Promise<Judgments> {
  const judgments = new Judgments(editionOf(method.edition), method.scorers);
  const below = `${folder}/judgments.jsonl`;
  for await (const lines of lineBatches(artifacts.has(below) ? artifacts.open(below) : [])) {
    for (const line of lines) {
      const judgment = Judgment.safeParse(parseJson(line)).data;
      if (judgment) judgments.add(judgment);
    }
  }
  return judgments;
}

/** A seal or an amendment that left a check out would make its run look clean. */
export function verifyCheckList(run: RunRecord, ledger: string, faults: Faults): void {
  const listIds = (list: readonly { id: string }[]): string => list.map(({ id }) => id).join(', ');
  for (const { seq, checks, method } of run.assessments) {
    const values = { expected: listIds(editionOf(method.edition).checks), found: listIds(checks) };
    if (values.expected === values.found) continue;
    faults.add(
      'wrong-check',
      `${ledger}, line ${seq}`,
      `The ledger does not give each check of ${run.id} once.`,
      values,
    );
  }
}

/**
 * tercet finishes a run before it starts the arm's next, or an author could walk away from a bad one. Only
 * batches, whose rows have no time of their own, and imports go side by side.
 */
export function verifyNoneAbandoned(
  run: RunRecord,
  table: OutcomeTable,
  history: History,
  faults: Faults,
): void {
  if (run.start.source || !table.facts.has('ms')) return;
  for (const { id, n, series, seal, loss, start } of history.runsOf(run.arm)) {
    if (seal || loss || series !== run.series || n > run.n) continue;
    const what = `${id} was never sealed, yet later runs of its series were made. tercet never does that.`;
    faults.add('abandoned-run', `${history.ledger.where}, line ${start.seq}`, what);
  }
}

function describeCheckResult({ status, measured, evidence: [first] = [] }: CheckResult): string {
  return `${status} (${first ? [first.row, first.found].filter(Boolean).join(' ') : measured})`;
}

/** The ledger's checks of a run are those that its rows give. */
export function verifyChecks(
  recomputed: CheckResult[],
  { checks }: AssessmentRecord,
  { start, earlier }: RunContext,
  line: string,
  faults: Faults,
): void {
  for (const check of recomputed) {
    const stored = checks.find(({ id }) => id === check.id);
    // A replay of a run that is not published cannot be seen again.
    const unseen = check.id === 'fresh' && stored?.status === 'failed' && earlier.some(({ table }) => !table);
    if (!stored || unseen) continue;
    const values = { expected: describeCheckResult(check), found: describeCheckResult(stored) };
    if (check.status !== stored.status) {
      const what =
        check.status === 'failed'
          ? `${start?.run} fails the check ${check.id}, and the ledger says that it does not.`
          : `The ledger misstates the check ${check.id} of ${start?.run}.`;
      faults.add('wrong-check', line, what, values);
    } else if (check.measured !== stored.measured) {
      faults.add(
        'wrong-check',
        line,
        `The ledger misstates what the check ${check.id} measured in ${start?.run}.`,
        { expected: check.measured, found: stored.measured },
      );
    }
  }
}
