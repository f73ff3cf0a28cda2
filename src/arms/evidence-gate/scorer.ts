import type { Exchange } from '../../schema/row.js';
import type { Evidence } from '../public.js';
import type { Asking } from '../responder.js';

/** A gate's verdict on one row, with what it took to reach it. */
export interface Scored extends Pick<Exchange, 'usage' | 'cacheHit'> {
  gate: NonNullable<Exchange['gate']>;
  ms?: number | null;
}

export interface Scorer {
  score(evidence: Evidence, asking: Asking, id: string): Promise<Scored>;
  close?(): Promise<void>;
}
