import type { Check } from './check.js';

const CUT_OFF = ['length', 'content_filter', 'max_tokens', 'max_output_tokens', 'model_length'];

export const notTruncated: Check = {
  id: 'not-truncated',
  title: 'No answer was cut off',
  voids: 'an answer was cut off by the output budget or a content filter',
  why: 'Half an answer measures the budget or the filter, and not the model.',
  fix: 'Raise `maxOutputTokens`. A question that always trips a filter goes under `dataset.exclude`, with `regrade`.',
  inspect({ arm: { maxOutputTokens: budget } }) {
    let longest = 0;
    return {
      row({ reply: { finish, usage } }) {
        longest = Math.max(longest, usage.output ?? 0);
        if (finish && CUT_OFF.includes(finish.toLowerCase())) return `finish reason ${finish}`;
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
