// The public API. This file imports nothing, so it checks under any settings of the caller's compiler.
// src/index.ts is typed by it, and so cannot drift from it.

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

/** Bad input, or work that must be tried again. A failed check or audit is a result, and never an error. */
export class TercetError extends Error {
  constructor(problem: Problem);
  /** Stable, such as `unknown-study`. */
  readonly code: string;
  readonly where: string | undefined;
  readonly fix: string;
}

export interface Problem {
  code: string;
  what: string;
  where?: string;
  fix: string;
}

export interface WorkspaceOptions {
  /** The folder that holds content/. The default is the current one. */
  root?: string;
}

/** A string, a list of aliases, or null when the question is unanswerable. */
export type Reference = string | string[] | null;

export interface Question {
  id: string;
  question: string;
  context?: string;
  /** The options of a multiple-choice question. Its reference is then a letter, from A. */
  choices?: string[];
  reference: Reference;
  answerable: boolean;
  /** The dataset's other columns. */
  fields?: Record<string, Json>;
}

export interface Study {
  id: string;
  title: string;
  version: string;
  arms: { id: string; kind: string; access: string; model?: string }[];
  questions: Question[];
}

/** Reads and validates content/<id>/study.yaml and its dataset. */
export function loadStudy(id: string, options?: WorkspaceOptions): Promise<Study>;

export interface RunOptions extends WorkspaceOptions {
  /** The default is every study, and every arm. */
  study?: string;
  arms?: string[];
  /** Stop before spending more than this, at the study's prices. */
  maxCost?: number;
  /** Stops the work. The answers so far are kept, and the next call continues. */
  signal?: AbortSignal;
}

export interface RunResult {
  study: string;
  id: string;
  status: 'clean' | 'void' | 'unfinished';
  /** Null until it is sealed. */
  sha256: string | null;
  /** The ids of the checks that it failed. */
  failed: string[];
  /** By outcome. */
  counts: Record<string, number>;
  /** Why it is unfinished. */
  problem?: Problem;
}

/** Brings each arm up to its study's number of clean runs, and gives the runs that this call worked on. */
export function run(options?: RunOptions): Promise<RunResult[]>;

/** Rates are fractions. */
export interface Claim {
  /** Such as `baseline.invented` or `grounded-vs-baseline.wrong`. */
  id: string;
  published: boolean;
  mean: number;
  count?: number;
  of?: number;
  /** The band. */
  min?: number;
  max?: number;
  /** The 95% interval. */
  lower?: number;
  upper?: number;
  /** The mean, had every unusable row gone one way or the other. */
  extremes?: [low: number, high: number];
  /** Of a difference. */
  verdict?: 'real' | 'within-noise';
}

export interface StudyVerdict {
  id: string;
  published: boolean;
  arms: {
    id: string;
    passes: boolean;
    reasons: string[];
    runs: {
      id: string;
      status: 'clean' | 'void' | 'unfinished' | 'superseded';
      sha256: string | null;
      failed: string[];
      counts: Record<string, number>;
    }[];
  }[];
  claims: Claim[];
}

/** What `tercet gate --json` prints. It is the author's view, so it has the values of withheld claims too. */
export function gate(options?: WorkspaceOptions & { study?: string }): Promise<{ studies: StudyVerdict[] }>;

export interface PublishOptions extends WorkspaceOptions {
  /** From the root. The default is dist. */
  out?: string;
  /** The path that the site is served under, such as /evals/. */
  base?: string;
}

export interface Published {
  /** The site's folder, as an absolute path. */
  out: string;
  /** The release hash. */
  release: string;
}

/** Builds the site. It gives null, and leaves the folder as it was, when no arm passes. */
export function publish(options?: PublishOptions): Promise<Published | null>;

export interface AuditOptions {
  /** The release hash that the site must have: whole, or at least its first 12 characters. */
  expect?: string;
  /** Audits this study alone, and fetches only what it needs. */
  study?: string;
  /**
   * Left out, a whole site that names this tercet is built again, and every byte is compared.
   * False skips that. With true, `ok` is false unless it was done.
   */
  rebuild?: boolean;
}

export interface AuditReport {
  ok: boolean;
  /** Every byte was compared with a rebuild. Without that, `ok` speaks for the numbers and not for the pages. */
  rebuilt: boolean;
  /** The release hash. Null where some files were not read. */
  release: string | null;
  faults: { code: string; file: string; what: string }[];
  /** What this audit could not show. */
  notChecked: string[];
  /** With the claims as the audit computed them, and the id of the one that is the headline. */
  studies: { id: string; published: boolean; headline?: string; claims: Claim[] }[];
}

