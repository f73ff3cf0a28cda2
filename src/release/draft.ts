import { gateStudy, storedOutcomes } from '../claims/gate.js';
import type { GatedStudy } from '../run/standing.js';
import { openIn } from '../store/files.js';

/** The study as its ledger has it, with one clean run enough for an arm, and no waiver or review required. */
export async function gateDraft({ plan, standing: found }: GatedStudy): Promise<GatedStudy> {
  const { id, history, runsDir, runsWhere } = plan;
  const standing = { ...found, differs: [], requireReview: undefined };
  const outcomes = storedOutcomes(openIn(runsDir), runsWhere);
  return {
    ...(await gateStudy({ id, history, standing, outcomes, view: 'public', isDraft: true })),
    plan,
    standing,
  };
}
