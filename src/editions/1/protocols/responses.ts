import { asList, asNumber, asRecord, asString, asText } from '../../../digest/json.js';
import type { Reply } from '../../edition.js';
import { makeStamp } from './stamp.js';

function readFinish(body: Record<string, unknown>): string | undefined {
  if (body.status !== 'incomplete') return asString(body.status);
  return asRecord(body.incomplete_details).reason === 'content_filter' ? 'content_filter' : 'length';
}

/** Reads a reply of the Responses API. */
export function readResponses(raw: unknown): Reply {
  const body = asRecord(raw);
  const items = asList(body.output).map(asRecord);
  const parts = items.flatMap((item) => (item.type === 'message' ? asList(item.content).map(asRecord) : []));
  const text = parts.map((part) => (part.type === 'output_text' ? asText(part.text) : '')).join('');
  const refusal = text.trim() ? '' : parts.map((part) => asText(part.refusal)).join('');
  const usage = asRecord(body.usage);

  const searched = items
    .map((item) => asText(item.type))
    .filter((type) => type.endsWith('_call') && type !== 'function_call');
  if (parts.some((part) => asList(part.annotations).some((note) => asRecord(note).type === 'url_citation'))) {
    searched.push('url_citation');
  }

  return {
    text: refusal || text,
    refusal: refusal !== '',
    calls: items
      .filter((item) => item.type === 'function_call')
      .map((item) => ({
        id: asString(item.call_id),
        name: asText(item.name),
        arguments: asText(item.arguments),
      })),
    searched,
    retrieved: [],
    finish: readFinish(body),
    model: asString(body.model),
    stamp: makeStamp(body.id, body.created_at),
    usage: { input: asNumber(usage.input_tokens), output: asNumber(usage.output_tokens) },
  };
}
