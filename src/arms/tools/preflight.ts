import { isModelArm } from '../../schema/arm.js';
import { type ArmContext, getArm, locateStudy } from '../context.js';
import type { ArmInput } from '../responder.js';
import { readCell, resultsInColumn, toolsInColumn } from './columns.js';
import { planTools, requireKnown } from './offer.js';
import { compileParameters } from './validate.js';

/** Throws for the first question whose tools or canned results are written wrong, before any call is paid for. */
export function preflightTools(context: ArmContext, questions: ArmInput[]): void {
  const arm = getArm(context);
  const plan = isModelArm(arm) || arm.kind === 'module' ? planTools(context, arm) : undefined;
  if (!plan) return;
  const { offerColumn, resultsColumn, declare, module } = plan.tools;
  for (const tool of plan.validates ? plan.offered : []) {
    compileParameters(tool, `${locateStudy(context).where}, tools.declare.${tool.name}.parameters`);
  }
  for (const asked of questions) {
    if (resultsColumn) resultsInColumn(asked, resultsColumn);
    if (!offerColumn) continue;
    const listed = toolsInColumn(asked, offerColumn);
    const names = listed.filter((tool) => typeof tool === 'string');
    for (const tool of plan.validates ? listed : []) {
      if (typeof tool !== 'string') compileParameters(tool, readCell(asked, offerColumn));
    }
    // Only running a module shows which tools it has.
    if (!module) requireKnown(names, Object.keys(declare), readCell(asked, offerColumn));
  }
}
