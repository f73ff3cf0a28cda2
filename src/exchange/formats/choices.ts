import { LETTERS } from '../../schema/choices.js';
import type { FoundRow } from './found.js';

type Asked = Pick<FoundRow, 'question' | 'reference'>;

/**
 * A question with its options apart and a letter as its reference. `right` holds the places of the right options.
 * Where that is not exactly one of 2 to 26 options, the question stays `inline`, with its options in its text.
 */
export function withChoices(
  inline: Asked,
  question: string,
  choices: string[],
  right: number[],
): Asked & Pick<FoundRow, 'choices' | 'inline'> {
  const [place = -1] = right;
  const fits = choices.length > 1 && choices.length <= LETTERS.length && choices.every((text) => text.trim());
  if (!fits || !question.trim() || right.length !== 1 || choices[place] === undefined) return inline;
  return { question, choices, reference: LETTERS[place], inline };
}

/** The place that a letter such as `B` or `(B)` names, or else that of the option with this text. */
export function findOption(target: string, choices: string[]): number {
  const letter = /^\(?([A-Z])\)?$/.exec(target.trim())?.[1];
  const place = letter ? LETTERS.indexOf(letter) : choices.length;
  return place < choices.length ? place : choices.indexOf(target);
}
