import { sameValue } from '../../digest/canonical.js';
import type { RunRecord } from '../../ledger/history.js';
import type { Manifest } from '../../schema/run.js';
import type { RulesThread } from '../threads.js';
import type { ModuleScores } from './module-scores.js';
import { assess } from './regrade.js';
import type { Replay } from './replay.js';
import type { Step } from './step.js';
import { makeShare } from './threads/shared-rules.js';

export const MOST_TOGETHER = 12;

/**
 * Keeps runs level with each other, so that what the grader has worked out of a question serves them all.
 * They start in order and end in order, since a run's checks look at the runs before it.
 */
async function together(replay: Replay, steps: Step[]): Promise<void> {
  const open = steps.map((step) => ({ step, work: assess(replay, step), read: -1 }));
  try {
    while (open.length > 0) {
      const behind = open.reduce((least, one) => (one.read < least.read ? one : least));
      const file = replay.artifacts.pathOf(behind.step.assessment.folder);
      const next = await replay.faults.attempt(file, () => behind.work.next());
      if (next && !next.done) behind.read = next.value;
      else open.splice(open.indexOf(behind), 1);
      if (!next) replay.tables.delete(behind.step.assessment);
    }
  } finally {
    for (const { work } of open) await work.return();
  }
}

/** Goes through every assessment of these runs in the ledger's order, up to `most` at a time. */
export async function assessAll(
  replay: Replay,
  manifests: ReadonlyMap<RunRecord, Manifest>,
  most: number,
  modules: ModuleScores | undefined,
  threads: RulesThread[],
): Promise<Step[]> {
  const share = makeShare(threads);
  const steps = [...manifests]
    .flatMap(([run, manifest]) =>
      run.assessments.map((assessment): Step => ({ run, manifest, assessment, modules, share })),
    )
    .sort((a, b) => a.assessment.seq - b.assessment.seq || (a.run.seal?.seq ?? 0) - (b.run.seal?.seq ?? 0));
  let group: Step[] = [];
  for (const step of steps) {
    if (
      group.length === most ||
      !sameValue(group[0]?.assessment.method.questions, step.assessment.method.questions)
    ) {
      await together(replay, group);
      group = [];
    }
    group.push(step);
  }
  await together(replay, group);
  return steps;
}
