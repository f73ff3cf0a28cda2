import { asList, asNumber, asRecord, asString, asText } from '../../../digest/json.js';
import type { Message, Reply, Request } from '../../edition.js';

export type Fields = Record<string, unknown>;

/** The half of an API that an audit needs. The half that asks is in `arms/protocols`. */
export interface Reader {
  readRequest(body: Fields): Request;
  readReply(body: Fields): Reply;
}

/** Text, or a list of parts. A part that is no text, such as a tool's call, is given as JSON. */
function joinParts(content: unknown): string {
  if (!Array.isArray(content)) return asText(content);
  return content.map((part) => asText(asRecord(part).text ?? part)).join('\n');
}

export function readMessage(item: unknown): Message {
  const { role, type, content, parts } = asRecord(item);
  const name = role === 'model' ? 'assistant' : asText(role ?? type);
  return { role: name, text: joinParts(content ?? parts ?? item) };
}

/** `rest` is what only the API's own reader can tell. */
export function makeRequest(
  body: Fields,
  system: unknown,
  conversation: unknown,
  rest: Pick<Request, 'asksForSearch' | 'tools' | 'schema'>,
): Request {
  const items = asString(conversation) ? [{ role: 'user', content: conversation }] : asList(conversation);
  const messages = items.map(readMessage);
  if (system) messages.unshift({ role: 'system', text: joinParts(system) });
  return {
    texts: messages.map(({ text }) => text),
    messages,
    isUnreadable: items.length === 0,
    holdsAnswerKey: 'reference' in body || 'answerable' in body,
    ...rest,
  };
}

/** Undefined where none of the counts is given. */
export function addCounts(...counts: unknown[]): number | undefined {
  const given = counts.flatMap((count) => asNumber(count) ?? []);
  return given.length > 0 ? given.reduce((sum, count) => sum + count) : undefined;
}

/** Some servers count thinking in the total alone, and bill it as output. */
export function addHiddenOutput(reply: Reply, total: unknown): Reply {
  const { input, output } = reply.usage;
  const hidden = input === undefined ? 0 : (asNumber(total) ?? 0) - input - (output ?? 0);
  if (hidden <= 0) return reply;
  return { ...reply, usage: { input, output: (output ?? 0) + hidden }, hiddenOutput: hidden };
}

/** An id that stands for one reply. A gateway may pass on Ollama's, which are drawn from a few hundred. */
export const stampById = (id: unknown): string | undefined =>
  /^chatcmpl-\d{1,3}$/.test(asText(id)) ? undefined : asString(id);
