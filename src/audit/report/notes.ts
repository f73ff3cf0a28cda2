import { formatNumber } from '../../claims/format.js';
import { editionOf, NEWEST } from '../../editions/index.js';
import { getLatestChecks, isOpen, listFailed } from '../../ledger/history.js';
import { ABRUPT_STOP } from '../../schema/pause.js';
import { isPublishersWord } from '../../schema/scorer.js';
import { listChecksWithoutText } from '../study/outcomes-only.js';
import type { StudyResult } from '../study/study.js';
import { counted } from './text.js';

const listed = (names: string[]): string =>
  names.length > 8 ? `${names.slice(0, 8).join(', ')} and ${names.length - 8} more` : names.join(', ');

/** What is no fault, and a reader should still know. Above all, what rests on the publisher's word alone. */
export function listNotes({
  released,
  history,
  underNewest,
  variants,
  doubtful,
  unamended,
  report,
}: StudyResult): string[] {
  const { id, standing } = released;
  const damaged = Object.keys(standing.damaged);
  const runs = [...history.runs.values()];
  const unfinished = runs.filter(isOpen).map((run) => run.id);
  const lost = runs.filter((run) => run.loss).map((run) => run.id);
  const stops = runs.flatMap(({ pauses }) => pauses).filter(({ cause }) => cause === ABRUPT_STOP);
  const waived = [...new Set(runs.flatMap((run) => run.waived))];
  const former = report?.formerArms.map((arm) => arm.id) ?? [];
  const openDraws = report?.reviews.flatMap(({ arm, status }) => (status === 'open' ? arm : [])) ?? [];
  const amendments = history.amendments.length;
  const notes = [
    standing.withdrawn && 'withdrawn by the publisher, so only its ledger is published',
    released.formerly && `its ledger began under the id ${released.formerly}`,
    standing.differs.length > 0 &&
      'nothing is published, ' +
        `on the publisher's word that the study differs from its ledger (${standing.differs.join('; ')})`,
    damaged.length > 0 && `${listed(damaged)} left out, on the publisher's word that files are damaged`,
    standing.pending.length > 0 &&
      `nothing is claimed of ${listed(standing.pending)}, on the publisher's word that new settings have yet to run`,
    unfinished.length > 0 && `started and never sealed: ${listed(unfinished)}`,
    lost.length > 0 && `void, since stored answers were lost or changed: ${listed(lost)}`,
    doubtful.length > 0 &&
      `answers may have been deleted from ${listed(doubtful)}, whose rows do not fit what a pause counted`,
    stops.length > 0 &&
      `${counted(stops.length, 'abrupt stop')}, after which the last answers could have been removed unseen: ` +
        listed([...new Set(stops.map(({ run }) => run))]),
    former.length > 0 && `removed from the study: ${listed(former)}`,
    amendments > 0 && `the method was amended ${amendments === 1 ? 'once' : `${amendments} times`}`,
    ...unamended.map(
      (change) => `the method changed after runs were sealed, with no amendment, at ${change}`,
    ),
    waived.length > 0 && `checks waived: ${listed(waived)}`,
    openDraws.length > 0 && `a review is open for ${listed(openDraws)}`,
    released.simulated && 'the publisher calls it a simulation',
    variants[0] &&
      `${listed([...new Set(variants.map(({ run }) => run))])} graded ${variants[0].description}`,
    underNewest.moved > 0 &&
      `edition ${NEWEST.number} of the rules would give ${counted(underNewest.moved, 'row')} another outcome ` +
        `than edition ${history.method?.edition}, which the site names, of ${formatNumber(underNewest.tried)} tried`,
  ];
  return notes.flatMap((note) => (note ? `${id}: ${note}.` : []));
}

export function listNotChecked({ released, history, gradesChecked, files, report }: StudyResult): string[] {
  const { id, standing } = released;
  const voided = [...history.runs.values()]
    .filter((run) => listFailed(getLatestChecks(run)).length > 0)
    .map((run) => run.id);
  const kind = files.size > 0 && gradesChecked ? history.method?.grader.kind : undefined;
  const checks = history.method ? listChecksWithoutText(editionOf(history.method.edition)) : [];
  const repeated = checks.map((check) => check.id).join(', ');
  const scorers = Object.entries(history.method?.scorers ?? {});
  const trusted = scorers.flatMap(([name, scorer]) => (isPublishersWord(scorer) ? name : []));
  const gaps = [
    !report && 'its claims, and the numbers that show them, since a fault kept them from being recomputed',
    files.size > 0 &&
      !gradesChecked &&
      'grades were not checked, since its questions and answers are private; ' +
        `of the checks, only ${repeated} were run again (\`audit --private\` does the rest)`,
    kind === 'judge' &&
      'whether the judge was right: its sealed replies were read again, and it was not asked again',
    history.reviews.sealings.length > 0 &&
      'whether its labels are right, were given blind, and came from those it names',
    files.size > 0 &&
      trusted.length > 0 &&
      `whether the scores of ${listed(trusted)} are right: they are the publisher's word, ` +
        'since an audit runs no command and asks no model. Their statistics were recomputed',
    kind === 'source' && 'whether the grades that came with its imported rows are right',
    voided.length > 0 &&
      `whether ${listed(voided)} deserved to be void, since no answer of a void run is published`,
    Object.keys(standing.prices).length > 0 && 'the prices behind its costs',
  ];
  return gaps.flatMap((gap) => (gap ? `${id}: ${gap}.` : []));
}

export const NEVER_SHOWN =
  'That the named model wrote the answers, when it did, ' +
  'that no run was kept off the ledger, and that the references are right: no hash can show these.';
