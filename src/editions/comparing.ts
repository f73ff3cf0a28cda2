// These hold for the claims of every edition, so whoever reads or plans a comparison needs no edition to use them.

export { correctedZ } from './1/stats/normal.js';
export { findBetter, judgeDifference, listLeading } from './2/claims/direction.js';
export { measure } from './2/claims/measure.js';
export { listPairs } from './2/claims/pairs.js';
