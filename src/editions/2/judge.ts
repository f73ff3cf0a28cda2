import { LETTERS, listChoices } from '../../schema/choices.js';
import type { Case, Judge } from '../edition.js';

/** A letter alone tells a judge nothing, so it gets the options, and the right one's letter with its text. */
function spellOut(item: Case): Case {
  const { question, choices, reference } = item;
  if (!choices) return item;
  const name = (letter: string): string => {
    const text = letter.length === 1 ? choices[LETTERS.indexOf(letter)] : undefined;
    return text === undefined ? letter : `${letter}. ${text}`;
  };
  return {
    ...item,
    question: `${question}\n${listChoices(choices)}`,
    reference: typeof reference === 'string' ? name(reference) : (reference?.map(name) ?? null),
  };
}

export const showChoices = (judge: Judge): Judge => ({
  ...judge,
  buildRequest: (grading, item) => judge.buildRequest(grading, spellOut(item)),
});
