import type { EvidenceGate } from '../../schema/arm.js';
import { writeConversation } from '../../schema/conversation.js';
import type { Exchange, Usage } from '../../schema/row.js';
import { type ArmContext, getArm } from '../context.js';
import type { Evidence } from '../public.js';
import { listRecord, readAnswer, readReply } from '../replies.js';
import type { ArmInput, Asking, BatchAsking, Responder } from '../responder.js';
import { resolveSettings } from '../settings.js';
import type { Scored } from './scorer.js';

function withScore(exchange: Exchange, { gate, ms, usage, cacheHit }: Scored): Exchange {
  // After a spread, V8 makes a new shape for each row, which slows all that reads it.
  const row: Exchange = Object.assign({}, exchange, { gate });
  if (ms && row.ms !== null) row.ms = Math.round((row.ms + ms) * 100) / 100;
  if (cacheHit) row.cacheHit ??= cacheHit;
  if (usage) {
    const total: Usage = { ...row.usage };
    for (const key of ['input', 'output'] as const) {
      if (usage[key] !== undefined) total[key] = (total[key] ?? 0) + usage[key];
    }
    row.usage = total;
  }
  return row;
}

/**
 * Adds a score for its evidence to each of an arm's rows. The answer is kept whatever the score, and grading
 * withholds it: so one set of runs shows what every other threshold would have done.
 */
export async function openWithEvidenceGate(
  context: ArmContext,
  gate: EvidenceGate,
  open: () => Promise<Responder>,
): Promise<Responder> {
  const arm = getArm(context);
  const scorer =
    gate.kind === 'module'
      ? await (await import('./by-module.js')).moduleScorer(context, gate)
      : (await import('./by-model.js')).modelScorer(context, gate);
  const settings = gate.kind === 'module' && gate.seesAnswer && resolveSettings(context);
  const inner = await open();

  async function scored(asked: ArmInput, exchange: Exchange, asking: Asking): Promise<Exchange> {
    if (exchange.error) return exchange;
    const reply = readReply(exchange.protocol, exchange.reply);
    const passages = listRecord(asked, exchange, reply, arm);
    // Not even the id reaches the gate: ids often name the condition that it is meant to detect.
    const { choices } = asked;
    const question = writeConversation(asked);
    const evidence: Evidence = choices
      ? { question, choices: [...choices], passages }
      : { question, passages };
    if (settings) {
      const { saw, fields } = readAnswer(reply, settings);
      // A copy, so that the gate cannot change what is stored.
      Object.assign(evidence, { answer: saw, reply: structuredClone(fields) });
    }
    return withScore(exchange, await scorer.score(evidence, asking, asked.id));
  }

  async function askAll(questions: ArmInput[], asking: BatchAsking): Promise<{ ms?: number }> {
    const byId = new Map(questions.map((asked) => [asked.id, asked]));
    const failures: unknown[] = [];
    let saving = Promise.resolve();
    // A batch hands its rows over without waiting, so they queue for their scores.
    const save = (id: string, exchange: Exchange): void => {
      const asked = byId.get(id);
      if (!asked) return;
      saving = saving
        .then(async () => {
          if (failures.length === 0) asking.save(id, await scored(asked, exchange, asking));
        })
        .catch((error) => void failures.push(error));
    };
    const batch = await inner.askAll?.(questions, { ...asking, save }).finally(() => saving);
    if (failures.length > 0) throw failures[0];
    return batch ?? {};
  }

  return {
    ask: async (asked, asking) => scored(asked, await inner.ask(asked, asking), asking),
    askAll: inner.askAll && askAll,
    async close() {
      await Promise.all([inner.close(), scorer.close?.()]);
    },
  };
}
