import { type Responder, Unfinished } from '../arms/index.js';
import { asRecord } from '../digest/json.js';
import { describeMove } from '../editions/index.js';
import type { ArmPlan, Plan } from './plan.js';

function hasUnreadPassages(reply: unknown): boolean {
  const { retrieved, passages } = asRecord(reply);
  const given = retrieved ?? (typeof passages === 'number' ? undefined : passages) ?? [];
  return !Array.isArray(given) || given.some((passage) => typeof passage !== 'string');
}

/**
 * Edition 1 skips a passage that is no string. That stops an arm that has no answers yet. With `warn`, for one that
 * has, it is only told: the series goes on as it began, and a move regrades it.
 */
export function watchPassages(
  plan: Plan,
  arm: ArmPlan,
  ask: Responder['ask'],
  warn?: (text: string) => void,
): Responder['ask'] {
  if (plan.edition.number > 1 || !['command', 'module'].includes(arm.arm.kind)) return ask;
  const what =
    '`retrieved` is not a list of strings, and edition 1 of the rules reads nothing else. ' +
    'Such passages verify no answer, and `tool-policy` does not see them.';
  const fix = `Give each passage as a string, or move the study to an edition that reads objects. ${describeMove(plan.id)}`;
  let isTold = false;
  return async (asked, asking) => {
    const exchange = await ask(asked, asking);
    if (isTold || !hasUnreadPassages(exchange.reply)) return exchange;
    if (!warn)
      throw new Unfinished(
        { code: 'older-edition', what, where: plan.file.place(['arms', arm.id]), fix },
        true,
      );
    isTold = true;
    warn(`${what} ${fix}`);
    return exchange;
  };
}
