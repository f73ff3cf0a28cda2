import type { Claim } from '../schema/claim.js';
import { OUTCOME_IDS, OUTCOMES } from '../schema/outcome.js';
import type { QuestionModel, StudyModel } from './model/types.js';
import { passingArms } from './words/lookup.js';

export const PAGE_SIZE = 50;

type Entry = QuestionModel['arms'][number];

interface Show {
  id: string;
  title: string;
  holds(entry: Entry): boolean;
}

export const SHOWS: Show[] = [
  { id: 'all', title: 'Everything', holds: () => true },
  ...OUTCOME_IDS.map((id) => ({
    id,
    title: OUTCOMES[id].title,
    holds: ({ answers }: Entry) => answers.some(({ outcome }) => outcome === id),
  })),
  { id: 'changed', title: 'Changed between runs', holds: ({ moved }) => moved },
];

/** One list of the explorer: every arm or one, by outcome; or one group of questions. */
export interface Filter {
  arm?: string;
  show?: string;
  group?: string;
}

/** Below the study's folder. */
export function listPath({ arm, show = 'all', group }: Filter, page = 1): string {
  const filter = group
    ? `group/${group}/`
    : arm
      ? `arm/${arm}/${show}/`
      : show === 'all'
        ? ''
        : `all/${show}/`;
  return `questions/${filter}${page > 1 ? `page-${page}/` : ''}`;
}

const known = new WeakMap<StudyModel, Map<string, { filter: Filter; questions: QuestionModel[] }>>();

/** Every list that holds a question, by its path. */
export function buildLists(study: StudyModel): Map<string, { filter: Filter; questions: QuestionModel[] }> {
  const lists = known.get(study) ?? new Map();
  if (known.has(study)) return lists;
  known.set(study, lists);
  const add = (filter: Filter, holds: (question: QuestionModel) => boolean): void => {
    const questions = study.explorer.filter(holds);
    if (questions.length > 0) lists.set(listPath(filter), { filter, questions });
  };
  const arms = passingArms(study).map(({ id }) => id);
  // With one arm, its lists are those of all arms.
  for (const arm of [undefined, ...(arms.length > 1 ? arms : [])]) {
    for (const { id, holds } of SHOWS) {
      add({ arm, show: id }, (question) =>
        question.arms.some((entry) => (arm ?? entry.arm) === entry.arm && holds(entry)),
      );
    }
  }
  for (const { label, slug } of study.groups) add({ group: slug }, ({ group }) => group === label);
  return lists;
}

/** The narrowest list that holds the answers behind a claim, for one of its arms. */
export function findList(study: StudyModel, claim: Claim, arm = claim.arm): string {
  const own = passingArms(study).length > 1 ? arm : undefined;
  const group = study.groups.find(({ label }) => label === claim.group)?.slug;
  const show = claim.metric === 'rows_moved' ? 'changed' : claim.metric;
  const paths = [...(group ? [{ group }] : []), { arm: own, show }, { arm: own }].map((filter) =>
    listPath(filter),
  );
  return paths.find((path) => buildLists(study).has(path)) ?? listPath({});
}

export const questionTitle = ({ text, number }: QuestionModel): string =>
  text?.question.trim() || `Question ${number}`;

const byKey = new WeakMap<StudyModel, Map<string, QuestionModel>>();

/** Those of these questions that have a page. */
export function questionsBy(study: StudyModel, keys: string[]): QuestionModel[] {
  const index = byKey.get(study) ?? new Map(study.explorer.map((question) => [question.key, question]));
  byKey.set(study, index);
  return keys.flatMap((key) => index.get(key) ?? []);
}
