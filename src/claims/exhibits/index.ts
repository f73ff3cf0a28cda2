import { ceiling } from './ceiling.js';
import { evidenceGate } from './evidence-gate.js';
import type { KindClaims } from './kind.js';
import { toolJudgment } from './tool-judgment.js';

export const KIND_CLAIMS: KindClaims[] = [ceiling, evidenceGate, toolJudgment];
