import type { Check } from '../../edition.js';
import { rowsText } from './wording.js';

export const readable: Check = {
  id: 'readable',
  inspect({ arm }) {
    let awaited = 0;
    return {
      row({ row, answer, ruling }) {
        if (row.error) return undefined;
        if (arm.gate && typeof row.gate?.score !== 'number') return 'the gate gave no score';
        if (ruling.awaited) awaited++;
        else if (ruling.verdict === null) return answer.unreadable ?? ruling.reason;
        return undefined;
      },
      end({ rows }, offend) {
        if (awaited > 0) offend(`the judge was not asked about ${rowsText(awaited)}`);
        return `${rowsText(rows)} read as ${arm.answerIn}`;
      },
    };
  },
};
