// Open: its results may still change, so no run, amendment or fixture made under it is committed.

import { one } from '../1/index.js';
import type { Edition } from '../edition.js';
import { keepSymbols } from './rules/symbols.js';

export const two: Edition = {
  ...one,
  number: 2,
  rules: keepSymbols(one.rules),
  variant: undefined,
};
