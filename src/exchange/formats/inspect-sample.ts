import { asList, asNumber, asRecord, asString, asText, isRecord } from '../../digest/json.js';
import { sha256, short } from '../../digest/sha256.js';
import { NEWEST } from '../../editions/index.js';
import type { ToolUse } from '../../schema/row.js';
import { type FoundRow, type Message, readTime, toReference } from './found.js';
import { withoutHome } from './scrub.js';

type Fields = Record<string, unknown>;

/** An agent hands in its answer through this tool, so calling it is no tool use. */
const SUBMIT = 'submit';
/** An agent that runs out of turns has still finished each reply. Any other limit cuts one short. */
const TURN_LIMITS = ['message', 'turn'];

/** Names a reply as a run's own are named, so that `fresh` can tell a replay. */
const makeStamp = (id: unknown, created: unknown): string | undefined =>
  NEWEST.readReply('chat', { id, created }).stamp;

/** Reads a message's content. Long texts are stored once, as attachments. */
function textReader(sample: Fields): (content: unknown) => string {
  const attachments = asRecord(sample.attachments);
  const resolve = (text: string): string =>
    text.startsWith('attachment://') ? (asString(attachments[text.slice(13)]) ?? text) : text;
  const partText = (part: Fields): string[] => {
    const type = asText(part.type);
    if (type === 'text') return [resolve(asText(part.text))];
    if (!['image', 'audio', 'video', 'document'].includes(type)) return [];
    return [`[${type} ${short(sha256(resolve(asText(part[type]))))}]`];
  };
  return (content) =>
    typeof content === 'string'
      ? resolve(content)
      : asList(content).map(asRecord).flatMap(partText).join('\n');
}

/** The calls that made the answer. A scorer's calls come later, and may go to another model. */
function modelCalls(sample: Fields): Fields[] {
  const events = asList(sample.events).map(asRecord);
  const scoring = events.findIndex(({ type, event }) => event === 'score' || /^scorers?$/.test(asText(type)));
  return events
    .slice(0, scoring < 0 ? undefined : scoring)
    .filter((event) => event.event === 'model' && !event.error);
}

function toolUses(messages: Fields[], textOf: (content: unknown) => string): ToolUse[] {
  const results = new Map(messages.map((message) => [message.tool_call_id, message]));
  return messages.flatMap((message) => {
    const own = asList(message.tool_calls)
      .map(asRecord)
      .filter((call) => call.function !== SUBMIT)
      .map((call) => {
        const { content, error } = asRecord(results.get(call.id));
        return { ...call, name: call.function, result: textOf(content), error };
      });
    const providers = asList(message.content)
      .map(asRecord)
      .filter((part) => part.type === 'tool_use');
    return [...own, ...providers].map((call: Fields) => ({
      name: asText(call.name),
      arguments: withoutHome(asText(call.arguments)),
      result: withoutHome(textOf(call.result)),
      error: call.error ? ('failed' as const) : undefined,
    }));
  });
}

function readScores(sample: Fields): Fields {
  const named = Object.entries(asRecord(sample.scores)).flatMap(([name, score]): [string, unknown][] => {
    const { value } = asRecord(score);
    return isRecord(value)
      ? Object.entries(value).map(([key, one]) => [`${name}.${key}`, one])
      : [[name, value]];
  });
  return Object.fromEntries(named);
}

function readQuestion(sample: Fields, textOf: (content: unknown) => string): string {
  const turns = asList(sample.input)
    .map(asRecord)
    .filter(({ role }) => role !== 'system')
    .map(({ role, content }, _, all) => (all.length > 1 ? `${asText(role)}: ` : '') + textOf(content));
  const choices = asList(sample.choices).map(
    (choice, index) => `${index < 26 ? String.fromCharCode(65 + index) : index - 25}) ${asText(choice)}`,
  );
  const asked = typeof sample.input === 'string' ? textOf(sample.input) : turns.join('\n\n');
  return [asked, ...choices].join('\n');
}

function total(values: unknown[]): number | undefined {
  const numbers = values.flatMap((value) => asNumber(value) ?? []);
  return numbers.length > 0 ? numbers.reduce((sum, value) => sum + value) : undefined;
}

export interface Sample {
  epoch: number;
  hadTools: boolean;
  row: FoundRow;
}

export function readSample(sample: Fields): Sample {
  const textOf = textReader(sample);
  const output = asRecord(sample.output);
  const choice = asRecord(asList(output.choices)[0]);
  const reply = asRecord(choice.message);
  const messages = asList(sample.messages).map(asRecord);
  const generated = messages.findIndex(({ role, source }) => role === 'assistant' && source !== 'input');
  const sent = messages
    .slice(0, generated < 0 ? undefined : generated)
    .map(({ role, content }): Message => ({ role: asText(role), content: textOf(content) }));

  const events = modelCalls(sample);
  const outputs = events.length > 0 ? events.map((event) => asRecord(event.output)) : [output];
  const last = asRecord(events.at(-1));
  const response = asRecord(asRecord(last.call).response);
  const seconds =
    total(outputs.map(({ time }) => time)) ?? asNumber(sample.working_time ?? sample.total_time);
  const tokens = (key: string): number | undefined => total(outputs.map(({ usage }) => asRecord(usage)[key]));
  const limit = asString(asRecord(sample.limit).type);
  const stop = choice.stop_reason === 'unknown' ? undefined : asString(choice.stop_reason);
  const calls = toolUses(messages, textOf);
  const failure = sample.error
    ? asText(asRecord(sample.error).message ?? sample.error)
    : asString(output.error);

  const row: FoundRow = {
    id: asText(sample.id),
    question: readQuestion(sample, textOf),
    reference: toReference([sample.target].flat().map(asText)),
    labels: asRecord(sample.metadata),
    messages: sent,
    answer: textOf(asString(output.completion) ?? reply.content),
    scores: readScores(sample),
    at: readTime(events[0]?.timestamp ?? sample.started_at),
    ms: seconds === undefined ? undefined : seconds * 1000,
    finishReason: limit && !TURN_LIMITS.includes(limit) ? 'length' : stop,
    model: asString(output.model),
    usage: { input: tokens('input_tokens'), output: tokens('output_tokens') },
    stamp:
      makeStamp(response.id, response.created ?? response.created_at) ??
      makeStamp(reply.id ?? 'call', last.timestamp),
    calls: calls.length > 0 ? calls : undefined,
    cached: events.some(({ cache }) => cache === 'read'),
    error: sample.invalidation ? 'The sample was marked as invalid.' : failure,
  };
  const offered = events.some(({ tools }) => asList(tools).some((tool) => asRecord(tool).name !== SUBMIT));
  return { epoch: asNumber(sample.epoch) ?? 1, hadTools: offered || calls.length > 0, row };
}
