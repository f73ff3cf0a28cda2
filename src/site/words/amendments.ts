import type { Reference } from '../../schema/question.js';
import type { AmendmentModel, MovedRows, NamedQuestion, RevisedQuestion } from '../model/amendments.js';
import type { QuestionModel, StudyModel } from '../model/types.js';
import { capitalised, counted, day, listed } from './format.js';

export const titleAmendment = ({ from, line }: AmendmentModel): string =>
  line.amendment
    ? `Amended from ${from} to ${line.method.version} on ${day(line.at)}`
    : `Changed on ${day(line.at)} with no amendment, in version ${line.method.version}`;

export function countAmendments(amendments: AmendmentModel[]): string {
  const bare = amendments.filter(({ line }) => !line.amendment).length;
  return listed([
    ...(amendments.length > bare ? [counted(amendments.length - bare, 'amendment')] : []),
    ...(bare > 0 ? [`${counted(bare, 'change')} with no amendment`] : []),
  ]);
}

export function describeEffect({ line, runs, revised, moves }: AmendmentModel): string {
  if (!line.amendment)
    return 'The change came with a new series. No reason was recorded, and no run was regraded.';
  const { references = 0 } = line.amendment.revised ?? {};
  const unshown =
    references > 0 && revised.length === 0
      ? `The references or labels of ${counted(references, 'question')} changed. `
      : '';
  if (runs.length === 0) return `${unshown}No run was regraded.`;
  const moved = runs.reduce((sum, run) => sum + run.moved, 0);
  const unlisted = moved - moves.reduce((sum, move) => sum + move.runs.length, 0);
  return (
    `${unshown}${capitalised(counted(moved, 'row'))} moved, in ${counted(runs.length, 'regraded run')}. ` +
    'No arm was asked again, and the earlier grades stay published.' +
    (unlisted > 0 ? ` Runs that are not published hold ${counted(unlisted, 'such row')}.` : '')
  );
}

const writeReference = (reference: Reference): string =>
  reference === null ? 'None' : [reference].flat().join('\nor: ');

/** What a question had before and after, for each thing of it that changed. */
export function listEdits({ reference, excluded }: RevisedQuestion): { from: string; to: string }[] {
  const edits: { from: string; to: string }[] = [];
  if (reference === 'private') edits.push({ from: 'Private', to: 'Edited, and private' });
  else if (reference) edits.push({ from: writeReference(reference.from), to: writeReference(reference.to) });
  if (excluded !== undefined) {
    edits.push(excluded ? { from: 'Counted', to: 'Excluded' } : { from: 'Excluded', to: 'Counted' });
  }
  return edits;
}

/** An id, and so a key, may since have gone to another question. */
export const isSameQuestion = (named: NamedQuestion, { key, text }: QuestionModel): boolean =>
  named.key === key && named.text?.question === text?.question;

export interface QuestionHistory {
  amendment: AmendmentModel;
  revised: RevisedQuestion[];
  moves: MovedRows[];
}

const histories = new WeakMap<StudyModel, Map<string, QuestionHistory[]>>();

function indexHistories({ amendments }: StudyModel): Map<string, QuestionHistory[]> {
  const index = new Map<string, QuestionHistory[]>();
  const find = (amendment: AmendmentModel, key: string): QuestionHistory => {
    const own = index.get(key) ?? [];
    if (own.at(-1)?.amendment !== amendment) own.push({ amendment, revised: [], moves: [] });
    index.set(key, own);
    return own.at(-1) as QuestionHistory;
  };
  for (const amendment of amendments) {
    for (const one of amendment.revised) find(amendment, one.key).revised.push(one);
    for (const one of amendment.moves) find(amendment, one.key).moves.push(one);
  }
  return index;
}

/** The amendments that touched a question. */
export function listQuestionHistory(study: StudyModel, question: QuestionModel): QuestionHistory[] {
  const index = histories.get(study) ?? indexHistories(study);
  histories.set(study, index);
  return (index.get(question.key) ?? []).filter(({ revised, moves }) =>
    [...revised, ...moves].some((named) => isSameQuestion(named, question)),
  );
}
