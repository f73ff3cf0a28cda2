import type { ExpectationReport } from '../../claims/report.js';
import { Chronology, describeGap } from '../../ledger/chronology.js';
import type { Release } from '../../schema/release.js';
import type { Inventory } from '../files/inventory.js';
import type { TrustedTime } from '../report/report.js';
import { counted } from '../report/text.js';
import type { StudyResult } from '../study/study.js';
import type { Root } from './token.js';
import { verifyTimestamps } from './verify.js';

export interface TimeFindings {
  /** Only of studies whose every token leads to one of the auditor's roots. */
  times: TrustedTime[];
  notes: string[];
  notChecked: string[];
}

const BEYOND_TIMESTAMPS =
  "Whether an authority's key was revoked or misused, whether answers were collected before their run was " +
  'registered, and whether other ledgers were stamped and thrown away: no timestamp shows these.';

function summarise(study: string, chronology: Chronology, expectations: ExpectationReport[]): TrustedTime {
  const { timestamps } = chronology;
  return {
    study,
    tokens: timestamps.length,
    authorities: [...new Set(timestamps.map(({ authority }) => authority))],
    registeredBy: chronology.findRegistration()?.time,
    sealedBy: chronology.findSealing()?.time,
    expectations: expectations.map((one) => ({
      claim: one.claim,
      registeredBy: chronology.findProof(one)?.time,
    })),
  };
}

/** Verifies every study's timestamps, and says what they show and what they leave open. */
export async function auditTime(
  inventory: Inventory,
  release: Release,
  studies: StudyResult[],
  roots: Root[] | undefined,
): Promise<TimeFindings> {
  const times: TrustedTime[] = [];
  const notes: string[] = [];
  const notChecked: string[] = [];
  for (const { released, history, report } of studies) {
    const { id } = released;
    const chronology = new Chronology(history.ledger.lines);
    const count = chronology.timestamps.length;
    if (count === 0 && !roots && !release.site.timestamped) continue;
    if (!(await verifyTimestamps(inventory, id, history.ledger, roots))) {
      notChecked.push(`${id}: when any of it happened, since a timestamp has a fault.`);
      continue;
    }
    notes.push(...chronology.listGaps().map((gap) => `${id}: ${describeGap(gap)}.`));
    if (count === 0) continue;
    if (!roots) {
      notChecked.push(
        `${id}: who signed its ${counted(count, 'timestamp')}. Each fits the ledger, but anyone can make one, ` +
          "so no date is confirmed (`audit --authority`, with the authority's root certificate).",
      );
      continue;
    }
    times.push(summarise(id, chronology, report?.expectations ?? []));
  }
  if (times.length > 0) notChecked.push(BEYOND_TIMESTAMPS);
  return { times, notes, notChecked };
}
