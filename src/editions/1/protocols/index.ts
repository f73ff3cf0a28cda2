import { isRecord, parseJson } from '../../../digest/json.js';
import type { Protocol, Reply, ReplyCall } from '../../edition.js';
import { readChat } from './chat.js';
import { readProgram } from './program.js';
import { readResponses } from './responses.js';

export function readReply(protocol: Protocol, reply: unknown): Reply {
  if (protocol === 'program') return readProgram(reply);
  return protocol === 'responses' ? readResponses(reply) : readChat(reply);
}

/** The tool that tercet offers for `answerIn: tool-call`. */
export const ANSWER_TOOL = 'answer';
export const ANSWER_KEYS = ['answer', 'final_answer', 'finalAnswer'];
const ANSWER_NAME = /answer|^(submit|final|finish|respond|reply)/i;

export function isAnswerCall(call: ReplyCall, offered: readonly { name: string }[] = []): boolean {
  if (offered.some((tool) => tool.name === call.name)) return false;
  if (ANSWER_NAME.test(call.name) && !/search|lookup|fetch|find/i.test(call.name)) return true;
  const given = parseJson(call.arguments);
  return isRecord(given) && ANSWER_KEYS.some((key) => key in given);
}
