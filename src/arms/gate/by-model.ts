import { readReply } from '../../grade/reply/index.js';
import { numberOf, recordOf } from '../../grade/reply/reply.js';
import { stripReasoning } from '../../grade/rules/index.js';
import { jsonIn } from '../../grade/shape.js';
import { type ArmContext, armOf, placeOf } from '../context.js';
import { openClient } from '../http/client.js';
import { DIALECTS } from '../model/dialect.js';
import type { Scorer } from './scorer.js';
import { endpointOf, type GateOf, sharesEndpoint, systemOf } from './settings.js';

const TOP = 10;
const RATING = {
  type: 'object',
  properties: { score: { type: 'integer', enum: Array.from({ length: TOP + 1 }, (_, rating) => rating) } },
  required: ['score'],
  additionalProperties: false,
};

function scoreIn(text: string): number | null {
  const given = jsonIn(stripReasoning(text));
  const rating = numberOf(given) ?? numberOf(recordOf(given).score);
  return rating !== undefined && rating >= 0 && rating <= TOP ? rating / TOP : null;
}

export function modelScorer(context: ArmContext, gate: GateOf<'model'>): Scorer {
  const arm = armOf(context);
  const protocol = (arm.kind === 'openai' && sharesEndpoint(arm, gate) && arm.api) || 'chat';
  const dialect = DIALECTS[protocol];
  const client = openClient(endpointOf(context, gate), placeOf(context, 'gate'), protocol);
  const format = { ...dialect.format('rating', RATING), ...gate.parameters };
  const system = { role: 'system', content: systemOf(gate) };

  return {
    async score({ question, passages }, asking, id) {
      if (passages.length === 0) return { gate: { score: 0 } };
      const user = { role: 'user', content: `Question: ${question}\n\nEvidence:\n${passages.join('\n\n')}` };
      const body = { [dialect.conversationKey]: [system, user], ...format };
      const { request, reply, error, ms, usage, cacheHit } = await client.send(body, asking, id);
      const score = error ? null : scoreIn(readReply(protocol, reply).text);
      return { gate: { request, reply: error ? { error } : reply, score }, ms, usage, cacheHit };
    },
    close: client.close,
  };
}
