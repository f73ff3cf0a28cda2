import { MOST_DEPTH } from '../../../digest/depth.js';
import { asRecord } from '../../../digest/json.js';
import type { Protocol, Reply, Request } from '../../edition.js';
import { anthropic } from './anthropic.js';
import { chat } from './chat.js';
import { isCutOff } from './finish.js';
import { gemini } from './gemini.js';
import { readProgramReply, readProgramRequest } from './program.js';
import type { Fields, Reader } from './reader.js';
import { responses } from './responses.js';

const READERS = { chat, responses, anthropic, gemini };

/** A judge is asked in the terms of chat completions whatever its API, so its stored turns show theirs by shape. */
function recogniseReader(body: Fields): Reader {
  if ('choices' in body) return chat;
  if ('contents' in body || 'candidates' in body || 'promptFeedback' in body) return gemini;
  if ('input' in body || 'output' in body) return responses;
  return 'system' in body || 'content' in body ? anthropic : chat;
}

const chooseReader = (protocol: keyof typeof READERS, body: Fields): Reader =>
  protocol === 'chat' ? recogniseReader(body) : READERS[protocol];

export function readRequest(protocol: Protocol, raw: unknown): Request {
  if (protocol === 'program') return readProgramRequest(raw);
  const body = asRecord(raw);
  return chooseReader(protocol, body).readRequest(body);
}

export function readReply(protocol: Protocol, raw: unknown): Reply {
  const body = asRecord(raw);
  const isProgram = protocol === 'program';
  const reply = isProgram ? readProgramReply(raw) : chooseReader(protocol, body).readReply(body);
  if (isCutOff(reply.finish, isProgram)) reply.isCutOff = true;
  // Only such a reply is stored as its text.
  if (!isProgram && typeof raw === 'string') reply.unreadable = `the reply is nested over ${MOST_DEPTH} deep`;
  return reply;
}
