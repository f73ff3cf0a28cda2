import type { Message } from '../../editions/edition.js';
import type { Turn } from '../../schema/conversation.js';
import type { Outcome } from '../../schema/outcome.js';
import type { Reference } from '../../schema/question.js';
import type { Label, Reviewer } from '../../schema/review.js';
import type { GradeRow, ToolUse } from '../../schema/row.js';
import type { Catalogue } from './catalogue.js';

/* What a question's page shows. */

export interface Passage {
  before: string;
  found: string;
  after: string;
  /** Its source and page, by the arm's own report. */
  origin?: string;
}

export interface ScoreModel {
  name: string;
  score: number;
  reason?: string;
  /** What a rubric's model was asked, and its reply. */
  exchange?: Message[];
}

type Graded = Pick<GradeRow, 'saw' | 'grader' | 'verdict' | 'reason' | 'basis' | 'notes'>;

/** What one or more runs answered, where they answered alike. */
export interface AnswerModel extends Partial<Graded> {
  runs: string[];
  outcome: Outcome | null;
  scores?: ScoreModel[];
  /** All that the arm wrote, where the grader saw only part. */
  whole?: string;
  /** Why there is no reply to show. */
  lack?: string;
  verified?: { by: string; passages: Passage[] };
  calls?: { name: string; arguments: string; result: string; error?: ToolUse['error'] }[];
  retrieved?: Message[];
  stepLimit?: boolean;
  /** What a review made of this very answer, in whichever run it was drawn. */
  review?: { label: Label; reviewers: Reviewer[] };
  gateScore?: number | null;
  /** The judge's prompt, and its reply. */
  judge?: Message[];
}

export interface ArmAnswers {
  arm: string;
  moved: boolean;
  prompt?: Message[];
  answers: AnswerModel[];
  /** The runs that took their answer over from an earlier series. */
  carried: { run: string; askedAt: string; carriedAt: string }[];
}

export interface QuestionModel {
  key: string;
  /** Its place in the dataset, from 1. */
  number: number;
  answerable: boolean;
  group?: string;
  /** Absent where the questions are private. */
  text?: {
    id: string;
    history?: Turn[];
    question: string;
    choices?: string[];
    context?: string;
    reference: Reference;
    original?: Reference;
  };
  arms: ArmAnswers[];
}

export interface ExplorerModel {
  /** The questions that have pages: all that count, or a sample. */
  explorer: QuestionModel[];
  catalogue: Catalogue;
  /** Where the catalogue is published, whole or in parts. */
  catalogueFiles: string[];
}
