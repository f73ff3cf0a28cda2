import { asList, asRecord, asText } from '../../digest/json.js';
import { listChoices } from '../../schema/choices.js';
import type { Question } from '../../schema/question.js';
import type { Edition } from '../edition.js';

/** Begins the note that gives a row's own order of options. */
export const SHOWN_ORDER = 'This answer was given to the options in this order:';

const FIRST_LETTER = 65;

/** The question with its options in the order shown. Undefined unless those are its options, in another order. */
function reorder(question: Question, shown: string[]): Question | undefined {
  const { choices = [], reference } = question;
  const isSame = (a: string[], b: string[]): boolean => JSON.stringify(a) === JSON.stringify(b);
  if (isSame(choices, shown) || !isSame([...choices].sort(), [...shown].sort())) return undefined;
  const right = [reference ?? []].flat().map((letter) => choices[letter.charCodeAt(0) - FIRST_LETTER]);
  const letters = shown.flatMap((text, index) =>
    right.includes(text) ? String.fromCharCode(FIRST_LETTER + index) : [],
  );
  return { ...question, choices: shown, reference: letters.length > 1 ? letters : (letters[0] ?? reference) };
}

/** Another tool may shuffle the options for each run. A letter then means the option that this row was shown. */
export function followShownChoices(gradeRow: Edition['gradeRow']): Edition['gradeRow'] {
  return (question, row, arm, grader) => {
    const shown = question.choices && asList(asRecord(row.request).shownChoices).map(asText);
    const asked = shown && row.protocol === 'program' ? reorder(question, shown) : undefined;
    if (!asked) return gradeRow(question, row, arm, grader);
    const graded = gradeRow(asked, row, arm, grader);
    const reason = `${graded.ruling.reason}; in this run's order of options, the reference is ${asked.reference}`;
    const notes = [{ text: `${SHOWN_ORDER}\n${listChoices(shown)}` }];
    return { ...graded, question, notes, ruling: { ...graded.ruling, reason } };
  };
}
