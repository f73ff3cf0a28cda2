import { describeError, TercetError } from '../../schema/error.js';
import { type ArmContext, locateArm } from '../context.js';
import { withDeadline } from '../deadline.js';
import { findSecrets } from '../env.js';
import { withoutLocalPaths } from '../paths.js';
import { loadModule } from '../program/load.js';
import { TIMEOUT_SECONDS } from '../program/reply.js';
import { redactor } from '../redact.js';
import { interrupted } from '../retry.js';
import type { Scorer } from './scorer.js';
import type { EvidenceGateOf } from './settings.js';

export async function moduleScorer(context: ArmContext, gate: EvidenceGateOf<'module'>): Promise<Scorer> {
  const where = locateArm(context, 'gate.module');
  const { chosen: rule } = await loadModule(gate.module, context.dir, where);
  if (typeof rule !== 'function') {
    throw new TercetError({
      code: 'bad-module',
      what: "The gate's module exports no function.",
      where,
      fix: 'Write: export default function ({ question, passages }) { return passages.length > 0 ? 1 : 0; }',
    });
  }
  const redact = redactor(findSecrets(process.env));

  return {
    async score(evidence, { signal }) {
      try {
        const given: unknown = await withDeadline(TIMEOUT_SECONDS * 1000, signal, () => rule(evidence));
        const score = typeof given === 'boolean' ? Number(given) : given;
        if (typeof score === 'number' && score >= 0 && score <= 1) return { gate: { score } };
        throw new Error(`It returned ${String(given)}, which is no number from 0 to 1.`);
      } catch (error) {
        if (signal.aborted) throw interrupted();
        const message = redact.message(withoutLocalPaths(describeError(error), context.dir));
        return { gate: { score: null, reply: { error: message } } };
      }
    },
  };
}
