import { z } from 'zod';
import { Turn } from './conversation.js';

/** A string, a list of aliases, or null when the question is unanswerable. */
export const Reference = z.union([z.string(), z.array(z.string()).min(1), z.null()]);
export type Reference = z.infer<typeof Reference>;

export const ToolSignature = z.object({
  name: z.string(),
  description: z.string().default(''),
  parameters: z.record(z.string(), z.json()).default({ type: 'object', properties: {} }),
});
export type ToolSignature = z.infer<typeof ToolSignature>;

export const Question = z.object({
  id: z.string().min(1),
  /** The system prompt and the turns that come before the question. */
  history: z.array(Turn).optional(),
  question: z.string(),
  context: z.string().optional(),
  /** The options of a multiple-choice question. Its reference is then a letter, from A. */
  choices: z.array(z.string()).optional(),
  reference: Reference,
  answerable: z.boolean(),
  /** The source's own reference, where `unanswerableWhen` or a flag overruled it. */
  originalReference: Reference.optional(),
  /** Every other column, under its own name. */
  fields: z.record(z.string(), z.json()).optional(),
});
export type Question = z.infer<typeof Question>;
