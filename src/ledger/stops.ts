import type { CheckResult } from '../schema/check.js';
import type { LineOf } from '../schema/ledger.js';

type Pause = LineOf<'pause'>;

/** A loss, as the check that it fails. */
export const reportLoss = (found: string): CheckResult => ({
  id: 'intact',
  status: 'failed',
  measured: 'stored answers were lost or changed before the run was sealed',
  offences: 1,
  evidence: [{ found }],
});

/** A pause that counts fewer answers than the one before it. */
export function findShrinkingPause(pauses: Pause[]): { earlier: Pause; later: Pause } | undefined {
  const place = pauses.findIndex(({ answered }, index) => answered < (pauses[index - 1]?.answered ?? 0));
  const [earlier, later] = [pauses[place - 1], pauses[place]];
  return earlier && later && { earlier, later };
}

/** Refuses a pause, a loss or a seal that cannot follow what the run has. Format 1 had no such rules. */
export function verifyStop(
  run: { pauses: Pause[]; loss?: LineOf<'loss'>; seal?: LineOf<'seal'> },
  line: LineOf<'pause' | 'loss' | 'seal'>,
  refuse: (what: string) => never,
): void {
  if (run.loss) refuse(`The run ${line.run} goes on after it lost answers.`);
  if (line.format === 1 && line.type !== 'loss') return;
  if (run.seal) refuse(`The run ${line.run} goes on after its seal.`);
  if (line.type === 'loss') return;
  if (line.type === 'pause' && !line.sha256) refuse(`A pause of ${line.run} has no hash of its answers.`);
  if (findShrinkingPause(line.type === 'pause' ? [...run.pauses, line] : run.pauses)) {
    refuse(`The run ${line.run} goes on with fewer answers than it had.`);
  }
}
