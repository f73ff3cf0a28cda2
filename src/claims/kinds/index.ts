import type { KindClaims } from './kind.js';

export const KIND_CLAIMS: KindClaims[] = [];
