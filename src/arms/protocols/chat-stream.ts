import { asList, asRecord, isRecord } from '../../digest/json.js';
import type { Body, Fold } from './api.js';

/** Some servers repeat these in every piece. Any other string is a piece of a longer one. */
const REPEATED = ['role', 'id', 'type', 'name', 'format', 'channel', 'tool_call_id'];

const toParts = (content: unknown): unknown[] =>
  typeof content === 'string' && content ? [{ type: 'text', text: content }] : asList(content);

/** The item of a list that a piece goes on with. Some servers number every call 0, or none at all. */
function findContinued(key: string, items: Body[], piece: Body): Body | undefined {
  if (key === 'content' || key === 'thinking')
    return items.at(-1)?.type === piece.type ? items.at(-1) : undefined;
  if (key !== 'tool_calls' && key !== 'reasoning_details') return undefined;
  const found = items.findLast(({ index }) => index === piece.index);
  const isOther = ['id', 'type'].some((mark) => piece[mark] && found?.[mark] && piece[mark] !== found[mark]);
  const isNextCall = !piece.id && piece.index === undefined && asRecord(piece.function).name;
  return isOther || isNextCall || piece.type === 'reasoning.encrypted' ? undefined : found;
}

function addItems(key: string, items: Body[], pieces: unknown[]): Body[] {
  for (const piece of pieces) {
    const continued = isRecord(piece) && findContinued(key, items, piece);
    if (continued) addDelta(continued, piece);
    else items.push(piece as Body);
  }
  return items;
}

function addDelta(whole: Body, delta: Body): Body {
  for (const [key, piece] of Object.entries(delta)) {
    if (key === '__proto__') continue;
    const before = Object.hasOwn(whole, key) ? whole[key] : undefined;
    if (piece === null) whole[key] = before ?? null;
    // Mistral sends thinking as a list of parts, and then the answer as strings.
    else if (Array.isArray(piece) || Array.isArray(before))
      whole[key] = addItems(key, toParts(before) as Body[], toParts(piece));
    else if (isRecord(piece)) whole[key] = addDelta(asRecord(before), piece);
    else if (typeof piece !== 'string' || typeof before !== 'string') whole[key] = piece;
    else whole[key] = REPEATED.includes(key) ? before || piece : before + piece;
  }
  return whole;
}

/** Azure's first piece has an empty id and model, and most pieces have a null usage. */
const keepGiven = (piece: Body): Body =>
  Object.fromEntries(Object.entries(piece).filter(([, value]) => value));

export function startChatFold(): Fold {
  const message: Body = { role: 'assistant', content: null };
  let head: Body = {};
  let choice: Body = { index: 0 };
  return {
    add({ choices, obfuscation, ...rest }) {
      const { delta, logprobs, message: _, ...ending } = asRecord(asList(choices)[0]);
      // The first time is the reply's.
      head = { ...head, ...keepGiven(rest), created: head.created || rest.created };
      choice = { ...choice, ...keepGiven(ending) };
      addDelta(message, asRecord(delta));
      for (const [key, tokens] of Object.entries(asRecord(logprobs))) {
        const all = asRecord(choice.logprobs);
        choice.logprobs = { ...all, [key]: addItems('logprobs', asList(all[key]) as Body[], asList(tokens)) };
      }
      return false;
    },
    finish() {
      if (!choice.finish_reason && !choice.error) return undefined;
      for (const call of asList(message.tool_calls)) delete asRecord(call).index;
      const usage = head.usage ?? asRecord(head.x_groq).usage;
      return { ...head, object: 'chat.completion', choices: [{ ...choice, message }], usage };
    },
  };
}
