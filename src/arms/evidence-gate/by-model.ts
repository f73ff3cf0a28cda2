import { asNumber, asRecord, parseBareJson } from '../../digest/json.js';
import { listChoices } from '../../schema/choices.js';
import { type ArmContext, getArm, locateArm } from '../context.js';
import { openClient } from '../http/client.js';
import { DIALECTS } from '../model/dialect.js';
import { readReply, stripReasoning } from '../replies.js';
import type { Scorer } from './scorer.js';
import { chooseGateEndpoint, chooseSystemPrompt, type EvidenceGateOf, sharesEndpoint } from './settings.js';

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
  const arm = getArm(context);
  const protocol = (arm.kind === 'openai' && sharesEndpoint(arm, gate) && arm.api) || 'chat';
  const dialect = DIALECTS[protocol];
  const client = openClient(chooseGateEndpoint(context, gate), locateArm(context, 'gate'), protocol);
  const format = { ...dialect.format('rating', RATING), ...gate.parameters };
  const system = { role: 'system', content: chooseSystemPrompt(gate) };

  return {
    async score({ question, choices, passages }, asking, id) {
      if (passages.length === 0) return { gate: { score: 0 } };
      const asked = choices ? `${question}\n${listChoices(choices)}` : question;
      const user = { role: 'user', content: `Question: ${asked}\n\nEvidence:\n${passages.join('\n\n')}` };
      const body = { [dialect.conversationKey]: [system, user], ...format };
      const { request, reply, error, ms, usage, cacheHit } = await client.send(body, asking, id);
      const score = error ? null : readScore(readReply(protocol, reply).text);
      return { gate: { request, reply: error ? { error } : reply, score }, ms, usage, cacheHit };
    },
    close: client.close,
  };
}
