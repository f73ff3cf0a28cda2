import { type ArmInput, estimateTokens, Unfinished } from '../arms/index.js';
import { formatValue } from '../claims/format.js';
import type { Prices } from '../schema/arm.js';
import type { Usage } from '../schema/row.js';
import type { ArmPlan } from './plan.js';

export const computeCost = ({ input = 0, output = 0 }: Usage, prices: Prices | undefined): number =>
  prices ? (input * prices.input + output * prices.output) / 1e6 : 0;

/** What one command may spend. Each call in flight is booked at the price of its arm's dearest call so far. */
export class Budget {
  spent = 0;
  private booked = 0;
  private flying = 0;
  private readonly dearest = new Map<ArmPlan, number>();
  private waiting: (() => void)[] = [];

  constructor(readonly most: number) {}

  private stop(what: string): Unfinished {
    const fix = 'Run the command again, with the same or a higher --max-cost, to continue.';
    return new Unfinished({ code: 'max-cost', what, fix }, true);
  }

  /** Makes the call if there is money for it, once enough calls in flight have landed to tell. */
  async spend(arm: ArmPlan, asked: ArmInput, call: () => Promise<Usage | undefined>): Promise<void> {
    const { prices } = arm.arm;
    const estimate = estimateTokens(arm.context, asked);
    const price = (): number =>
      Math.max(this.dearest.get(arm) ?? 0, computeCost({ input: estimate.input }, prices));
    const fits = (): boolean => this.spent + this.booked + price() <= this.most * (1 + 1e-9);
    // Until one call has landed its price is a guess, so it goes alone.
    while (this.flying > 0 && !(this.dearest.has(arm) && fits())) {
      await new Promise<void>((resolve) => this.waiting.push(resolve));
    }
    if (!fits()) {
      throw this.stop(
        `It spent ${formatValue(this.spent, 'money')}, and one more call could pass --max-cost ${this.most}.`,
      );
    }
    const booking = price();
    this.booked += booking;
    this.flying++;
    try {
      const cost = computeCost((await call()) ?? estimate, prices);
      this.spent += cost;
      this.dearest.set(arm, Math.max(cost, this.dearest.get(arm) ?? 0));
    } finally {
      this.booked -= booking;
      this.flying--;
      for (const wake of this.waiting.splice(0)) wake();
    }
  }

  /** A batch cannot be stopped half way, so the whole of its estimate must fit. */
  book(arm: ArmPlan, all: ArmInput[]): void {
    const cost = all.reduce(
      (sum, asked) => sum + computeCost(estimateTokens(arm.context, asked), arm.arm.prices),
      0,
    );
    if (this.spent + cost > this.most) {
      throw this.stop(
        `This batch may cost ${formatValue(cost, 'money')}, which would pass --max-cost ${this.most}.`,
      );
    }
    this.spent += cost;
  }
}
