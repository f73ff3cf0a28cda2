import type { Evidence } from '../../schema/check.js';
import type { Grading, Method } from '../../schema/method.js';
import type { Outcome } from '../../schema/outcome.js';
import type { Question, Reference } from '../../schema/question.js';
import type { Exchange, GradeRow, Score } from '../../schema/row.js';
import type { Edition } from '../edition.js';
import type { Reply, Request } from './protocol.js';
import type { Gradable, Verdict } from './rules.js';
import type { RowScore } from './scoring.js';

/** A study's way of grading. */
export interface Grader {
  edition: Edition;
  grading: Grading;
  /** The word of each sealed reply of the judge, by key. */
  judged?: ReadonlyMap<string, string>;
  scorers?: Method['scorers'];
  /** The score in each sealed reply of a scorer, by key. */
  scored?: ReadonlyMap<string, Score>;
}

/** A reply's answer, read from where the arm's settings say that it is. */
export interface Answer {
  /** The string for the grader. */
  saw: string;
  /** All that the arm wrote in that place, such as the whole JSON object. */
  whole: string;
  /** The keys of a structured answer, or of a program's reply: quotes, confidence and so on. */
  fields: Record<string, unknown>;
  /** How the arm declined, where it did so by structure and not in words. */
  declined?: string;
  /** Why the answer is not in its declared place or shape. */
  unreadable?: string;
}

export interface Case extends Gradable {
  question: string;
}

export interface JudgeRequest {
  key: string;
  body: Record<string, unknown>;
}

export interface Judge {
  /** A pure function of the case, so an audit finds the sealed reply by its key. */
  buildRequest(grading: Grading, item: Case): JudgeRequest;
  /** The word that a reply commits to. Prose that merely contains a verdict gives none. */
  readWord(reply: unknown): string;
  toVerdict(word: string, reference: Reference): Verdict | null;
}

export interface Ruling {
  grader: string;
  verdict: Verdict | null;
  reason: string;
  basis?: string;
  /** A figure was read as the answer. */
  figure: boolean;
  judgment?: string;
  /** What the judge has yet to be asked. */
  awaited?: JudgeRequest;
}

/** One row, read and graded. Checks look at it, and a kind of study may refine it. */
export interface Graded {
  question: Question;
  row: Exchange;
  /** The first. Later turns hold tool results, which may hold the answer. */
  request: Request;
  reply: Reply;
  answer: Answer;
  ruling: Ruling;
  /** The ruling on an answer that an evidence gate then withheld. */
  ungated?: Ruling;
  outcome: Outcome | null;
  trace?: GradeRow['verification'];
  notes?: GradeRow['notes'];
  scores?: Record<string, RowScore>;
  facts: Record<string, number>;
}

export interface Probed {
  probes: number;
  failures: Evidence[];
  awaited: JudgeRequest[];
}
