import { sha256, short } from '../../digest/sha256.js';
import { asText, listOf, numberOf, recordOf, stampOf, stringOf } from '../../grade/reply/reply.js';
import { isRecord } from '../../schema/basics.js';
import type { ToolUse } from '../../schema/row.js';
import { type FoundRow, type Message, referenceOf, timeOf } from './found.js';
import { withoutHome } from './scrub.js';

type Fields = Record<string, unknown>;

/** An agent hands in its answer through this tool, so calling it is no tool use. */
const SUBMIT = 'submit';
/** An agent that runs out of turns has still finished each reply. Any other limit cuts one short. */
const TURN_LIMITS = ['message', 'turn'];

/** Reads a message's content. Long texts are stored once, as attachments. */
function textReader(sample: Fields): (content: unknown) => string {
  const attachments = recordOf(sample.attachments);
  const resolve = (text: string): string =>
    text.startsWith('attachment://') ? (stringOf(attachments[text.slice(13)]) ?? text) : text;
  const partText = (part: Fields): string[] => {
    const type = asText(part.type);
    if (type === 'text') return [resolve(asText(part.text))];
    if (!['image', 'audio', 'video', 'document'].includes(type)) return [];
    return [`[${type} ${short(sha256(resolve(asText(part[type]))))}]`];
  };
  return (content) =>
    typeof content === 'string'
      ? resolve(content)
      : listOf(content).map(recordOf).flatMap(partText).join('\n');
}

/** The calls that made the answer. A scorer's calls come later, and may go to another model. */
function modelCalls(sample: Fields): Fields[] {
  const events = listOf(sample.events).map(recordOf);
  const scoring = events.findIndex(({ type, event }) => event === 'score' || /^scorers?$/.test(asText(type)));
  return events
    .slice(0, scoring < 0 ? undefined : scoring)
    .filter((event) => event.event === 'model' && !event.error);
}

function toolUses(messages: Fields[], textOf: (content: unknown) => string): ToolUse[] {
  const results = new Map(messages.map((message) => [message.tool_call_id, message]));
  return messages.flatMap((message) => {
    const own = listOf(message.tool_calls)
      .map(recordOf)
      .filter((call) => call.function !== SUBMIT)
      .map((call) => {
        const { content, error } = recordOf(results.get(call.id));
        return { ...call, name: call.function, result: textOf(content), error };
      });
    const providers = listOf(message.content)
      .map(recordOf)
      .filter((part) => part.type === 'tool_use');
    return [...own, ...providers].map((call: Fields) => ({
      name: asText(call.name),
      arguments: withoutHome(asText(call.arguments)),
      result: withoutHome(textOf(call.result)),
      error: call.error ? ('failed' as const) : undefined,
    }));
  });
}

function scoresOf(sample: Fields): Fields {
  const named = Object.entries(recordOf(sample.scores)).flatMap(([name, score]): [string, unknown][] => {
    const { value } = recordOf(score);
    return isRecord(value)
      ? Object.entries(value).map(([key, one]) => [`${name}.${key}`, one])
      : [[name, value]];
  });
  return Object.fromEntries(named);
}

function questionOf(sample: Fields, textOf: (content: unknown) => string): string {
  const turns = listOf(sample.input)
    .map(recordOf)
    .filter(({ role }) => role !== 'system')
    .map(({ role, content }, _, all) => (all.length > 1 ? `${asText(role)}: ` : '') + textOf(content));
  const choices = listOf(sample.choices).map(
    (choice, index) => `${index < 26 ? String.fromCharCode(65 + index) : index - 25}) ${asText(choice)}`,
  );
  const asked = typeof sample.input === 'string' ? textOf(sample.input) : turns.join('\n\n');
  return [asked, ...choices].join('\n');
}

function total(values: unknown[]): number | undefined {
  const numbers = values.flatMap((value) => numberOf(value) ?? []);
  return numbers.length > 0 ? numbers.reduce((sum, value) => sum + value) : undefined;
}

export interface Sample {
  epoch: number;
  hadTools: boolean;
  row: FoundRow;
}

export function readSample(sample: Fields): Sample {
  const textOf = textReader(sample);
  const output = recordOf(sample.output);
  const choice = recordOf(listOf(output.choices)[0]);
  const reply = recordOf(choice.message);
  const messages = listOf(sample.messages).map(recordOf);
  const generated = messages.findIndex(({ role, source }) => role === 'assistant' && source !== 'input');
  const sent = messages
    .slice(0, generated < 0 ? undefined : generated)
    .map(({ role, content }): Message => ({ role: asText(role), content: textOf(content) }));

  const events = modelCalls(sample);
  const outputs = events.length > 0 ? events.map((event) => recordOf(event.output)) : [output];
  const last = recordOf(events.at(-1));
  const response = recordOf(recordOf(last.call).response);
  const seconds =
    total(outputs.map(({ time }) => time)) ?? numberOf(sample.working_time ?? sample.total_time);
  const tokens = (key: string): number | undefined => total(outputs.map(({ usage }) => recordOf(usage)[key]));
  const limit = stringOf(recordOf(sample.limit).type);
  const stop = choice.stop_reason === 'unknown' ? undefined : stringOf(choice.stop_reason);
  const calls = toolUses(messages, textOf);
  const failure = sample.error
    ? asText(recordOf(sample.error).message ?? sample.error)
    : stringOf(output.error);

  const row: FoundRow = {
    id: asText(sample.id),
    question: questionOf(sample, textOf),
    reference: referenceOf([sample.target].flat().map(asText)),
    labels: recordOf(sample.metadata),
    messages: sent,
    answer: textOf(stringOf(output.completion) ?? reply.content),
    scores: scoresOf(sample),
    at: timeOf(events[0]?.timestamp ?? sample.started_at),
    ms: seconds === undefined ? undefined : seconds * 1000,
    finishReason: limit && !TURN_LIMITS.includes(limit) ? 'length' : stop,
    model: stringOf(output.model),
    usage: { input: tokens('input_tokens'), output: tokens('output_tokens') },
    stamp:
      stampOf(response.id, response.created ?? response.created_at) ??
      stampOf(reply.id ?? 'call', last.timestamp),
    calls: calls.length > 0 ? calls : undefined,
    cached: events.some(({ cache }) => cache === 'read'),
    error: sample.invalidation ? 'The sample was marked as invalid.' : failure,
  };
  const offered = events.some(({ tools }) => listOf(tools).some((tool) => recordOf(tool).name !== SUBMIT));
  return { epoch: numberOf(sample.epoch) ?? 1, hadTools: offered || calls.length > 0, row };
}
