import type { Edition, RuleOptions } from '../editions/edition.js';
import { TercetError } from '../schema/error.js';
import { ANSWER_TYPES } from '../schema/method.js';

type AnswerOptions = Pick<RuleOptions, 'answer' | 'answerAfter'>;

/** The first of these settings that an edition would ignore. */
export function findIgnored(options: AnswerOptions, { number }: Edition): keyof AnswerOptions | undefined {
  return number < 2
    ? (['answerAfter', 'answer'] as const).find((key) => options[key] !== undefined)
    : undefined;
}

/** Checks these settings as a caller gave them. `names` says what the caller calls each. */
export function readAnswerOptions(
  given: { answer?: unknown; answerAfter?: unknown },
  edition: Edition,
  names = { answer: '`answer`', answerAfter: '`answerAfter`' },
): AnswerOptions {
  const refuse = (what: string, fix: string): never => {
    throw new TercetError({ code: 'bad-settings', what, fix });
  };
  const answer = ANSWER_TYPES.find((type) => type === given.answer);
  if (answer !== given.answer)
    refuse(`${names.answer} is ${JSON.stringify(given.answer)}.`, `Use one of ${ANSWER_TYPES.join(', ')}.`);
  const answerAfter =
    typeof given.answerAfter === 'string' && given.answerAfter.trim() !== '' ? given.answerAfter : undefined;
  if (answerAfter !== given.answerAfter)
    refuse(
      `${names.answerAfter} has no text.`,
      'Give the words that stand before an answer, such as "Result:".',
    );
  const ignored = findIgnored({ answer, answerAfter }, edition);
  if (ignored)
    refuse(`Edition ${edition.number} of the rules has no ${names[ignored]}.`, 'Leave out one of the two.');
  return { answer, answerAfter };
}

export const isChoices = (value: unknown): value is string[] =>
  Array.isArray(value) && value.length <= 26 && value.every((option) => typeof option === 'string');
