import { z } from 'zod';
import { TercetError } from '../../../schema/error.js';
import { ceiling } from './ceiling.js';
import { evidenceGate } from './evidence-gate.js';
import type { Kind } from './kind.js';
import { toolJudgment } from './tool-judgment/index.js';

const answers: Kind = { id: 'answers', scoring: z.strictObject({}) };

export const KINDS: Kind[] = [answers, ceiling, evidenceGate, toolJudgment];

export function kindNamed(id: string, where?: string): Kind {
  const kind = KINDS.find((one) => one.id === id);
  if (kind) return kind;
  throw new TercetError({
    code: 'unknown-kind',
    what: `There is no kind of study called ${JSON.stringify(id)}.`,
    where,
    fix: `Use one of ${KINDS.map((one) => one.id).join(', ')}, or install a newer tercet.`,
  });
}
