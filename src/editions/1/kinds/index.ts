import { z } from 'zod';
import type { Kind } from '../../edition.js';
import { ceiling } from './ceiling/index.js';
import { evidenceGate } from './evidence-gate/index.js';
import { toolJudgment } from './tool-judgment/index.js';

const answers: Kind = { id: 'answers', scoring: z.strictObject({}) };

export const KINDS: Kind[] = [answers, ceiling, evidenceGate, toolJudgment];
