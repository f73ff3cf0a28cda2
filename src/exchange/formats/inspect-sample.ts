import { isTurn } from '../../dataset/chats.js';
import { gatherHistory } from '../../dataset/history.js';
import { asList, asNumber, asRecord, asString, asText, isRecord } from '../../digest/json.js';
import { sha256, short } from '../../digest/sha256.js';
import { NEWEST } from '../../editions/index.js';
import { LETTERS } from '../../schema/choices.js';
import type { ToolUse, Usage } from '../../schema/row.js';
import { findOption, withChoices } from './choices.js';
import { type FoundRow, type Message, readTime, sumKnown, toReference } from './found.js';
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
    const { value, explanation } = asRecord(score);
    // Inspect marks a reply as incorrect when its own grading model gives no grade.
    if (asText(explanation).startsWith('Grade not found in model output')) return [[name, null]];
    return isRecord(value)
      ? Object.entries(value).map(([key, one]) => [`${name}.${key}`, one])
      : [[name, value]];
  });
  return Object.fromEntries(named);
}

function readQuestion(sample: Fields, textOf: (content: unknown) => string): Partial<FoundRow> {
  const turns = asList(sample.input)
    .map(asRecord)
    .filter(({ role }) => role !== 'system')
    .map(({ role, content }, _, all) => (all.length > 1 ? `${asText(role)}: ` : '') + textOf(content));
  const choices = asList(sample.choices).map(asText);
  const lines = choices.map((text, index) => `${LETTERS[index] ?? index - 25}) ${text}`);
  const asked = typeof sample.input === 'string' ? textOf(sample.input) : turns.join('\n\n');
  const targets = [sample.target].flat().map(asText);
  const inline = { question: [asked, ...lines].join('\n'), reference: toReference(targets) };
  const right = targets.map((target) => findOption(target, choices));
  const messages = asList(sample.input)
    .map(asRecord)
    .map(({ role, content }) => ({ role: asText(role), content: textOf(content) }));
  const last = messages.at(-1);
  // An input that ends in a prefilled reply, or holds a tool's result, stays whole as the question.
  const history = last?.role === 'user' && messages.every(isTurn) && gatherHistory(messages.slice(0, -1));
  if (!history) return withChoices(inline, asked, choices, right);
  const alone = { ...inline, question: [last.content, ...lines].join('\n') };
  return { ...withChoices(alone, last.content, choices, right), history, inline };
}

/** Providers differ in whether cached and reasoning tokens are counted apart. The total shows which. */
function readUsage(usage: Fields): Usage {
  const [input, output, total, reasoning] = ['input', 'output', 'total', 'reasoning'].map((kind) =>
    asNumber(usage[`${kind}_tokens`]),
  );
  const cached = sumKnown([usage.input_tokens_cache_read, usage.input_tokens_cache_write]) ?? 0;
  const beyond = total === undefined ? undefined : total - (input ?? 0) - (output ?? 0);
  const isCacheWithin =
    cached <= (input ?? 0) && (beyond === 0 || (beyond === reasoning && beyond !== cached));
  const apart = isCacheWithin ? 0 : cached;
  return {
    input: apart > 0 ? sumKnown([input, apart]) : input,
    output: reasoning && beyond === apart + reasoning ? sumKnown([output, reasoning]) : output,
  };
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
    sumKnown(outputs.map(({ time }) => time)) ?? asNumber(sample.working_time ?? sample.total_time);
  const usages = outputs.map(({ usage }) => readUsage(asRecord(usage)));
  const tokens = (key: keyof Usage): number | undefined => sumKnown(usages.map((usage) => usage[key]));
  const limit = asString(asRecord(sample.limit).type);
  const stop = choice.stop_reason === 'unknown' ? undefined : asString(choice.stop_reason);
  const calls = toolUses(messages, textOf);
  const failure = sample.error
    ? asText(asRecord(sample.error).message ?? sample.error)
    : asString(output.error);

  const row: FoundRow = {
    id: asText(sample.id),
    ...readQuestion(sample, textOf),
    labels: asRecord(sample.metadata),
    messages: sent,
    answer: textOf(asString(output.completion) ?? reply.content),
    scores: readScores(sample),
    at: readTime(events[0]?.timestamp ?? sample.started_at),
    ms: seconds === undefined ? undefined : seconds * 1000,
    finishReason: limit && !TURN_LIMITS.includes(limit) ? 'length' : stop,
    model: asString(output.model),
    usage: { input: tokens('input'), output: tokens('output') },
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
