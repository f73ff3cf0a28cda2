import type { MeasuredArm, Slice } from '../../editions/edition.js';
import type { Claim } from '../../schema/claim.js';
import type { Method } from '../../schema/method.js';
import type { Roster } from '../../sealed/question-set.js';
import type { Warning } from '../report.js';
import type { Exhibit } from './exhibit.js';

export interface KindView {
  method: Method;
  roster: Roster;
  groups: Slice[];
  /** The arms that pass. */
  arms: MeasuredArm[];
  nameArm(id: string): string;
  /** Undefined where there is no such claim, or it is withheld. */
  claim(id: string): Claim | undefined;
}

/** What a kind of study shows. No audit recomputes it, so it belongs to no edition. */
export interface KindExhibits {
  id: string;
  exhibits?(view: KindView): Exhibit[];
  warnings?(view: KindView): Warning[];
}
