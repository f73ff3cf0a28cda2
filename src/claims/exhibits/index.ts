import { ceiling } from './ceiling.js';
import { evidenceGate } from './evidence-gate.js';
import type { KindExhibits } from './kind.js';
import { toolJudgment } from './tool-judgment.js';

export const KIND_EXHIBITS: KindExhibits[] = [ceiling, evidenceGate, toolJudgment];
