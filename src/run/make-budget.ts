import { TercetError } from '../schema/error.js';
import { Budget, type Payer } from './budget.js';
import type { Control } from './control.js';
import type { ArmPlan, Plan } from './plan.js';

interface Spender extends Payer {
  plan: Plan;
  role: 'arm' | 'judge' | 'scorer';
  path: string[];
  /** A program may well cost nothing. */
  isModel: boolean;
}

function listSpenders(plan: Plan, arms: ArmPlan[]): Spender[] {
  if (arms.length === 0) return [];
  const all: Spender[] = arms.map(({ id, arm: { kind, prices } }) => {
    const isModel = !['command', 'module', 'imported'].includes(kind);
    return { plan, role: 'arm', path: ['arms', id], prices, isModel };
  });
  const { grader } = plan.study;
  if (grader.kind === 'judge')
    all.push({ plan, role: 'judge', path: ['grader'], prices: grader.prices, isModel: true });
  for (const { name, scorer } of plan.scorers) {
    if (scorer.kind !== 'rubric') continue;
    all.push({ plan, role: 'scorer', path: ['scorers', name], prices: scorer.prices, isModel: true });
  }
  return all;
}

/** The budget of `--max-cost`, once all that these arms' runs would call has its prices. */
export function makeBudget(
  work: [Plan, ArmPlan[]][],
  most: number | undefined,
  { onEvent }: Control = {},
): Budget | undefined {
  if (most === undefined) return undefined;
  const all = work.flatMap(([plan, arms]) => listSpenders(plan, arms));
  const hasPrices = all.some(({ prices }) => prices);
  const fix = 'Add its prices per million tokens, as in `prices: { input: 2.5, output: 10 }`.';
  for (const { plan, role, path, prices, isModel } of all) {
    if (prices || (hasPrices && !isModel)) continue;
    // The first release took --max-cost with a judge that had no prices, and scripts that do so must keep working.
    if (role === 'judge') {
      onEvent?.({
        type: 'note',
        study: plan.id,
        text: `grader: the judge's calls are outside --max-cost. ${fix}`,
      });
      continue;
    }
    const what = `--max-cost needs to know what this ${role} costs.`;
    throw new TercetError({ code: 'no-prices', what, where: plan.file.place(path), fix });
  }
  return new Budget(most);
}