/** Recomputes every number of the site in this folder, or at this address, and rebuilds its pages. */
export function audit(site: string, options?: AuditOptions): Promise<AuditReport>;

export interface Grade {
  /** Where the reference is null, `answered` stands in for `correct` and `wrong`. */
  verdict: 'correct' | 'wrong' | 'declined' | 'blank' | 'answered';
  reason: string;
}

/**
 * Grades one answer by the rules. `tolerance` is relative, and `refusals` are further phrases that decline.
 * `edition` gives an older edition's verdicts, which never change. The default is the newest.
 */
export function grade(
  answer: { question?: string; reference: Reference; choices?: string[]; response: string },
  options?: {
    tolerance?: number;
    refusals?: string[];
    /** The answer follows the last place where the response has this text. */
    answerAfter?: string;
    /** How to compare, in place of what the reference looks like. */
    answer?: 'choice' | 'number' | 'math' | 'text';
    edition?: number;
  },
): Grade;

/** All that an arm can know of a question: never its reference, nor whether it is answerable. */
export interface Asked {
  id: string;
  question: string;
  /** The options of a multiple-choice question, in order. The first is A. Answer with a letter or an option's text. */
  choices?: string[];
  /** Only with `access: context`. */
  context?: string;
  /** Only the columns that the arm lists. */
  fields?: Record<string, Json>;
  /** The system prompt and the turns that come before the question. */
  history?: { role: 'system' | 'user' | 'assistant'; content: string }[];
  /** The study's few-shot examples, each with its answer. */
  examples?: (Omit<Asked, 'examples'> & { answer: Json })[];
}

export interface ProgramReply {
  /** Text, or an object where the arm has `answerIn: json`. */
  answer: unknown;
  quotes?: string[];
  calculation?: string;
  confidence?: number;
  /** The passages that it retrieved. From edition 2, also objects such as `{ source, page, text }`. */
  retrieved?: (string | object)[];
  toolCalls?: { name: string; arguments?: unknown }[];
  model?: string;
  finishReason?: string;
  usage?: { input?: number; output?: number };
  /** Names this very reply, such as a provider's id and time, so that a replay shows. */
  stamp?: string;
  [other: string]: unknown;
}

export interface ArmHelpers<Options = Record<string, Json>> {
  /** The run's number within its arm, from 1; 0 for a trial. */
  run: number;
  options: Options;
  /** Aborts when the time is up, or the user will not wait. */
  signal: AbortSignal;
  /** With `access: tools`: this question's tools, and the way to use one. A failure comes back as text. */
  tools?: { name: string; description: string; parameters: Record<string, Json> }[];
  callTool?: (name: string, args?: Record<string, unknown>) => Promise<string>;
}

/** The default export of a `module` arm. */
export type ArmFunction<Options = Record<string, Json>> = (
  asked: Asked,
  helpers: ArmHelpers<Options>,
) => ProgramReply | string | Promise<ProgramReply | string>;

export interface ToolHelpers {
  asked: Asked;
  run: number;
  /** This question's earlier calls of this tool. */
  earlier: number;
  signal: AbortSignal;
}

/** What it returns goes to the model, as JSON unless it is text. What it throws goes there as an error. */
export type ToolFunction = (args: Record<string, unknown>, helpers: ToolHelpers) => unknown;

export interface Tool {
  description?: string;
  /** A JSON Schema, or just its properties, as in `{ city: 'string' }`. */
  parameters?: Record<string, Json>;
  run: ToolFunction;
}

/** The default export of a study's `tools.module`. */
export type ToolModule = Record<string, Tool | ToolFunction>;

/** All that an evidence gate is shown. */
export interface Evidence {
  question: string;
  choices?: string[];
  /** The record that the arm was given, the results of its tools, and what it retrieved. */
  passages: string[];
  /** With `seesAnswer`: the answer, as the grader reads it. */
  answer?: string;
  /** With `seesAnswer`: every key of a JSON reply, such as its `quote`. */
  reply?: Record<string, Json>;
}

export interface ScorerInput {
  /** The system prompt and the turns before the question. */
  history?: { role: string; content: string }[];
  question: string;
  /** The record, or an empty string. */
  context: string;
  choices?: string[];
  reference: Reference;
  /** The arm's answer, without its reasoning. */
  response: string;
  /** The dataset's other columns. */
  fields: Record<string, Json>;
}

export type Score = number | { score: number; reason?: string };

/** The default export of a `module` scorer. It runs with no files, network, clock or chance. */
export type Scorer = (input: ScorerInput) => Score | Promise<Score>;

/** The default export of a gate's `module`: how well the evidence answers the question, from 0 to 1. */
export type GateFunction = (evidence: Evidence) => number | boolean | Promise<number | boolean>;
