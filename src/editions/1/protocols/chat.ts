import { asList, asNumber, asRecord, asString, asText } from '../../../digest/json.js';
import type { Reply, ReplyCall } from '../../edition.js';
import { makeStamp } from './stamp.js';

function partsText(content: unknown, type: string): string {
  return asList(content)
    .map(asRecord)
    .filter((part) => part.type === type || part.type === `output_${type}`)
    .map((part) => asText(part[type]))
    .join('');
}

function readCall(id: unknown, called: unknown): ReplyCall {
  const { name, arguments: given } = asRecord(called);
  return { id: asString(id), name: asText(name), arguments: asText(given) };
}

/** Reads a chat completion. */
export function readChat(raw: unknown): Reply {
  const body = asRecord(raw);
  const choice = asRecord(asList(body.choices)[0]);
  const message = asRecord(choice.message);
  const usage = asRecord(body.usage);
  const text = typeof message.content === 'string' ? message.content : partsText(message.content, 'text');
  const refusal = text.trim() ? '' : (asString(message.refusal) ?? partsText(message.content, 'refusal'));

  const calls = asList(message.tool_calls).map((call) =>
    readCall(asRecord(call).id, asRecord(call).function),
  );
  if (message.function_call) calls.push(readCall(undefined, message.function_call));

  const searched = ['citations', 'search_results'].filter((sign) => asList(body[sign]).length > 0);
  if (asList(message.annotations).some((note) => asRecord(note).type === 'url_citation')) {
    searched.push('url_citation');
  }
  if (asList(message.executed_tools).length > 0) searched.push('executed_tools');

  return {
    text: refusal || text,
    refusal: refusal !== '',
    calls,
    searched,
    retrieved: [],
    finish: asString(choice.finish_reason),
    model: asString(body.model),
    stamp: makeStamp(body.id, body.created),
    usage: { input: asNumber(usage.prompt_tokens), output: asNumber(usage.completion_tokens) },
  };
}
