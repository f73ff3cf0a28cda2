import { tidyText } from '../../dataset/cell-text.js';
import { dropLetters } from '../../dataset/choices/cell.js';
import { sameValue } from '../../digest/canonical.js';
import { LETTERS } from '../../schema/choices.js';
import type { Turn } from '../../schema/conversation.js';
import type { Question } from '../../schema/question.js';
import type { FoundRow } from '../formats/found.js';

export const plain = (text: string | undefined): string => tidyText(text ?? '').normalize();

/** The dataset reader may have taken a letter off each of the study's options. */
const tidyOptions = (choices: string[]): string[] => (dropLetters(choices.map(plain)) ?? choices).map(plain);

/** Options that were shuffled are the same options. */
export function isSame(question: Question, row: FoundRow): boolean {
  if (row.question === undefined) return true;
  if (row.context && question.context && plain(question.context) !== plain(row.context)) return false;
  const text = plain(question.question);
  if (!question.choices) return text === plain(row.inline?.question) || text === plain(row.question);
  if (text !== plain(row.question)) return false;
  return !row.choices || sameValue(tidyOptions(question.choices).sort(), tidyOptions(row.choices).sort());
}

type Told = Pick<Question, 'history'>;

const listSpoken = ({ history = [] }: Told): Turn[] => history.filter(({ role }) => role !== 'system');

export const sameTurns = (a: Told, b: Told): boolean => sameValue(listSpoken(a), listSpoken(b));

/** What differs between runs is an arm's own prompt, and no part of the question. */
export function shareHistory(question: Told, row: FoundRow): Turn[] | undefined {
  if (row.question === undefined || sameValue(question.history, row.history)) return question.history;
  const spoken = sameTurns(question, row) ? listSpoken(question) : [];
  return spoken.length > 0 ? spoken : undefined;
}

/** The study's options in the order that the row was shown. Undefined where that is the study's own. */
export function listShownChoices(question: Question | undefined, row: FoundRow): string[] | undefined {
  const { choices } = question ?? {};
  if (!choices || !row.choices) return undefined;
  const [known, shown] = [tidyOptions(choices), tidyOptions(row.choices)];
  return sameValue(known, shown) ? undefined : shown.map((text) => choices[known.indexOf(text)] ?? text);
}

export function hasOtherReference(question: Question, row: FoundRow): boolean {
  const { reference } = question.choices ? row : (row.inline ?? row);
  const listAnswers = (answers: Question['reference'], choices: string[] = []): (string | null)[] =>
    [answers]
      .flat()
      .map((answer) => (answer?.length === 1 && tidyOptions(choices)[LETTERS.indexOf(answer)]) || answer);
  if (reference === undefined) return false;
  const shown = question.choices && (row.choices ?? question.choices);
  return !sameValue(listAnswers(question.reference, question.choices), listAnswers(reference, shown));
}
