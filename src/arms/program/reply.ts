import { isTooDeep, MOST_DEPTH } from '../../digest/depth.js';
import { asRecord, asText, isRecord } from '../../digest/json.js';
import type { Exchange } from '../../schema/row.js';
import type { Redactor } from '../redact.js';
import { readReply } from '../replies.js';
import type { ArmInput } from '../responder.js';
import type { Fault, Timed } from '../retry.js';

export const TIMEOUT_SECONDS = 300;

const NETWORK = /^(ECONN|ETIMEDOUT|EPIPE|EAI_AGAIN|ENOTFOUND|E\w+UNREACH|UND_ERR)/;

export const TOO_SLOW =
  'Raise `timeoutSeconds`, or find what it waits for. Then run again: the answers so far are kept.';

/** A program's own calls fail as tercet's do, and the errors of the usual clients say how. */
export function classifyError(error: unknown, program: 'command' | 'module'): Omit<Fault, 'message'> {
  const { retry, status: given, code } = asRecord(error);
  const status =
    typeof given === 'number' && Number.isInteger(given) && given >= 400 && given < 600 ? given : undefined;
  if (retry !== undefined) return retry ? { kind: 'passing', status } : { kind: 'final' };
  if (code === 'insufficient_quota' || status === 401 || status === 402) {
    const fix = `Check the ${program}'s key and its account's billing. Then run again: the answers so far are kept.`;
    return { kind: 'fatal', status, advice: { code: `${program}-refused`, fix } };
  }
  if (status === 429) return { kind: 'rate-limit', status };
  if (status === 408 || Number(status) >= 500) return { kind: 'passing', status };
  for (let cause = error, depth = 0; isRecord(cause) && depth < 4; cause = cause.cause, depth++) {
    if (NETWORK.test(asText(cause.code))) return { kind: 'passing' };
  }
  return { kind: 'final', status };
}

/** What a program is given, and nothing else that the caller's object may hold. */
export function toRequest(asked: ArmInput, fields = asked.fields): ArmInput {
  const { id, question, choices, history, examples, context } = asked;
  const request: ArmInput = { id, question };
  if (choices) request.choices = [...choices];
  if (history) request.history = history;
  if (examples) request.examples = examples;
  if (context !== undefined) request.context = context;
  if (fields && Object.keys(fields).length > 0) request.fields = fields;
  return request;
}

/** A reply that is nested too deep to be written out again, as the text that it came in. */
class TooDeep {
  constructor(readonly text: string) {}
}

/** A reply as it may be stored, given both as a value and as its JSON. */
export function toStorable(reply: unknown, json: string, redact: Redactor): unknown {
  const isDeep = json.length > 2 * MOST_DEPTH && isTooDeep(reply);
  return isDeep ? new TooDeep(asText(redact.value(json))) : redact.value(reply);
}

export function toExchange(request: ArmInput, tried: Timed<unknown>): Exchange {
  const { at, ms, fault } = tried;
  if (fault) {
    const { status, message } = fault;
    return { at, ms, protocol: 'program', request, reply: null, error: { status, message } };
  }
  if (tried.value instanceof TooDeep) {
    const error = { message: `The reply is nested more than ${MOST_DEPTH} deep.` };
    return { at, ms, protocol: 'program', request, reply: tried.value.text, error };
  }
  const exchange: Exchange = { at, ms, protocol: 'program', request, reply: tried.value };
  const { usage } = readReply('program', tried.value);
  if (usage.input !== undefined || usage.output !== undefined) exchange.usage = usage;
  return exchange;
}
