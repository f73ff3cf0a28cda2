import { z } from 'zod';
import { Time } from './basics.js';
import { Outcome } from './outcome.js';

/** One use of a tool. The answer's own tool call is none. */
export const ToolUse = z.object({
  name: z.string(),
  /** The raw text where it was not JSON. */
  arguments: z.unknown(),
  /** What the arm was told. It counts as the record, unless the call failed. */
  result: z.string(),
  error: z.enum(['unknown-tool', 'bad-arguments', 'over-budget', 'failed']).optional(),
  cost: z.number().optional(),
  ms: z.number().optional(),
});
export type ToolUse = z.infer<typeof ToolUse>;

export const Usage = z.object({ input: z.number(), output: z.number() }).partial();
export type Usage = z.infer<typeof Usage>;

const Turn = z.object({ request: z.unknown(), reply: z.unknown() });

/** What an arm gives for one question. */
export const Exchange = z.object({
  /** When the call that got this answer began. */
  at: Time,
  /** Of the successful calls alone, without waits between attempts. Null where the source has no time per row. */
  ms: z.number().nonnegative().nullable(),
  /** How to read `reply`: as a reply of one of the model APIs, or as a ProgramReply. */
  protocol: z.enum(['chat', 'responses', 'anthropic', 'gemini', 'program']),
  /** The last request body as sent, and its reply as received (null after an error). */
  request: z.unknown(),
  reply: z.unknown(),
  /** The turns of a tool loop before the last. */
  turns: z.array(Turn).optional(),
  calls: z.array(ToolUse).optional(),
  /** The loop reached its limit, so the last turn allowed no tools. */
  stepLimit: z.literal(true).optional(),
  /** Summed over the turns. */
  usage: Usage.optional(),
  /** The header, or the source's flag, that said that a cache answered. */
  cacheHit: z.string().optional(),
  /** A failure that retrying cannot mend. */
  error: z.object({ status: z.int().optional(), message: z.string() }).optional(),
  /** How an evidence gate scored this row's evidence, from 0 to 1. Null where its model gave no score. */
  gate: Turn.partial().extend({ score: z.number().nullable() }).optional(),
  /** An imported row's grade, as its source gave it. */
  sourceGrade: z.object({ correct: z.boolean(), score: z.json().optional() }).optional(),
  /** An imported row's scores, by the name of an `imported` scorer. */
  sourceScores: z.record(z.string(), z.number()).optional(),
});
export type Exchange = z.infer<typeof Exchange>;

/** A line of responses.jsonl. The question's salt keeps a private file's hash from being guessed. */
export const ResponseRow = z.object({
  id: z.string(),
  salt: z.string(),
  ...Exchange.shape,
  /** From format 2: what each `{{hash}}` in its requests stands for. `restoreTexts` puts those back. */
  texts: z.record(z.string(), z.enum(['context', 'question', 'system'])).optional(),
  /** From format 2, the last key: a hash of this row and of all before it. */
  chain: z.string().optional(),
});
export type ResponseRow = z.infer<typeof ResponseRow>;

/** What a command, a module or an importer gives as `reply`. A bare string is an answer too. */
export const ProgramReply = z.looseObject({
  /** Text, or an object where the arm has `answerIn: json`. */
  answer: z.unknown(),
  quotes: z.array(z.string()).optional(),
  calculation: z.string().optional(),
  confidence: z.number().optional(),
  /** The passages that it retrieved: its own report of its record. From edition 2, also `{ source, page, text }`. */
  retrieved: z.array(z.union([z.string(), z.looseObject({})])).optional(),
  toolCalls: z.array(z.object({ name: z.string(), arguments: z.unknown().optional() })).optional(),
  model: z.string().optional(),
  finishReason: z.string().optional(),
  usage: Usage.optional(),
  /** Names this very reply, such as a provider's id and time, so that a replay shows. */
  stamp: z.string().optional(),
});
export type ProgramReply = z.infer<typeof ProgramReply>;

/** A line of attempts.jsonl: a call that failed. The one that succeeded is the row. */
export const Attempt = z.object({
  id: z.string(),
  at: Time,
  ms: z.number(),
  status: z.int().optional(),
  error: z.string(),
  waitMs: z.number().optional(),
});
export type Attempt = z.infer<typeof Attempt>;

/** A line of judgments.jsonl: a reply of the judge, or of a scorer. `key` is the hash of all that it was asked. */
export const Judgment = z.object({
  key: z.string(),
  scorer: z.string().optional(),
  at: Time,
  ms: z.number().nullable(),
  ...Turn.shape,
});
export type Judgment = z.infer<typeof Judgment>;

export const Score = z.object({ score: z.number(), reason: z.string().optional() });
export type Score = z.infer<typeof Score>;

/** A line of grades.jsonl, in the order of responses.jsonl. */
export const GradeRow = z.compile(
  z.object({
    id: z.string(),
    salt: z.string(),
    /** The exact string that the grader saw. */
    saw: z.string(),
    /** Such as `rules/1`, `exact/1`, `judge/1` or `source`. */
    grader: z.string(),
    /** Null where there was nothing to grade, or the judge gave no verdict. */
    verdict: z.enum(['correct', 'wrong', 'declined', 'blank', 'answered']).nullable(),
    reason: z.string(),
    basis: z.string().optional(),
    outcome: Outcome.nullable(),
    /** Passages are numbered as the record lists them: the context, tool results, then retrieved passages. */
    verification: z
      .object({
        by: z.enum(['record', 'quote', 'calculation']),
        spans: z.array(z.object({ passage: z.int(), start: z.int(), end: z.int() })),
      })
      .optional(),
    /** The key of the judgment behind the verdict. */
    judgment: z.string().optional(),
    /** What a kind of study says of the row, or of one of its tool calls, such as a penalty. */
    notes: z
      .array(z.object({ call: z.int().optional(), text: z.string(), points: z.number().optional() }))
      .optional(),
    /** By scorer. `judgment` is the key of the sealed reply that gave it. */
    scores: z.record(z.string(), Score.extend({ judgment: z.string().optional() })).optional(),
  }),
);
export type GradeRow = z.infer<typeof GradeRow>;

/** A line of outcomes.jsonl. It holds no text, is always public, and is all that claims are made from. */
export const OutcomeRow = z.compile(
  z.object({
    key: z.string(),
    /** Null for an excluded question, and for a row that voids its run. */
    outcome: Outcome.nullable(),
    /** Salted digests, 13 hex digits each, of the answer's text and of what names the reply. */
    text: z.string(),
    stamp: z.string(),
    /** Numbers that metrics read: `ms`, `input`, `output`, `figure`, `calls`, `score.<scorer>` and those of the study's kind. */
    facts: z.record(z.string(), z.number()),
  }),
);
export type OutcomeRow = z.infer<typeof OutcomeRow>;
