import type { AssessmentRecord, History } from '../../ledger/history.js';
import type { Claim } from '../../schema/claim.js';
import type { Method } from '../../schema/method.js';
import type { Outcome } from '../../schema/outcome.js';
import type { Label, Reviewer } from '../../schema/review.js';
import type { GradeRow } from '../../schema/row.js';
import type { StoredQuestion } from '../../schema/run.js';
import type { OutcomeTable } from '../../sealed/outcome-table.js';
import type { Roster } from '../../sealed/question-set.js';
import type { Interval } from './statistics.js';

/** A series' clean runs, graded as they were when a round began. No later tuning of the grader reaches these. */
export interface Basis {
  method: Method;
  roster: Roster;
  runs: { id: string; assessment: AssessmentRecord; table: OutcomeTable }[];
}

/** One run's answer to one question. */
export interface SampledRow {
  /** In the basis's roster. */
  index: number;
  key: string;
  run: string;
  outcome: Outcome;
}

/** What an item's reviewers made of it. */
export interface Decision {
  /** Absent while there is no label, or a tie. */
  label?: Label;
  /** Those whose labels count: the people, or the models where no person gave one. */
  voters: Reviewer[];
  isUnanimous: boolean;
}

export interface LabelledRow extends SampledRow, Decision {
  item: string;
  /** Whether the grader's verdict is the label. */
  agrees?: boolean;
}

export interface Draw {
  /** Its line of the ledger. */
  seq: number;
  size: number;
  /** Empty where its round has no basis. */
  rows: LabelledRow[];
}

/** An arm's draws under one set of references and exclusions. Each goes further down one order. */
export interface Round {
  arm: string;
  series: number;
  /** Absent where one of its runs is no longer published, so that nothing can be recomputed. */
  basis?: Basis;
  draws: Draw[];
  /** The largest draw whose items all have labels. */
  counted?: Draw;
  /** Its series, references and exclusions are those of the study today. */
  isCurrent: boolean;
}

export interface ReviewInput {
  history: History;
  roster(method: Method): Promise<Roster>;
  table(assessment: AssessmentRecord): Promise<OutcomeTable>;
  isPublished(run: string): boolean;
  /** Called for a draw or a label that tercet would not have recorded. */
  refuse(seq: number, what: string): never;
}

/** A blind sample, labelled, which corrects the grader's rates. docs/review.md has the method. */
export interface Review {
  /** Draws every sample of the ledger again, and holds the ledger to it. */
  readRounds(input: ReviewInput): Promise<Round[]>;
  /** What a draw of this size would take now, for an arm that passes. */
  planDraw(input: ReviewInput, arm: string, size: number): Promise<{ basis: Basis; rows: SampledRow[] }>;
  /** The text that a reviewer labels. Undefined where the verdict rests on something else than text. */
  showAnswer(grade: GradeRow): string | undefined;
  identifyItem(question: StoredQuestion, answer: string): string;
  decide(history: History, item: string): Decision;
  /** The interval that a reviewed rate would have with this many labels, were they like those that it has. */
  projectInterval(claim: Claim, labels: number): Interval;
}
