import type { AssessmentRecord, RunRecord } from '../../ledger/history.js';
import type { Manifest } from '../../schema/run.js';
import type { ModuleScores } from './module-scores.js';
import type { NewestTrial } from './newest.js';
import type { Share } from './threads/shared-rules.js';

/** One grading and checking of a run that the audit repeats. */
export interface Step {
  run: RunRecord;
  manifest: Manifest;
  assessment: AssessmentRecord;
  modules?: ModuleScores;
  share: Share;
  /** Set once it has been gone through to its end. */
  rows?: number;
  /** The ledger calls it clean and it is not, so no claim can be made from it. */
  unsound?: boolean;
  underNewest?: NewestTrial;
  /** How it was graded, where that was by its edition's variant. */
  variant?: string;
  /** Its rows do not fit a pause that recorded only a count. */
  isDoubtful?: boolean;
}
