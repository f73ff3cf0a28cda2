import { asList, asRecord } from '../../../digest/json.js';
import { readProgram } from '../../1/protocols/program.js';
import { readRequest } from '../../1/protocols/request.js';
import type { Reply, Request } from '../../edition.js';
import { readMessage } from './reader.js';

export function readProgramRequest(raw: unknown): Request {
  const request = readRequest('program', raw);
  const earlier = asList(asRecord(raw).history).map((turn) => readMessage(turn).text);
  const texts = [...earlier, ...request.texts];
  return { ...request, texts, isUnreadable: texts.length === 0 };
}

export const readProgramReply = (raw: unknown): Reply => readProgram(raw);
