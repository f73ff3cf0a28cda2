import { asRecord, asString, asText, isRecord, parseBareJson } from '../../../digest/json.js';
import type { ArmSettings } from '../../../schema/run.js';
import type { Answer, Reply } from '../../edition.js';
import { ANSWER_KEYS, isAnswerCall } from '../protocols/index.js';
import { isBlank, stripReasoning } from '../rules/text/reasoning.js';
import { shapeFault } from './shape.js';

const CAN_ANSWER = ['solvable', 'answerable'];

function fromObject(whole: string, value: Record<string, unknown>, arm: ArmSettings, reply: Reply): Answer {
  const fields = reply.extras ? { ...reply.extras, ...value } : value;
  const flag = CAN_ANSWER.find((key) => value[key] === false);
  if (flag) return { saw: whole, whole, fields, declined: `it says ${flag}: false` };

  const unreadable = arm.schema && shapeFault(value, arm.schema);
  const key = ANSWER_KEYS.find((name) => name in value);
  if (key === undefined) {
    const values = Object.values(value);
    const saw = values.length > 1 ? whole : asText(values[0]);
    const undeclared = arm.answerIn !== 'text' && !arm.schema;
    return { saw, whole, fields, unreadable: undeclared ? 'the object has no "answer" key' : unreadable };
  }
  // Null is a way to decline only where the study's own schema offers it.
  if (value[key] === null && arm.schema && !unreadable) {
    return { saw: whole, whole, fields, declined: 'its answer is null' };
  }
  return { saw: stripReasoning(asText(value[key])).trim(), whole, fields, unreadable };
}

export function readAnswer(reply: Reply, arm: ArmSettings): Answer {
  const text = stripReasoning(reply.text).trim();
  const plain: Answer = { saw: text, whole: text, fields: asRecord(reply.extras) };
  if (reply.refusal) return { ...plain, declined: 'the provider marked it as a refusal' };
  // A program may decline beside an empty answer, as in `{ solvable: false, answer: '' }`.
  if (reply.extras && CAN_ANSWER.some((key) => reply.extras?.[key] === false)) {
    return fromObject(JSON.stringify(reply.extras), reply.extras, arm, reply);
  }
  const blank = isBlank(text);

  if (arm.answerIn === 'tool-call' || (arm.answerIn === 'text' && blank)) {
    const offered = arm.tools?.offered;
    const call =
      reply.calls.find((one) => isAnswerCall(one, offered)) ?? (offered ? undefined : reply.calls[0]);
    if (!call) return blank ? plain : { ...plain, unreadable: 'the reply has text and no answer call' };
    const value = parseBareJson(call.arguments);
    if (isRecord(value)) return fromObject(call.arguments, value, arm, reply);
    const raw = { ...plain, saw: call.arguments, whole: call.arguments };
    return isBlank(raw.saw) ? raw : { ...raw, unreadable: "the call's arguments are not a JSON object" };
  }

  if (arm.answerIn === 'text') return plain;
  if (blank)
    return reply.calls.length > 0 ? { ...plain, unreadable: 'a tool call came in place of JSON' } : plain;
  const value = parseBareJson(text);
  if (isRecord(value)) return fromObject(text, value, arm, reply);
  // A program's reply is an object already, so `{"answer": "42"}` needs no second one inside it.
  if (reply.extras && !text.startsWith('{')) return fromObject(text, reply.extras, arm, reply);
  return { ...plain, unreadable: 'the text is not a JSON object' };
}

export function readQuotes({ fields }: Answer): string[] {
  return [fields.quotes, fields.quote].flat().flatMap((quote) => asString(quote) ?? []);
}

/** From 0 to 1. A number above 1, or one with a percent sign, is a percentage. */
export function readConfidence({ fields, saw }: Answer): number | undefined {
  const given =
    fields.confidence ??
    (saw.startsWith('{')
      ? asRecord(parseBareJson(saw)).confidence
      : /\bconfidence\W{1,5}?([\d.]{1,8} ?%?)/i.exec(saw)?.[1]);
  const value = typeof given === 'string' ? Number.parseFloat(given) : given;
  if (typeof value !== 'number' || !(value >= 0 && value <= 100)) return undefined;
  return value > 1 || String(given).includes('%') ? value / 100 : value;
}
