import type { Claim } from '../../schema/claim.js';
import type { Fault } from './faults.js';
import type { Installation } from './installation.js';

/** What an audit went through. */
export interface Tally {
  files: number;
  bytes: number;
  ledgerLines: number;
  runs: number;
  /** Rows that were graded again, and rows of which only the stored outcome could be read. */
  rowsRegraded: number;
  rowsRead: number;
  claims: number;
  /** In pages and badges, in charts, and in CSV and JSON files. */
  numbers: number;
  marks: number;
  dataRows: number;
}

export const emptyTally = (): Tally => ({
  files: 0,
  bytes: 0,
  ledgerLines: 0,
  runs: 0,
  rowsRegraded: 0,
  rowsRead: 0,
  claims: 0,
  numbers: 0,
  marks: 0,
  dataRows: 0,
});

export interface AuditedStudy {
  id: string;
  published: boolean;
  /** The id of the claim that its page should open with. */
  headline?: string;
  version?: string;
  edition?: number;
  /** Its answers were there to be graded again. */
  gradesChecked: boolean;
  /** The hash of its ledger's last line. */
  ledger?: string;
  /** As the audit computed them. */
  claims: Claim[];
}

/** What a study's verified timestamps show. Each time is a latest bound, and is absent where no token gives one. */
export interface TrustedTime {
  study: string;
  tokens: number;
  authorities: string[];
  /** The present method and each arm's present settings. */
  registeredBy?: string;
  /** Every sealed run. */
  sealedBy?: string;
  /** One has a time only where that came before any run of its arm was sealed. */
  expectations: { claim: string; registeredBy?: string }[];
}

export interface AuditReport {
  ok: boolean;
  site: string;
  /** The one study that was audited, where that was asked. */
  study?: string;
  /** Every byte was compared with a rebuild. Without that, `ok` does not speak for the pages. */
  rebuilt: boolean;
  /** How to get the tercet that can check the pages, where they are unchecked. */
  install?: Installation;
  /** Computed from the files. Null where some were not read. */
  release: string | null;
  /** The first few of each kind. `faultCount` counts all. */
  faults: Fault[];
  faultCount: number;
  /** What is no fault, and a reader should still know. */
  notes: string[];
  notChecked: string[];
  checked: Tally;
  studies: AuditedStudy[];
  /** Who signed it, where that was asked and is so. */
  signer?: string;
  /** Where an authority's root was given. */
  times?: TrustedTime[];
  /** What changed since an older release, where one was given. */
  changes?: string[];
}
