import type { Review } from '../../edition.js';
import { decide, identifyItem, showAnswer } from './labels.js';
import { projectInterval } from './rates.js';
import { planDraw, readRounds } from './rounds.js';

export const review: Review = { readRounds, planDraw, showAnswer, identifyItem, decide, projectInterval };
