// Closed: people hold sites whose audits run this code. docs/architecture.md says how to change a rule.

import { one } from '../1/index.js';
import type { Edition } from '../edition.js';
import { withCarrying } from './carrying.js';
import { CHECKS } from './checks/index.js';
import { makeClaims } from './claims/index.js';
import { trends } from './claims/steps.js';
import { withConsistency } from './consistency.js';
import { followConversations } from './conversations.js';
import { showChoices } from './judge.js';
import { withPassages } from './passages.js';
import { probe } from './probes.js';
import { readAllProtocols } from './protocols/read-all.js';
import { review } from './review/index.js';
import { rules } from './rules/index.js';
import { withScorers } from './scorers/index.js';
import { followShownChoices } from './shown-choices.js';
import { toolJudgment } from './tool-judgment.js';
import { withUnreplied } from './unreplied.js';
import { withUnusable } from './unusable.js';

const base: Edition = {
  ...one,
  number: 2,
  judge: showChoices(one.judge),
  rules,
  probe,
  gradeRow: followShownChoices(one.gradeRow),
  kinds: one.kinds.map((kind) => (kind.id === toolJudgment.id ? toolJudgment : kind)),
  checks: CHECKS,
  makeClaims,
  review,
  trends,
  variant: undefined,
};

/** Each wraps the parts of those before it. */
const FEATURES = [
  followConversations,
  readAllProtocols,
  withPassages,
  withUnreplied,
  withScorers,
  withUnusable,
  withConsistency,
  withCarrying,
];

export const two: Edition = FEATURES.reduce((edition, add) => add(edition), base);
