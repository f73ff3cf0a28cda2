import type { Method } from '../../schema/method.js';
import type { ArmModel, RunModel, StudyFacts } from '../model/types.js';
import { counted, days, distinct, listed } from './format.js';
import { cleanRuns } from './lookup.js';

const ACCESS: Record<string, string> = {
  'closed-book': 'closed-book',
  context: 'given the record',
  tools: 'with tools',
};

export const isProgram = ({ system }: ArmModel): boolean =>
  system?.kind === 'command' || system?.kind === 'module';
export const nameModel = (arm: ArmModel): string | undefined => arm.system?.model ?? cleanRuns(arm)[0]?.model;
export const listSources = (arms: ArmModel[]) =>
  arms.flatMap(cleanRuns).flatMap(({ source }) => source ?? []);

/** Some import kept scores, and not the replies that earned them. */
export const lacksReplies = ({ arms }: StudyFacts): boolean =>
  listSources(arms).some(({ cannotShow }) => cannotShow['no-blanks']);

/** Lists of more arms than this are folded away. */
const MOST_UNFOLDED = 12;
export const isCrowded = ({ arms }: StudyFacts): boolean => arms.length > MOST_UNFOLDED;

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

/** When these runs' answers were given. An extended series has two dates. */
export function describeDates(runs: RunModel[]): string {
  const latest = days(runs.map(({ startedAt }) => startedAt));
  const carried = runs.flatMap(({ carriedSince }) => carriedSince ?? []);
  return carried.length > 0 ? `${days(carried)}, and the added questions on ${latest}` : latest;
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
  if (grader.kind === 'none') return 'None: answers are scored, and not called right or wrong';
  if (grader.kind === 'scorer') {
    const bar = grader.atLeast === undefined ? `at most ${grader.atMost}` : `at least ${grader.atLeast}`;
    return `An answer is right when “${grader.scorer}” gives it ${bar}`;
  }
  if (grader.kind === 'exact') return `Exact match, edition ${edition}`;
  if (grader.kind === 'rules') return `Rules, edition ${edition}`;
  const share =
    grader.send === 'all' ? 'every answer' : `the answers that rules of edition ${edition} cannot settle`;
  return `A judge, ${grader.model}, for ${share}`;
}
