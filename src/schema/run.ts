import { z } from 'zod';
import { FileDigest, JsonObject, Name, RunId, Sha256, Time } from './basics.js';
import { CheckId } from './check.js';
import { Example } from './conversation.js';
import { knownVersion } from './formats.js';
import { Question, ToolSignature } from './question.js';

export const Access = z.enum(['closed-book', 'context', 'tools']);
export const AnswerIn = z.enum(['text', 'json', 'tool-call']);

/** An arm's measured settings, with every default filled in. A change to any starts a new series. */
export const ArmSettings = z.looseObject({
  kind: z.enum(['openai', 'anthropic', 'gemini', 'command', 'module', 'imported']),
  access: Access,
  answerIn: AnswerIn,
  model: z.string().optional(),
  /** Host and path, or `loopback`. Never credentials or a query. */
  endpoint: z.string().optional(),
  /** Templates, holding every word that tercet adds to a question. */
  system: z.string().optional(),
  prompt: z.string().optional(),
  /** Shown, with their answers, before each question. */
  examples: z.array(Example).optional(),
  /** The answer's JSON Schema, where the study or its kind declares one. */
  schema: JsonObject.optional(),
  maxOutputTokens: z.int().optional(),
  parameters: JsonObject.optional(),
  /** Hashes of a module's or a command's files, by path from the study's folder. */
  sources: z.record(z.string(), Sha256).optional(),
  /** The dataset's other columns that reach the arm or its tools. */
  columns: z.array(z.string()).optional(),
  tools: z
    .looseObject({
      via: z.enum(['native', 'json']),
      offered: z.array(
        ToolSignature.extend({ cost: z.number().optional(), irreversible: z.boolean().optional() }),
      ),
    })
    .optional(),
  /** An answer is withheld, and so declined, when its evidence scores below the threshold. */
  gate: z.looseObject({ threshold: z.number() }).optional(),
});
export type ArmSettings = z.infer<typeof ArmSettings>;

/** settings.json. `asked` hashes the questions with their salts, so it salts this file too. */
export const Settings = z.strictObject({ format: knownVersion('settings'), asked: Sha256, arm: ArmSettings });
export type Settings = z.infer<typeof Settings>;

/** Where an imported run came from. */
export const Source = z.strictObject({
  tool: z.string(),
  version: z.string().optional(),
  /** The file's hash, and which run in it this is. */
  sha256: Sha256,
  part: z.string().optional(),
  /** The source's own grader. */
  grader: z.string().optional(),
  /** Why the source is not a whole run, such as `cancelled`. This fails `complete`. */
  partial: z.string().optional(),
  /** Checks for which the source holds no evidence, each with the reason. */
  cannotShow: z.record(CheckId, z.string()),
});
export type Source = z.infer<typeof Source>;

export const Files = z.record(z.string().regex(/^[a-z][a-z-]*\.jsonl?$/), FileDigest);
export type Files = z.infer<typeof Files>;

/** manifest.json. It holds no text, so a run's hash is the same whether or not its text is published. */
export const Manifest = z.strictObject({
  format: knownVersion('run'),
  study: Name,
  run: RunId,
  arm: Name,
  series: z.int().positive(),
  /** The hash of the ledger line that registered the run. */
  start: Sha256,
  startedAt: Time,
  sealedAt: Time,
  tercet: z.string(),
  /** Hashes of the questions' file and of settings.json. */
  questions: Sha256,
  settings: Sha256,
  rows: z.int().nonnegative(),
  /** The time of the whole batch, where rows have none of their own. */
  batchMs: z.number().optional(),
  files: Files,
});
export type Manifest = z.infer<typeof Manifest>;

/** A line of questions/<hash>.jsonl. A question keeps its salt for as long as it keeps its id. */
export const StoredQuestion = Question.extend({ salt: z.string() });
export type StoredQuestion = z.infer<typeof StoredQuestion>;

/** A line of questions/<hash>.commitments.jsonl: what is public of a question, in the same order. */
export const Commitment = z.strictObject({
  /** The first 16 hex digits of the hash of salt and id. */
  key: z.string(),
  /** The hash of the question's line, which holds its salt. */
  sha256: Sha256,
  /** From edition 2: a hash of all but its other columns. Two series share a question that has the same. */
  posed: z.string().optional(),
  answerable: z.boolean(),
  /** How many options it has, so that a private study too can show its chance level. */
  choices: z.int().positive().optional(),
  /** The source gave a reference, and the study overruled it. */
  relabelled: z.literal(true).optional(),
  group: z.string().optional(),
  cluster: z.int().nonnegative().optional(),
  excluded: z.literal(true).optional(),
});
export type Commitment = z.infer<typeof Commitment>;

/** The only files of a run, or of its amendment, that a private study publishes. */
export const PUBLIC_FILES: readonly string[] = ['manifest.json', 'outcomes.jsonl'];
