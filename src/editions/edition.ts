import type { Claim } from '../schema/claim.js';
import type { Question } from '../schema/question.js';
import type { Exchange } from '../schema/row.js';
import type { ArmSettings } from '../schema/run.js';
import type { Roster } from '../sealed/question-set.js';
import type { Check } from './parts/check.js';
import type { Answer, Case, Graded, Grader, Judge, Probed, Ruling } from './parts/grading.js';
import type { Kind } from './parts/kind.js';
import type { ClaimsInput, Metric, MetricContext, Slice, Trends } from './parts/metric.js';
import type { Protocol, Reply, ReplyCall, Request } from './parts/protocol.js';
import type { Review } from './parts/review.js';
import type { Rules } from './parts/rules.js';
import type { Scoring } from './parts/scoring.js';
import type { Statistics } from './parts/statistics.js';
import type { Unusable } from './parts/unusable.js';

export type * from './parts/check.js';
export type * from './parts/grading.js';
export type * from './parts/kind.js';
export type * from './parts/metric.js';
export type * from './parts/protocol.js';
export type * from './parts/review.js';
export type * from './parts/rules.js';
export type * from './parts/scoring.js';
export type * from './parts/statistics.js';
export type * from './parts/unusable.js';

/**
 * All that decides a grade, a check or a claim. A ledger names its edition, and an audit recomputes with that one.
 * Each part reaches the others through the edition that it is handed, so a later edition can replace any one.
 */
export interface Edition {
  number: number;

  /** From a stored exchange to an answer. */
  readRequest(protocol: Protocol, request: unknown): Request;
  readReply(protocol: Protocol, reply: unknown): Reply;
  readAnswer(reply: Reply, arm: ArmSettings): Answer;
  /** Whether a call delivers the answer, rather than asks for something. */
  isAnswerCall(call: ReplyCall, offered?: readonly { name: string }[]): boolean;
  /** What the arm was given or retrieved. A trace's passage numbers index this list. */
  listRecord(
    question: Pick<Question, 'context'>,
    row: Exchange,
    reply: Reply,
    arm: Pick<ArmSettings, 'access'>,
  ): string[];
  /** A reply's name for its model, as it may be published. */
  nameModel(name: string): string;

  /** From an answer to a line of grades.jsonl and of outcomes.jsonl. */
  rules: Rules;
  judge: Judge;
  /** By the rules, the judge or the source, as the study's grader says. */
  rule(item: Case, grader: Grader, source?: Exchange['sourceGrade']): Ruling;
  listFacts(graded: Graded, arm: ArmSettings): Record<string, number>;
  gradeRow(question: Question, row: Exchange, arm: ArmSettings, grader: Grader): Graded;
  kinds: readonly Kind[];

  /** From a run's rows to clean or void. */
  checks: readonly Check[];
  /** Sends answers with known verdicts down the path that real replies take. */
  probe(questions: Question[], grader: Grader): Probed;

  /** From outcomes to claims. A kind adds its own metrics to these. */
  listMetrics(context: MetricContext): Metric[];
  /** All questions that count, then each group. */
  listSlices(roster: Roster): [all: Slice, ...groups: Slice[]];
  statistics: Statistics;
  makeClaims(input: ClaimsInput): Claim[];
  /** From edition 2. */
  review?: Review;
  scoring?: Scoring;
  unusable?: Unusable;
  trends?: Trends;

  /** How the release that brought this edition graded on other engines. An audit accepts a run graded wholly so. */
  variant?: { edition: Edition; description: string };
}
