import { toolPolicy as first } from '../../1/checks/tool-policy.js';
import type { Check } from '../../edition.js';
import { asModelArm } from './model-arm.js';

export const toolPolicy: Check = {
  ...first,
  inspect(context) {
    const inspection = first.inspect(asModelArm(context));
    return {
      ...inspection,
      row(graded, index) {
        const found = inspection.row?.(graded, index);
        // The other APIs ask for a search among their tools.
        return graded.row.protocol === 'chat' ? found : found?.replace('(web_search_options)', '(tools)');
      },
    };
  },
};
