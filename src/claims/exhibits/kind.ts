import type { MeasuredArm } from '../../editions/1/claims/arm-claims.js';
import type { Metric, MetricContext } from '../../editions/1/claims/metric.js';
import type { Roster } from '../../grading/question-set.js';
import type { Claim } from '../../schema/claim.js';
import type { Method } from '../../schema/method.js';
import type { Warning } from '../report.js';
import type { Exhibit } from './exhibit.js';

export interface KindView {
  method: Method;
  roster: Roster;
  /** The arms that pass. */
  arms: MeasuredArm[];
  /** Undefined where there is no such claim, or it is withheld. */
  claim(id: string): Claim | undefined;
}

/** What a kind of study adds to the claims. How it grades is in grade/kinds. */
export interface KindClaims {
  id: string;
  /** A metric here replaces a common one with the same id. */
  metrics(context: MetricContext): Metric[];
  figures?(view: KindView): Exhibit[];
  warnings?(view: KindView): Warning[];
}
