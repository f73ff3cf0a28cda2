import type { Check } from '../../edition.js';
import { lowerCase } from '../portable/unicode.js';

const CUT_OFF = ['length', 'content_filter', 'max_tokens', 'max_output_tokens', 'model_length'];

export const notTruncated: Check = {
  id: 'not-truncated',
  inspect({ arm: { maxOutputTokens: budget } }) {
    let longest = 0;
    return {
      row({ reply: { finish, usage } }) {
        longest = Math.max(longest, usage.output ?? 0);
        if (finish && CUT_OFF.includes(lowerCase(finish))) return `finish reason ${finish}`;
        // Some servers say "stop" or "tool_calls" even when the budget ran out.
        if (budget && usage.output === budget) return `used all ${budget} output tokens`;
        return undefined;
      },
      end: () =>
        longest === 0
          ? 'finish reasons read; no token counts were reported'
          : `the longest answer took ${longest}${budget ? ` of ${budget}` : ''} output tokens`,
    };
  },
};
