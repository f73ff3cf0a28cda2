import type { Check } from '../../edition.js';
import { rowsText } from './wording.js';

export const intact: Check = {
  id: 'intact',
  inspect: () => ({
    end({ damage, rows }, offend) {
      for (const found of damage) offend(found);
      return `${rowsText(rows)} read and hashed`;
    },
  }),
};
