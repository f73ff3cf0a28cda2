// Released, and closed: people hold sites whose audits run this code. docs/architecture.md says how to change a rule.

import type { Edition } from '../edition.js';
import { CHECKS } from './checks/index.js';
import { nameModel } from './checks/one-model.js';
import { listCommonMetrics } from './claims/common-metrics.js';
import { listSlices } from './claims/slices.js';
import { makeClaims } from './claims/study-claims.js';
import { readAnswer } from './grading/answer.js';
import { listFacts } from './grading/facts.js';
import { gradeRow, listRecord } from './grading/grade-row.js';
import { judge } from './grading/judge.js';
import { probe } from './grading/probes.js';
import { rule } from './grading/rule.js';
import { KINDS } from './kinds/index.js';
import { FORMER_PICTOGRAPHS, PICTOGRAPHS } from './portable/symbol-tables.js';
import { isAnswerCall, readReply } from './protocols/index.js';
import { readRequest } from './protocols/request.js';
import { makeRules } from './rules/index.js';
import { difference } from './stats/difference.js';
import { rateInterval } from './stats/rate.js';
import { computeSpread } from './stats/sample.js';
import { scoreInterval } from './stats/score.js';

const asReleased: Edition = {
  number: 1,
  readRequest,
  readReply,
  readAnswer,
  isAnswerCall,
  listRecord,
  nameModel,
  rules: makeRules(PICTOGRAPHS),
  judge,
  rule,
  listFacts,
  gradeRow,
  kinds: KINDS,
  checks: CHECKS,
  probe,
  listMetrics: listCommonMetrics,
  listSlices,
  statistics: { computeSpread, rateInterval, scoreInterval, difference },
  makeClaims,
};

export const one: Edition = {
  ...asReleased,
  variant: {
    edition: { ...asReleased, rules: makeRules(PICTOGRAPHS, FORMER_PICTOGRAPHS) },
    description: 'as engines before Unicode 17 did, where ♭, ★ and chess pieces count as words',
  },
};
