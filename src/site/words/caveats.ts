import { isPublishersWord } from '../../schema/scorer.js';
import type { ArmModel, StudyFacts } from '../model/types.js';
import { countAmendments } from './amendments.js';
import { describeDates, describeGrader, isProgram, lacksReplies, listSources, nameModel } from './arms.js';
import { counted, distinct, listed, plural } from './format.js';
import { allRuns, armName, cleanRuns, passingArms } from './lookup.js';
import { describeDraw } from './review.js';
import { listScorers } from './scorers.js';

export interface Caveat {
  label: string;
  text: string;
  /** Below the study's folder. */
  more?: string;
}

const MOST_NAMED = 5;

export const describeWithheld = ({ method }: StudyFacts): string =>
  method?.grader.kind === 'none' ? 'Scores and comparisons' : 'Accuracy and comparisons';

/** The gate's reason starts with the ids of the arms that fall short. */
function nameArmsIn(study: StudyFacts, reason = ''): string {
  const plain = reason.replace(
    'passed the gate',
    'yet passed the gate, which takes three runs that pass every check',
  );
  return plain.replace(/^.+?(?= ha(?:s|ve) )/, (ids) =>
    listed(ids.split(', ').map((id) => `“${armName(study, id)}”`)),
  );
}

function waiverCaveats(study: StudyFacts): Caveat[] {
  const arms = passingArms(study).filter((arm) => cleanRuns(arm).some(({ waived }) => waived.length > 0));
  if (arms.length === 0) return [];
  const checks = distinct(arms.flatMap(cleanRuns).flatMap(({ waived }) => waived));
  const names =
    arms.length > MOST_NAMED ? counted(arms.length, 'arm') : listed(arms.map(({ name }) => `“${name}”`));
  const those = plural(checks.length, 'that check', 'those checks');
  const text = `The runs of ${names} hold no evidence for ${listed(checks)}, and the publisher waived ${those}.`;
  return [{ label: 'Waived checks', text, more: '#waivers' }];
}

/** Deleting a run's answers makes it void, which must not pass for bad luck. */
function lossCaveats(study: StudyFacts): Caveat[] {
  const lost = allRuns(study).flatMap(({ id, failed }) => (failed.includes('intact') ? id : []));
  if (lost.length === 0) return [];
  const which = lost.length > MOST_NAMED ? counted(lost.length, 'run') : listed(lost);
  const text = `Stored files of ${which} were lost or changed, so those answers do not count and cannot be seen.`;
  return [{ label: 'Lost answers', text, more: 'ledger/#void' }];
}

function unfitCaveats({ unfit: { essays, unread }, questions }: StudyFacts): Caveat[] {
  const kinds = [
    ...(essays > 0 ? [counted(essays, 'essay')] : []),
    ...(unread > 0 ? [`${counted(unread, 'phrase')} that the rules miss even word for word`] : []),
  ];
  const text =
    `The references of ${counted(questions.counted, 'question')} include ${listed(kinds)}. ` +
    'Right answers to these are often graded wrong, so the rates may be too low.';
  return kinds.length > 0 ? [{ label: 'Hard to grade', text }] : [];
}

function unusableCaveats({ method }: StudyFacts): Caveat[] {
  if (!method?.allowUnusable) return [];
  const text =
    'The bar was lowered: a single blank, cut-off, filtered or failed reply usually voids a run, and here ' +
    `up to ${Number((method.allowUnusable * 100).toPrecision(6))} in a hundred may be. ` +
    'Such replies are not graded, and every interval covers both ways that they could have gone.';
  return [{ label: 'Unusable replies allowed', text, more: '#unusable' }];
}

function extensionCaveats(study: StudyFacts): Caveat[] {
  const runs = passingArms(study)
    .flatMap(cleanRuns)
    .filter(({ carriedSince }) => carriedSince);
  if (runs.length === 0) return [];
  const text = `Questions were added, and earlier answers were kept. The first questions were asked on ${describeDates(runs)}. A hosted model may have changed in between.`;
  return [{ label: 'Extended', text, more: study.trends.length > 0 ? '#history' : 'ledger/' }];
}

function scorerCaveats(study: StudyFacts): Caveat[] {
  const names = listScorers(study).flatMap(({ name, scorer }) =>
    isPublishersWord(scorer) ? `“${name}”` : [],
  );
  // Beside a finding that the rules graded, "the scores" would be read as that finding.
  const isEverything = study.method?.grader.kind === 'none' && names.length === listScorers(study).length;
  const which = isEverything ? 'The scores' : `The scores from ${listed(names)}`;
  const text = `${which} are the publisher’s word. An audit checks the sums, and cannot score the answers again.`;
  return names.length > 0 ? [{ label: 'Unaudited scores', text, more: '#scorers' }] : [];
}

/** What a reader must know before quoting the finding. The first is the main caveat, and stands beside it. */
export function listCaveats(study: StudyFacts): Caveat[] {
  const arms = passingArms(study);
  const names = (some: ArmModel[]): string => listed(some.map(({ name }) => `“${name}”`));
  const programs = study.simulated ? [] : arms.filter((arm) => isProgram(arm) && !nameModel(arm));
  const retrievers = arms.filter((arm) => arm.retrieves);
  const tools = distinct(listSources(arms).map(({ tool }) => tool));
  const when = (holds: unknown, label: string, text: string, more?: string): Caveat[] =>
    holds ? [{ label, text, more }] : [];
  const { method, amendments } = study;
  const graded = method && method.grader.kind !== 'none' ? ` Grader: ${describeGrader(study, method)}.` : '';
  const unsettled = study.reviews.filter(({ status }) => ['open', 'abandoned', 'lapsed'].includes(status));
  return [
    ...when(study.simulated, 'Simulation', 'No model was called. These numbers describe a simulated world.'),
    ...lossCaveats(study),
    ...unusableCaveats(study),
    ...unfitCaveats(study),
    ...when(
      study.withheld,
      'Partly withheld',
      `${describeWithheld(study)} are not claimed: ${nameArmsIn(study, study.withheld)}`,
      '#withheld',
    ),
    ...when(
      lacksReplies(study),
      'No replies',
      'Scores were imported without the replies, so nobody can read those answers or check their scores here.',
    ),
    ...scorerCaveats(study),
    ...when(
      programs.length,
      plural(programs.length, 'Program'),
      programs.length > 1 && programs.length === arms.length
        ? 'Every system here is a program, and names no language model.'
        : `${names(programs)} ${plural(programs.length, 'is a program, and names', 'are programs, and name')} ` +
            'no language model.',
    ),
    ...when(
      tools.length,
      'Imported',
      `The runs were made elsewhere, and imported from: ${listed(tools)}.${graded}`,
    ),
    ...waiverCaveats(study),
    ...extensionCaveats(study),
    ...when(
      retrievers.length,
      'Retrieved record',
      `The passages that ${names(retrievers)} retrieved are the arm's own report. ` +
        'Answers were verified against that report.',
    ),
    ...when(
      study.publish === 'hashes',
      'Private questions',
      'Only outcomes and salted hashes are published. ' +
        'Anyone can recompute the numbers, but checking the grades takes a bundle from the publisher.',
    ),
    ...when(
      unsettled.length,
      'Unfinished review',
      unsettled.map((draw) => describeDraw(study, draw)).join(' '),
      '#review',
    ),
    ...when(
      amendments.length,
      'Amended',
      `The method changed after runs were sealed: ${countAmendments(amendments)}.`,
      '#amendments',
    ),
  ];
}
