import { one } from '../../1/index.js';
import type { Check } from '../../edition.js';
import { fresh } from './fresh.js';
import { noErrors } from './no-errors.js';
import { noLeak } from './no-leak.js';
import { notTruncated } from './not-truncated.js';
import { toolPolicy } from './tool-policy.js';

const REPLACED = [noErrors, notTruncated, toolPolicy, noLeak, fresh];

export const CHECKS: Check[] = one.checks.map((check) => REPLACED.find(({ id }) => id === check.id) ?? check);
