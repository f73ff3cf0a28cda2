import type { EarlierRun, RunContext } from '../editions/edition.js';
import { editionOf, withLimits } from '../editions/index.js';
import { type History, listFailed, type RunRecord } from '../ledger/history.js';
import type { OutcomeTable } from '../sealed/outcome-table.js';
import type { Judgments } from './judgments.js';

export interface RunSetting extends Pick<RunContext, 'method' | 'set' | 'arm' | 'settingsHash' | 'hideIds'> {
  armId: string;
  judgments?: Judgments;
}

/** Where a run stands in the ledger, and what the caller knows of the runs before it. */
export interface RunPlace {
  history: History;
  run: RunRecord;
  wasClean(earlier: RunRecord): boolean;
  loadTable(earlier: RunRecord): Promise<OutcomeTable | undefined>;
}

async function listEarlierRuns({ history, run, wasClean, loadTable }: RunPlace): Promise<EarlierRun[]> {
  const sealedAt = run.seal?.seq ?? Number.POSITIVE_INFINITY;
  const earlier: EarlierRun[] = [];
  for (const other of history.runsOf(run.arm)) {
    if (!other.seal || other.seal.seq >= sealedAt) continue;
    earlier.push({
      id: other.id,
      sameSeries: other.series === run.series,
      clean: wasClean(other),
      failed: listFailed(other.assessments[0]?.checks ?? []),
      model: other.seal.model,
      table: await loadTable(other),
    });
  }
  return earlier;
}

/** What the checks are told of a run, in the runner and in the audit alike. A trial has no place. */
export async function buildRunContext(
  { armId, judgments, ...setting }: RunSetting,
  place?: RunPlace,
): Promise<RunContext> {
  const { method } = setting;
  const named = editionOf(method.edition);
  // What was sealed before there were limits is graded as it was then.
  const edition = place?.run.seal?.format === 1 ? named : withLimits(named);
  return {
    ...setting,
    grader: {
      edition,
      grading: method.grader,
      scorers: method.scorers,
      judged: judgments?.judged,
      scored: judgments?.scored,
    },
    limits: method.arms.find(({ id }) => id === armId) ?? { id: armId, minMsPerRow: 0, deterministic: false },
    start: place?.run.start,
    earlier: place ? await listEarlierRuns(place) : [],
  };
}
