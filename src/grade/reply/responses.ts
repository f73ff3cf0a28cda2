import { asText, listOf, numberOf, type Reply, recordOf, stampOf, stringOf } from './reply.js';

function finishOf(body: Record<string, unknown>): string | undefined {
  if (body.status !== 'incomplete') return stringOf(body.status);
  return recordOf(body.incomplete_details).reason === 'content_filter' ? 'content_filter' : 'length';
}

/** Reads a reply of the Responses API. */
export function readResponses(raw: unknown): Reply {
  const body = recordOf(raw);
  const items = listOf(body.output).map(recordOf);
  const parts = items.flatMap((item) => (item.type === 'message' ? listOf(item.content).map(recordOf) : []));
  const text = parts.map((part) => (part.type === 'output_text' ? asText(part.text) : '')).join('');
  const refusal = text.trim() ? '' : parts.map((part) => asText(part.refusal)).join('');
  const usage = recordOf(body.usage);

  const searched = items
    .map((item) => asText(item.type))
    .filter((type) => type.endsWith('_call') && type !== 'function_call');
  if (parts.some((part) => listOf(part.annotations).some((note) => recordOf(note).type === 'url_citation'))) {
    searched.push('url_citation');
  }

  return {
    text: refusal || text,
    refusal: refusal !== '',
    calls: items
      .filter((item) => item.type === 'function_call')
      .map((item) => ({
        id: stringOf(item.call_id),
        name: asText(item.name),
        arguments: asText(item.arguments),
      })),
    searched,
    finish: finishOf(body),
    model: stringOf(body.model),
    stamp: stampOf(body.id, body.created_at),
    usage: { input: numberOf(usage.input_tokens), output: numberOf(usage.output_tokens) },
  };
}
