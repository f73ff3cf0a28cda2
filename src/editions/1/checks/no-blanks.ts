import type { Check } from '../../edition.js';
import { isBlank } from '../rules/text/reasoning.js';
import { rowsText } from './wording.js';

export const noBlanks: Check = {
  id: 'no-blanks',
  inspect: () => ({
    row({ row, reply, answer, ruling }) {
      if (row.error || !(ruling.verdict === 'blank' || isBlank(answer.whole))) return undefined;
      const spent = reply.usage.output ? `, after ${reply.usage.output} output tokens` : '';
      return `has no visible answer${spent}`;
    },
    end: ({ rows }) => `${rowsText(rows)} looked at for visible text`,
  }),
};
