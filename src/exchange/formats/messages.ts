import { asList, asRecord, asText, parseJson } from '../../digest/json.js';
import type { Message } from './found.js';

/** A prompt as its messages. Tools store a chat as a string of JSON, which lm-evaluation-harness puts in a list. */
export function readMessages(prompt: unknown): Message[] {
  const parsed = typeof prompt === 'string' && /^\s*\[/.test(prompt) ? parseJson(prompt) : prompt;
  const items = asList(parsed);
  const [only] = items;
  if (items.length === 1 && typeof only === 'string' && /^\s*\[\s*\{/.test(only)) return readMessages(only);
  const chat = items.map(asRecord);
  if (chat.length === 0 || !chat.every(({ role }) => role))
    return [{ role: 'user', content: asText(prompt) }];
  return chat.map(({ role, content }) => {
    const parts = asList(content).map((part) => asRecord(part).text);
    const isText = parts.length > 0 && parts.every((text) => typeof text === 'string');
    return { role: asText(role), content: isText ? parts.join('\n') : asText(content) };
  });
}
