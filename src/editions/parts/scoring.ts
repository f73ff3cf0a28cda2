import type { JsonObject } from '../../schema/basics.js';
import type { Question, Reference } from '../../schema/question.js';
import type { Score } from '../../schema/row.js';
import type { ScorerMethod } from '../../schema/scorer.js';
import type { Reply } from './protocol.js';

/** What a scorer is given. */
export interface ScorerInput {
  history?: Question['history'];
  question: string;
  context: string;
  choices?: string[];
  reference: Reference;
  response: string;
  fields: JsonObject;
}

/** One answer, for a scorer whose replies are sealed. The key is the hash of the scorer and its input. */
export interface ScoreRequest {
  key: string;
  scorer: string;
  /** The question's. */
  id: string;
  input: ScorerInput;
}

/** A scorer's part in one row. A request with no score is one that the scorer has yet to answer. */
export interface RowScore extends Partial<Score> {
  request?: ScoreRequest;
}

export interface Scoring {
  toInput(question: Question, response: string): ScorerInput;
  /** Undefined unless the scorer is built in. */
  compute(scorer: ScorerMethod, input: ScorerInput): number | undefined;
  /** A body for the chat API. */
  buildRubricRequest(scorer: ScorerMethod, rubric: string, input: ScorerInput): Record<string, unknown>;
  /** The value that a rubric's model gave, for `readScore`. */
  readRubric(reply: Reply): unknown;
  /** What a scorer gave, or words that say why it is no score. */
  readScore(scorer: ScorerMethod, given: unknown): Score | string;
}
