import { guessTokens } from '../arms/http/client.js';
import {
  type ArmInput,
  type Asking,
  type Client,
  estimateTokens,
  type Responder,
  readUsage,
  Unfinished,
} from '../arms/index.js';
import { findOutputBudget } from '../arms/model/parameters.js';
import { formatValue } from '../claims/format.js';
import type { Endpoint, Prices } from '../schema/arm.js';
import type { Exchange, Usage } from '../schema/row.js';
import type { ArmPlan } from './plan.js';

/** What a judge is taken to write, where its request sets no budget. */
const USUAL_JUDGMENT = 256;

/** An arm's or a judge's settings. The same object must be given for each of its calls. */
export interface Payer {
  prices?: Prices;
}

export const computeCost = ({ input = 0, output = 0 }: Usage, prices: Prices | undefined): number =>
  prices ? (input * prices.input + output * prices.output) / 1e6 : 0;

/** Undefined where the reply does not say. */
function findBilled({ usage, protocol, reply, error }: Exchange): Usage | undefined {
  return usage ?? readUsage(protocol, reply) ?? (error?.status === undefined ? undefined : {});
}

/** What one command may spend. Each call in flight is booked at the price of its payer's dearest call so far. */
export class Budget {
  spent = 0;
  private booked = 0;
  private flying = 0;
  private lost = 0;
  private readonly dearest = new Map<Payer, number>();
  private waiting: (() => void)[] = [];

  constructor(readonly most: number) {}

  private stop(what: string): Unfinished {
    const fix = 'Run the command again, with the same or a higher --max-cost, to continue.';
    return new Unfinished({ code: 'max-cost', what, fix }, true);
  }

  private stopBeforeCall(): Unfinished {
    const calls =
      this.lost === 1 ? '1 call that gave no whole reply' : `${this.lost} calls that gave no whole reply`;
    const counting = this.lost > 0 ? `, counting ${calls} and may be billed` : '';
    return this.stop(
      `It spent ${formatValue(this.spent, 'money')}${counting}, and one more call could pass --max-cost ${this.most}.`,
    );
  }

  private fits(price: number): boolean {
    return this.spent + this.booked + price <= this.most * (1 + 1e-9);
  }

  private pay(payer: Payer, cost: number): void {
    this.spent += cost;
    this.dearest.set(payer, Math.max(cost, this.dearest.get(payer) ?? 0));
  }

  /** Makes the call if there is money for it, once enough calls in flight have landed to tell. */
  async spend(
    payer: Payer,
    estimate: Usage,
    asking: Asking,
    call: (asking: Asking) => Promise<Exchange>,
  ): Promise<Exchange> {
    const { prices } = payer;
    const price = (): number =>
      Math.max(this.dearest.get(payer) ?? 0, computeCost({ input: estimate.input }, prices));
    // Until one call has landed its price is a guess, so it goes alone.
    while (this.flying > 0 && !(this.dearest.has(payer) && this.fits(price()))) {
      await new Promise<void>((resolve) => this.waiting.push(resolve));
    }
    if (!this.fits(price())) throw this.stopBeforeCall();
    let booking = price();
    const bookLost = (): Unfinished | undefined => {
      if (!prices) return undefined;
      // Nobody will say what it cost, so it is taken to have used its whole budget, and so is its retry.
      this.lost++;
      this.pay(payer, Math.max(price(), computeCost(estimate, prices)));
      this.booked += price() - booking;
      booking = price();
      return this.fits(0) ? undefined : this.stopBeforeCall();
    };
    this.booked += booking;
    this.flying++;
    try {
      const exchange = await call({ ...asking, bookLost });
      const cost = computeCost(findBilled(exchange) ?? estimate, prices);
      // A refusal is free, and says nothing of what an answer costs.
      if (cost > 0 || !exchange.error) this.pay(payer, cost);
      return exchange;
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

/** An arm's `ask`, with its calls inside the budget where there is one. */
export function askWithin(budget: Budget | undefined, arm: ArmPlan, responder: Responder): Responder['ask'] {
  if (!budget) return (asked, asking) => responder.ask(asked, asking);
  return (asked, asking) =>
    budget.spend(arm.arm, estimateTokens(arm.context, asked), asking, (paid) => responder.ask(asked, paid));
}

/** A judge's client, with its calls inside the budget where there is one. */
export function withinBudget(
  client: Client,
  judge: Payer & Pick<Endpoint, 'parameters'>,
  budget: Budget | undefined,
): Client {
  if (!budget || !judge.prices) return client;
  return {
    ...client,
    send(body, asking, id) {
      const input = guessTokens(JSON.stringify(body));
      const output = findOutputBudget({ ...judge.parameters, ...body }) ?? USUAL_JUDGMENT;
      return budget.spend(judge, { input, output }, asking, (paid) => client.send(body, paid, id));
    },
  };
}
