import type { Gated } from '../../claims/gate.js';
import type { Open } from '../../digest/lines.js';
import type { History } from '../../ledger/history.js';

/** A study that can be explained: a site's, or a workspace's. */
export interface Subject {
  id: string;
  history: History;
  /** Does the work: on a site, it grades the study's answers again. */
  load(): Promise<Loaded>;
}

export interface Loaded extends Gated {
  /** Opens a path below the study's artifacts. Absent where its text is private. */
  open?: Open;
}

export interface Library {
  where: string;
  subjects: Subject[];
  /** What else a reader may see a hash of, by that hash: a site's files, and its release. */
  others: Map<string, string[]>;
}
