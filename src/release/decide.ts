import { decideGate, storedOutcomes } from '../claims/gate.js';
import type { Plan } from '../run/plan.js';
import type { GatedStudy } from '../run/standing.js';
import type { Standing } from '../schema/standing.js';
import { openIn } from '../store/files.js';

/** Its report has no claims or counts. The site computes those, from the files that are published. */
export type Decided = Pick<GatedStudy, 'plan' | 'standing' | 'report'>;

export async function decideStudy(plan: Plan, standing: Standing, isDraft = false): Promise<Decided> {
  const { id, history, runsDir, runsWhere } = plan;
  const outcomes = storedOutcomes(openIn(runsDir), runsWhere);
  const { report } = await decideGate({ id, history, standing, outcomes, view: 'public', isDraft });
  return { plan, standing, report };
}

/** The study as its ledger has it, with one clean run enough for an arm, and no waiver or review required. */
export const decideDraft = ({ plan, standing }: Decided): Promise<Decided> =>
  decideStudy(plan, { ...standing, differs: [], requireReview: undefined }, true);
