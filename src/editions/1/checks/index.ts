import type { Check } from '../../edition.js';
import { complete } from './complete.js';
import { fresh } from './fresh.js';
import { graderProbes } from './grader-probes.js';
import { intact } from './intact.js';
import { noBlanks } from './no-blanks.js';
import { noErrors } from './no-errors.js';
import { noLeak } from './no-leak.js';
import { notTruncated } from './not-truncated.js';
import { oneModel } from './one-model.js';
import { readable } from './readable.js';
import { registered } from './registered.js';
import { timeFloor } from './time-floor.js';
import { toolPolicy } from './tool-policy.js';

export const CHECKS: readonly Check[] = [
  intact,
  registered,
  complete,
  noErrors,
  noBlanks,
  notTruncated,
  readable,
  timeFloor,
  toolPolicy,
  noLeak,
  oneModel,
  fresh,
  graderProbes,
];
