import type { Exchange } from '../../schema/row.js';
import { readReply } from '../replies.js';
import type { ArmInput } from '../responder.js';
import type { Timed } from '../retry.js';

export const TIMEOUT_SECONDS = 300;

/** What a program is given, and nothing else that the caller's object may hold. */
export function toRequest({ id, question, choices, context, fields }: ArmInput): ArmInput {
  const request: ArmInput = { id, question };
  if (choices) request.choices = [...choices];
  if (context !== undefined) request.context = context;
  if (fields && Object.keys(fields).length > 0) request.fields = fields;
  return request;
}

export function toExchange(request: ArmInput, tried: Timed<unknown>): Exchange {
  const { at, ms, fault } = tried;
  if (fault) return { at, ms, protocol: 'program', request, reply: null, error: { message: fault.message } };
  const exchange: Exchange = { at, ms, protocol: 'program', request, reply: tried.value };
  const { usage } = readReply('program', tried.value);
  if (usage.input !== undefined || usage.output !== undefined) exchange.usage = usage;
  return exchange;
}
