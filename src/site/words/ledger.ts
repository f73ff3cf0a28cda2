import type { LedgerLine } from '../../schema/ledger.js';
import { ABRUPT_STOP } from '../../schema/pause.js';
import type { ArmAnswers } from '../explorer/question.js';
import type { RunModel, StudyFacts } from '../model/types.js';
import { counted, day, days, listed } from './format.js';
import { armName } from './lookup.js';

/** What a line of the ledger records, in words. */
export function describeEvent(study: StudyFacts, line: LedgerLine): string {
  switch (line.type) {
    case 'carry':
      return `Carried the answers of series ${line.series - 1} of ${armName(study, line.arm)} into series ${line.series}`;
    case 'method':
      if (line.merges)
        return 'Merged two branches of the ledger. Their lines keep the numbers that they had there';
      return line.amendment
        ? `Amended to methodology ${line.method.version}: ${line.amendment.reason}`
        : `Recorded the method, version ${line.method.version}`;
    case 'series':
      return `Began series ${line.series} for ${armName(study, line.arm)}: ${line.reason}`;
    case 'start':
      if (line.carries)
        return `Started ${line.run}, with the ${counted(line.carries.rows, 'answer')} of ${line.carries.run}`;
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
      return `Tried ${armName(study, line.arm)} on ${counted(line.questions, 'question')}, which counts as no run`;
    case 'draw':
      return (
        "Drew a review's sample " +
        `of up to ${line.size} questions a side for ${listed(line.arms.map(({ arm }) => armName(study, arm)))}`
      );
    case 'labels':
      return `Sealed ${counted(Object.keys(line.labels).length, 'label')} by ${line.by}, a ${line.kind}`;
    case 'timestamp':
      return `Had line ${line.seq - 1} stamped by ${line.authority}`;
    case 'waiver':
      return `Waived ${listed(line.checks)} for ${listed(line.runs)}${line.reason ? `: ${line.reason}` : ''}`;
  }
}

const stopped = (text: string): string => (/[.?!]$/.test(text) ? text : `${text}.`);

/** Why a run no longer counts. Undefined where it is not superseded. */
export function describeSuperseding(
  { ledger, arms, withdrawn }: StudyFacts,
  run: RunModel,
): string | undefined {
  if (run.status !== 'superseded') return undefined;
  const lines = ledger.map(({ line }) => line);
  const next = lines.find(
    (line) => line.type === 'series' && line.arm === run.arm && line.series > run.series,
  );
  if (next?.type === 'series')
    return stopped(`Series ${next.series} took its place on ${day(next.at)}: ${next.reason}`);
  const arm = arms.find(({ id }) => id === run.arm);
  const methods = lines.filter((line) => line.type === 'method');
  const removal =
    methods[methods.findLastIndex(({ method }) => method.arms.some(({ id }) => id === run.arm)) + 1];
  if (withdrawn || !arm?.removed || !removal?.amendment) return arm?.reasons.join(' ');
  return stopped(`Its arm was removed on ${day(removal.at)}: ${removal.amendment.reason}`);
}

export function describeCarrying(carried: ArmAnswers['carried']): string {
  const [asked, taken] = [carried.map(({ askedAt }) => askedAt), carried.map(({ carriedAt }) => carriedAt)];
  const runs = listed(carried.map(({ run }) => run));
  return `Answered on ${days(asked)}, and carried into ${runs} on ${days(taken)} without being asked again.`;
}

/** The runs whose answers a run took over, the earliest first, each with how many it got itself. */
export function listCarriedRuns(
  { ledger }: StudyFacts,
  run: string,
): { run: string; at: string; rows: number }[] {
  const starts = ledger.flatMap(({ line }) => (line.type === 'start' ? line : []));
  const chain = [];
  for (let carries = starts.find((line) => line.run === run)?.carries; carries; ) {
    const { run: from, rows } = carries;
    const start = starts.find((line) => line.run === from);
    carries = start?.carries;
    chain.unshift({ run: from, at: start?.at ?? '', rows: rows - (carries?.rows ?? 0) });
  }
  return chain;
}
