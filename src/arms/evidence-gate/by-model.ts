import { asNumber, asRecord, parseBareJson } from '../../digest/json.js';
import { isOpenAiApi } from '../../schema/arm.js';
import { listChoices } from '../../schema/choices.js';
import { type ArmContext, locateArm } from '../context.js';
import { openClient } from '../http/client.js';
import { addBudget, collectParameters } from '../model/parameters.js';
import { mergeBodies } from '../protocols/api.js';
import { chooseApi } from '../protocols/index.js';
import { readReply, stripReasoning } from '../replies.js';
import type { Scorer } from './scorer.js';
import { chooseGateEndpoint, chooseSystemPrompt, type EvidenceGateOf } from './settings.js';

const TOP = 10;
const RATING = {
  type: 'object',
  properties: { score: { type: 'integer', enum: Array.from({ length: TOP + 1 }, (_, rating) => rating) } },
  required: ['score'],
  additionalProperties: false,
};

function readScore(text: string): number | null {
  const given = parseBareJson(stripReasoning(text));
  const rating = asNumber(given) ?? asNumber(asRecord(given).score);
  return rating !== undefined && rating >= 0 && rating <= TOP ? rating / TOP : null;
}

export function modelScorer(context: ArmContext, gate: EvidenceGateOf<'model'>): Scorer {
  const endpoint = chooseGateEndpoint(context, gate);
  const api = chooseApi(endpoint);
  const client = openClient(endpoint, locateArm(context, 'gate'));
  const parameters = addBudget(api, collectParameters(endpoint));
  const held = api.hasFormat(parameters) ? {} : api.format('rating', RATING, true);
  // Series have been measured with a gate's `text` replacing the Responses API's format.
  const format = isOpenAiApi(api.name)
    ? { ...api.format('rating', RATING, true), ...parameters }
    : mergeBodies(parameters, held);
  const system = { role: 'system', content: chooseSystemPrompt(gate) };

  return {
    async score({ question, choices, passages }, asking, id) {
      if (passages.length === 0) return { gate: { score: 0 } };
      const asked = choices ? `${question}\n${listChoices(choices)}` : question;
      const user = { role: 'user', content: `Question: ${asked}\n\nEvidence:\n${passages.join('\n\n')}` };
      const body = { ...api.frame(endpoint.model, [system, user]), ...format };
      const { request, reply, error, ms, usage, cacheHit } = await client.send(body, asking, id);
      const score = error ? null : readScore(readReply(api.name, reply).text);
      return { gate: { request, reply: error ? { error } : reply, score }, ms, usage, cacheHit };
    },
    close: client.close,
  };
}
