// Open: its results may still change, so no run, amendment or fixture made under it is committed.

import { one } from '../1/index.js';
import type { Edition } from '../edition.js';
import { fresh } from './checks/fresh.js';
import { noErrors } from './checks/no-errors.js';
import { noLeak } from './checks/no-leak.js';
import { showChoices } from './judge.js';
import { probe } from './probes.js';
import { makeReviewedClaims } from './review/claims.js';
import { review } from './review/index.js';
import { rules } from './rules/index.js';
import { followShownChoices } from './shown-choices.js';
import { toolJudgment } from './tool-judgment.js';

const REPLACED = [noErrors, noLeak, fresh];

export const two: Edition = {
  ...one,
  number: 2,
  judge: showChoices(one.judge),
  rules,
  probe,
  gradeRow: followShownChoices(one.gradeRow),
  kinds: one.kinds.map((kind) => (kind.id === toolJudgment.id ? toolJudgment : kind)),
  checks: one.checks.map((check) => REPLACED.find(({ id }) => id === check.id) ?? check),
  makeClaims: (input) => [...one.makeClaims(input), ...makeReviewedClaims(input)],
  review,
  variant: undefined,
};
