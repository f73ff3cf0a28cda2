import type { LedgerLine } from '../../schema/ledger.js';
import { ABRUPT_STOP } from '../../schema/pause.js';
import { counted, listed } from './format.js';

/** What a line of the ledger records, in words. */
export function describeEvent(line: LedgerLine): string {
  switch (line.type) {
    case 'carry':
      return `Carried the answers of series ${line.series - 1} of ${line.arm} into series ${line.series}`;
    case 'method':
      if (line.merges)
        return 'Merged two branches of the ledger. Their lines keep the numbers that they had there';
      return line.amendment
        ? `Amended to methodology ${line.method.version}: ${line.amendment.reason}`
        : `Recorded the method, version ${line.method.version}`;
    case 'series':
      return `Began series ${line.series} for ${line.arm}: ${line.reason}`;
    case 'start':
      return line.source ? `Imported ${line.run} from ${line.source.tool}` : `Started ${line.run}`;
    case 'pause':
      return line.cause === ABRUPT_STOP
        ? `Found that ${line.run} had stopped abruptly, and held ${counted(line.answered, 'answer')}`
        : `Paused ${line.run} after ${counted(line.answered, 'answer')}: ${line.cause}`;
    case 'loss':
      return `Ended ${line.run} as void, since it lost answers: ${line.found}`;
    case 'seal':
      return `Sealed ${line.run}`;
    case 'trial':
      return `Tried ${line.arm} on ${counted(line.questions, 'question')}, which counts as no run`;
    case 'draw':
      return (
        "Drew a review's sample " +
        `of up to ${line.size} questions a side for ${listed(line.arms.map(({ arm }) => arm))}`
      );
    case 'labels':
      return `Sealed ${counted(Object.keys(line.labels).length, 'label')} by ${line.by}, a ${line.kind}`;
    case 'timestamp':
      return `Had line ${line.seq - 1} stamped by ${line.authority}`;
    case 'waiver':
      return `Waived ${listed(line.checks)} for ${listed(line.runs)}${line.reason ? `: ${line.reason}` : ''}`;
  }
}
