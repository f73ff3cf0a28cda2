import type { ExpectationReport } from '../../claims/report.js';
import { Chronology, formatBound } from '../../ledger/chronology.js';
import type { Timestamp } from '../../ledger/timestamps.js';
import type { SiteModel, StudyModel } from '../model/types.js';
import { listed } from './format.js';

/** Undefined for a study that nobody meant to have stamped, whose pages say nothing of timestamps. */
export function readChronology({ site }: SiteModel, { ledger }: StudyModel): Chronology | undefined {
  const chronology = new Chronology(ledger.map(({ line }) => line));
  return site.timestamped || chronology.timestamps.length > 0 ? chronology : undefined;
}

export const hasTimestamps = ({ studies }: SiteModel): boolean =>
  studies.some(({ ledger }) => ledger.some(({ line }) => line.type === 'timestamp'));

/** As in "Registered no later than …". */
export const describeBound = (verb: string, cover: Timestamp | undefined): string =>
  cover ? `${verb} no later than ${formatBound(cover)}` : 'No timestamp';

export const nameAuthorities = (timestamps: Timestamp[]): string =>
  listed([...new Set(timestamps.map(({ authority }) => authority))]);

export function summariseTimestamps(chronology: Chronology): string {
  if (chronology.timestamps.length === 0) return 'None, so every date is the publisher’s word.';
  const [registration, sealing] = [chronology.findRegistration(), chronology.findSealing()];
  const sentences = [
    registration
      ? describeBound('The present method and arms were registered', registration)
      : 'No timestamp covers the present method and arms',
    sealing ? describeBound('All runs were sealed', sealing) : 'No timestamp covers the last run',
  ];
  return `${sentences.join('. ')}.`;
}

export function describeProof(chronology: Chronology, expectation: ExpectationReport): string {
  const proof = chronology.findProof(expectation);
  return proof
    ? `${describeBound('Registered', proof)}, before any run of the arm was sealed`
    : 'No timestamp shows this';
}
