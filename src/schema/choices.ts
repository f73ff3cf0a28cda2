/** The letters of a question's options, in order. */
export const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';

/** The options as an arm is shown them, one a line. Stored requests hold this, so it never changes. */
export const listChoices = (choices: readonly string[] = []): string =>
  choices.map((text, index) => `${LETTERS[index]}. ${text}`).join('\n');
