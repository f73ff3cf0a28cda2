import {
  asText,
  listOf,
  numberOf,
  type Reply,
  type ReplyCall,
  recordOf,
  stampOf,
  stringOf,
} from './reply.js';

function partsText(content: unknown, type: string): string {
  return listOf(content)
    .map(recordOf)
    .filter((part) => part.type === type || part.type === `output_${type}`)
    .map((part) => asText(part[type]))
    .join('');
}

function callOf(id: unknown, called: unknown): ReplyCall {
  const { name, arguments: given } = recordOf(called);
  return { id: stringOf(id), name: asText(name), arguments: asText(given) };
}

/** Reads a chat completion. */
export function readChat(raw: unknown): Reply {
  const body = recordOf(raw);
  const choice = recordOf(listOf(body.choices)[0]);
  const message = recordOf(choice.message);
  const usage = recordOf(body.usage);
  const text = typeof message.content === 'string' ? message.content : partsText(message.content, 'text');
  const refusal = text.trim() ? '' : (stringOf(message.refusal) ?? partsText(message.content, 'refusal'));

  const calls = listOf(message.tool_calls).map((call) => callOf(recordOf(call).id, recordOf(call).function));
  if (message.function_call) calls.push(callOf(undefined, message.function_call));

  const searched = ['citations', 'search_results'].filter((sign) => listOf(body[sign]).length > 0);
  if (listOf(message.annotations).some((note) => recordOf(note).type === 'url_citation')) {
    searched.push('url_citation');
  }
  if (listOf(message.executed_tools).length > 0) searched.push('executed_tools');

  return {
    text: refusal || text,
    refusal: refusal !== '',
    calls,
    searched,
    finish: stringOf(choice.finish_reason),
    model: stringOf(body.model),
    stamp: stampOf(body.id, body.created),
    usage: { input: numberOf(usage.prompt_tokens), output: numberOf(usage.completion_tokens) },
  };
}
