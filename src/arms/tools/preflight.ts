import { type ArmContext, getArm } from '../context.js';
import type { ArmInput } from '../responder.js';
import { readCell, resultsInColumn, toolsInColumn } from './columns.js';
import { planTools, requireKnown } from './offer.js';

/** Throws for the first question whose tools or canned results are written wrong, before any call is paid for. */
export function preflightTools(context: ArmContext, questions: ArmInput[]): void {
  const arm = getArm(context);
  const plan = arm.kind === 'openai' || arm.kind === 'module' ? planTools(context, arm) : undefined;
  if (!plan) return;
  const { offerColumn, resultsColumn, declare, module } = plan.tools;
  for (const asked of questions) {
    if (resultsColumn) resultsInColumn(asked, resultsColumn);
    if (!offerColumn) continue;
    const names = toolsInColumn(asked, offerColumn).filter((tool) => typeof tool === 'string');
    // Only running a module shows which tools it has.
    if (!module) requireKnown(names, Object.keys(declare), readCell(asked, offerColumn));
  }
}
