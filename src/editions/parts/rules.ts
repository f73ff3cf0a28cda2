import type { Grading } from '../../schema/method.js';
import type { Reference } from '../../schema/question.js';

/** `answered` stands in for `correct` and `wrong` where the reference is null. */
export type Verdict = 'correct' | 'wrong' | 'declined' | 'blank' | 'answered';

export interface Gradable {
  question?: string | undefined;
  reference: Reference;
  /** The options of a multiple-choice question, from A. Edition 1 ignores them. */
  choices?: readonly string[] | undefined;
  response: string;
}

export type AnswerType = NonNullable<Grading['answer']>;

/** A study's `grader` is one of these. */
export interface RuleOptions {
  /** Relative, so 0.02 is 2%. It replaces the rounding rule for measured figures. */
  tolerance?: number | undefined;
  /** Further phrases that mark a refusal. */
  refusals?: readonly string[] | undefined;
  /** From edition 2: the answer follows the last place where a response has this text. */
  answerAfter?: string | undefined;
  /** From edition 2: how to compare, in place of what the reference looks like. */
  answer?: AnswerType | undefined;
}

export interface RuleGrade {
  verdict: Verdict;
  reason: string;
  /** The part of the answer that the verdict rests on, 200 characters at most. */
  basis: string;
  /** A figure that the question did not supply was read as the committed answer. */
  figure: boolean;
  /** Rules settle this beyond doubt, as with a blank, or a plain number against a numeric reference. */
  plain: boolean;
}

export interface Traceable {
  question?: string | undefined;
  answer: string;
  reference: Reference;
  choices?: readonly string[] | undefined;
  quotes?: readonly string[] | undefined;
  calculation?: string | undefined;
}

/** A stretch of one passage of the record, in UTF-16 code units. */
export interface Span {
  passage: number;
  start: number;
  end: number;
}

export interface Trace {
  by: 'record' | 'quote' | 'calculation';
  spans: Span[];
}

/** Grading with no model. */
export interface Rules {
  grade(row: Gradable, options?: RuleOptions): RuleGrade;
  /** Trimmed, lower-cased equality, which still tells refusals and blanks apart. */
  gradeExact(row: Gradable, options?: RuleOptions): RuleGrade;
  /** Traces an answer that was graded correct to the record: by its quotes, by itself, or by its calculation. */
  traceToRecord(row: Traceable, record: readonly string[], options?: RuleOptions): Trace | null;
  /** An answer that is wrong by construction. The grader is not asked, so a probe that uses it can fail. */
  makeWrongAnswer(row: Omit<Gradable, 'response'>, options?: RuleOptions): string;
  /** True where every alias is prose that rules cannot sensibly grade against. */
  isEssay(reference: Reference): boolean;
  /** From edition 2: prose that the rules miss even in an answer that gives it word for word. */
  isUngradable?(row: Omit<Gradable, 'response'>): boolean;
  /** The text without its reasoning blocks. */
  stripReasoning(text: string): string;
}
