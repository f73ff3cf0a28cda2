import { asList, asRecord, asText } from '../../../digest/json.js';
import type { Protocol, Request } from '../../edition.js';

function collectTexts(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  if (Array.isArray(value)) return value.flatMap(collectTexts);
  const { content, text } = asRecord(value);
  return content === undefined && text === undefined ? [] : collectTexts(content ?? text);
}

function listTold(protocol: Protocol, body: Record<string, unknown>): string[] {
  if (protocol !== 'program') return collectTexts([body.instructions, body.messages, body.input]);
  const fields = Object.values(asRecord(body.fields)).map(asText);
  return [...collectTexts([body.question, body.context, ...asList(body.messages)]), ...fields];
}

export function readRequest(protocol: Protocol, request: unknown): Request {
  const body = asRecord(request);
  return {
    texts: listTold(protocol, body),
    holdsAnswerKey: 'reference' in body || 'answerable' in body,
    asksForSearch: Boolean(body.web_search_options),
    tools: asList(body.tools).map((tool) => asText(asRecord(asRecord(tool).function ?? tool).name)),
  };
}
