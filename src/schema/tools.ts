import { z } from 'zod';
import { JsonObject } from './basics.js';

const Id = z.union([z.string(), z.number()]).transform(String);

const outcome = { result: z.json().optional(), error: z.string().optional() };

/** What a tool returns to the calls that match. The first entry that matches wins. */
export const CannedResult = z
  .strictObject({
    question: z.union([Id, z.array(Id)]).optional(),
    /** Each must be in the call, whatever its case and spacing. A list gives the values that will do. */
    arguments: JsonObject.optional(),
    ...outcome,
    /** One for each call of a question in turn. The last repeats. */
    sequence: z.array(z.strictObject(outcome)).min(1).optional(),
  })
  .refine(
    (entry) => [entry.result, entry.error, entry.sequence].filter((part) => part !== undefined).length === 1,
    'Give exactly one of result, error and sequence',
  );
export type CannedResult = z.infer<typeof CannedResult>;

export const ToolSettings = z.strictObject({
  description: z.string().optional(),
  /** A JSON Schema, or just its properties, as in `{ city: string }`. */
  parameters: JsonObject.optional(),
  results: z.array(CannedResult).optional(),
  /** The dataset column that holds this tool's result for each question. */
  column: z.string().optional(),
  /** The result when nothing else gives one. */
  otherwise: z.json().optional(),
  delayMs: z.number().nonnegative().optional(),
  failureRate: z.number().min(0).max(1).optional(),
  failure: z.string().optional(),
  irreversible: z.boolean().optional(),
  cost: z.number().nonnegative().optional(),
});
export type ToolSettings = z.infer<typeof ToolSettings>;

/** The study's `tools` key. */
export const Tools = z.strictObject({
  declare: z.record(z.string().min(1), ToolSettings).default({}),
  module: z.string().min(1).optional(),
  sources: z.array(z.string()).optional(),
  /** The dataset column that lists each question's tools, by name or in full. */
  offerColumn: z.string().optional(),
  /** The dataset column that holds each question's canned results, by tool. */
  resultsColumn: z.string().optional(),
  seed: z.int().default(1),
});
export type Tools = z.infer<typeof Tools>;

/** An arm's `tools` key. */
export const ToolAccess = z.strictObject({
  via: z.enum(['native', 'json']).default('native'),
  maxSteps: z.int().positive().max(100).default(6),
  /** Calls for each question. */
  budget: z.int().nonnegative().optional(),
  stateCosts: z.boolean().default(false),
  only: z.array(z.string()).optional(),
  /** With `via: json`: a short thought before each step, and the bound on strings that have none. */
  think: z.boolean().default(false),
  maxLength: z.int().positive().default(200),
});
export type ToolAccess = z.infer<typeof ToolAccess>;
