import { isRecord, parseJson } from '../../../digest/json.js';
import type { Exchange } from '../../../schema/row.js';
import { readChat } from './chat.js';
import { readProgram } from './program.js';
import type { Reply, ReplyCall } from './reply.js';
import { readResponses } from './responses.js';

export type { Reply, ReplyCall };

const READERS = { chat: readChat, responses: readResponses, program: readProgram };

export function readReply(protocol: Exchange['protocol'], raw: unknown): Reply {
  return READERS[protocol](raw);
}

/** The tool that tercet offers for `answerIn: tool-call`. */
export const ANSWER_TOOL = 'answer';
export const ANSWER_KEYS = ['answer', 'final_answer', 'finalAnswer'];
const ANSWER_NAME = /answer|^(submit|final|finish|respond|reply)/i;

/** Whether a call delivers the answer, rather than asks for something. */
export function isAnswerCall(call: ReplyCall, offered: readonly { name: string }[] = []): boolean {
  if (offered.some((tool) => tool.name === call.name)) return false;
  if (ANSWER_NAME.test(call.name) && !/search|lookup|fetch|find/i.test(call.name)) return true;
  const given = parseJson(call.arguments);
  return isRecord(given) && ANSWER_KEYS.some((key) => key in given);
}
