import { z } from 'zod';
import { JsonObject } from './basics.js';
import { Access, AnswerIn } from './run.js';

/** Dollars, or any one currency, per million tokens. */
export const Prices = z.strictObject({ input: z.number().nonnegative(), output: z.number().nonnegative() });
export type Prices = z.infer<typeof Prices>;

/** How to reach an OpenAI-compatible server. A judge has these too. */
export const Endpoint = z.strictObject({
  model: z.string().min(1),
  baseUrl: z.string().optional(),
  apiKeyEnv: z.string().optional(),
  headers: z.record(z.string(), z.string()).optional(),
  parameters: JsonObject.optional(),
});
export type Endpoint = z.infer<typeof Endpoint>;

const common = {
  name: z.string().optional(),
  description: z.string().optional(),
  access: Access.default('closed-book'),
  answerIn: AnswerIn.default('text'),
  schema: JsonObject.optional(),
  concurrency: z.int().positive().max(1024).default(8),
  minMsPerRow: z.number().nonnegative().default(50),
  deterministic: z.boolean().default(false),
  prices: Prices.optional(),
};

export const Arm = z.discriminatedUnion('kind', [
  z.strictObject({
    kind: z.literal('openai'),
    ...common,
    ...Endpoint.shape,
    system: z.string().optional(),
    prompt: z.string().optional(),
    maxOutputTokens: z.int().positive().optional(),
  }),
  z.strictObject({
    kind: z.literal('command'),
    ...common,
    command: z.union([z.string().min(1), z.array(z.string()).min(1)]),
    sources: z.array(z.string()).optional(),
  }),
  z.strictObject({
    kind: z.literal('module'),
    ...common,
    module: z.string().min(1),
    sources: z.array(z.string()).optional(),
    options: JsonObject.optional(),
  }),
  /** Written by `import`, and never run. */
  z.strictObject({ kind: z.literal('imported'), ...common, model: z.string().optional() }),
]);
export type Arm = z.infer<typeof Arm>;
