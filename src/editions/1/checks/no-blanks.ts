import { isBlank } from '../rules/index.js';
import { type Check, rowsText } from './check.js';

export const noBlanks: Check = {
  id: 'no-blanks',
  title: 'No answer is blank',
  voids: 'an answer is empty, only white space, or only reasoning',
  why: 'A blank reply is far more often a broken set-up than a choice of the model, so it gets no score.',
  fix: 'Raise `maxOutputTokens` if reasoning uses up the budget; otherwise look at the prompt and `answerIn`.',
  inspect: () => ({
    row({ row, reply, answer, ruling }) {
      if (row.error || !(ruling.verdict === 'blank' || isBlank(answer.whole))) return undefined;
      const spent = reply.usage.output ? `, after ${reply.usage.output} output tokens` : '';
      return `has no visible answer${spent}`;
    },
    end: ({ rows }) => `${rowsText(rows)} looked at for visible text`,
  }),
};
