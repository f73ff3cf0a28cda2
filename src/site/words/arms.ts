import type { Method } from '../../schema/method.js';
import type { ArmModel, StudyFacts } from '../model/types.js';
import { countAmendments } from './amendments.js';
import { counted, listed, plural } from './format.js';
import { allRuns, cleanRuns, passingArms } from './lookup.js';
import { describeDraw } from './review.js';

const ACCESS: Record<string, string> = {
  'closed-book': 'closed-book',
  context: 'given the record',
  tools: 'with tools',
};

const isProgram = ({ system }: ArmModel): boolean => system?.kind === 'command' || system?.kind === 'module';
const nameModel = (arm: ArmModel): string | undefined => arm.system?.model ?? cleanRuns(arm)[0]?.model;
const listSources = (arms: ArmModel[]) => arms.flatMap(cleanRuns).flatMap(({ source }) => source ?? []);
const distinct = (items: string[]): string[] => [...new Set(items)];

/** What an arm is. A program or a simulation is never called a model. */
export function describeNature(study: StudyFacts, arm: ArmModel): string {
  const { system } = arm;
  if (!system) return 'Not run yet';
  if (study.simulated) return 'Simulation';
  const model = nameModel(arm);
  const access = ACCESS[system.access] ?? system.access;
  if (system.kind === 'imported') {
    return `Imported from ${listSources([arm])[0]?.tool ?? 'another tool'}${model ? `: ${model}` : ''}`;
  }
  if (isProgram(arm)) return `Program${model ? ` that reports using ${model}` : ''}, ${access}`;
  return `Model ${model}, ${access}`;
}

export const describeHistory = ({ voidRuns, earlierSeries }: ArmModel): string =>
  `${counted(voidRuns, 'void run')}, ${counted(earlierSeries, 'earlier series', 'earlier series')}`;

export function describeGrader(study: StudyFacts, { grader, edition }: Method): string {
  if (grader.kind === 'source') {
    const named = listSources(study.arms).map(({ tool, grader: name }) =>
      name ? `${name} in ${tool}` : tool,
    );
    return `The source's own grades${named.length > 0 ? `, by ${listed(distinct(named))}` : ''}`;
  }
  if (grader.kind === 'exact') return `Exact match, edition ${edition}`;
  if (grader.kind === 'rules') return `Rules, edition ${edition}`;
  const share =
    grader.send === 'all' ? 'every answer' : `the answers that rules of edition ${edition} cannot settle`;
  return `A judge, ${grader.model}, for ${share}`;
}

export interface Caveat {
  label: string;
  text: string;
  /** Below the study's folder. */
  more?: string;
}

function waiverCaveats(study: StudyFacts): Caveat[] {
  const arms = passingArms(study).filter((arm) => cleanRuns(arm).some(({ waived }) => waived.length > 0));
  if (arms.length === 0) return [];
  const checks = distinct(arms.flatMap(cleanRuns).flatMap(({ waived }) => waived));
  const names = listed(arms.map(({ name }) => name));
  const those = plural(checks.length, 'that check', 'those checks');
  const text = `The runs of ${names} hold no evidence for ${listed(checks)}, and the publisher waived ${those}.`;
  return [{ label: 'Waived checks', text, more: '#waivers' }];
}

/** Deleting a run's answers makes it void, which must not pass for bad luck. */
function lossCaveats(study: StudyFacts): Caveat[] {
  const lost = allRuns(study).flatMap(({ id, failed }) => (failed.includes('intact') ? id : []));
  if (lost.length === 0) return [];
  const which = lost.length > 5 ? counted(lost.length, 'run') : listed(lost);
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

/** What a reader must know before quoting the finding. */
export function listCaveats(study: StudyFacts): Caveat[] {
  const arms = passingArms(study);
  const names = (some: ArmModel[]): string => listed(some.map(({ name }) => name));
  const programs = study.simulated ? [] : arms.filter((arm) => isProgram(arm) && !nameModel(arm));
  const retrievers = arms.filter((arm) => arm.retrieves);
  const tools = distinct(listSources(arms).map(({ tool }) => tool));
  const when = (holds: unknown, label: string, text: string, more?: string): Caveat[] =>
    holds ? [{ label, text, more }] : [];
  const { method, amendments } = study;
  const unsettled = study.reviews.filter(({ status }) => ['open', 'abandoned', 'lapsed'].includes(status));
  return [
    ...when(study.simulated, 'Simulation', 'No model was called. These numbers describe a simulated world.'),
    ...when(
      programs.length,
      plural(programs.length, 'Program'),
      programs.length > 1 && programs.length === arms.length
        ? 'Every arm is a program, and names no language model.'
        : `${names(programs)} ${plural(programs.length, 'is a program, and names', 'are programs, and name')} ` +
            'no language model.',
    ),
    ...when(
      tools.length,
      'Imported',
      `The runs were made with ${listed(tools)}. Grader: ${method && describeGrader(study, method)}.`,
    ),
    ...waiverCaveats(study),
    ...lossCaveats(study),
    ...unfitCaveats(study),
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
      study.withheld,
      'Partly withheld',
      `Accuracy and comparisons are not claimed: ${study.withheld}`,
      '#withheld',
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
