import { z } from 'zod';
import { JsonObject } from './basics.js';
import { Examples } from './conversation.js';
import { Access, AnswerIn } from './run.js';
import { ToolAccess } from './tools.js';

/** Dollars, or any one currency, per million tokens. */
export const Prices = z.strictObject({ input: z.number().nonnegative(), output: z.number().nonnegative() });
export type Prices = z.infer<typeof Prices>;

const Strings = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]).transform(String));

const patience = {
  timeoutSeconds: z.number().positive().max(86_400).optional(),
  retries: z.int().min(0).max(100).optional(),
  requestsPerMinute: z.number().positive().optional(),
};

export const ApiName = z.enum(['chat', 'responses', 'anthropic', 'gemini']);
export type ApiName = z.infer<typeof ApiName>;

/** How to reach a model's server. A judge has these too. */
export const Endpoint = z.strictObject({
  model: z.string().min(1),
  api: ApiName.optional(),
  baseUrl: z.string().optional(),
  apiKeyEnv: z.string().optional(),
  /** The header that carries the key, where it is not the API's own. */
  apiKeyHeader: z.string().optional(),
  headers: Strings.optional(),
  parameters: JsonObject.optional(),
  /** Operational: the pieces are folded into the ordinary reply. */
  stream: z.boolean().optional(),
  ...patience,
  tokensPerMinute: z.number().positive().optional(),
});
export type Endpoint = z.infer<typeof Endpoint>;

const threshold = z.number().min(0).max(1).default(0.5);

/** Scores an arm's evidence from 0 to 1. Below the threshold, the answer is withheld. */
export const EvidenceGate = z.discriminatedUnion('kind', [
  z.strictObject({
    kind: z.literal('module'),
    threshold,
    module: z.string().min(1),
    sources: z.array(z.string()).optional(),
    /** Shows the module the arm's answer too, so that it can check a quote or a citation. */
    seesAnswer: z.boolean().optional(),
  }),
  /** The arm's own model, unless this names another. */
  z.strictObject({
    kind: z.literal('model'),
    threshold,
    ...Endpoint.partial().shape,
    system: z.string().min(1).optional(),
  }),
]);
export type EvidenceGate = z.infer<typeof EvidenceGate>;

const common = {
  name: z.string().optional(),
  description: z.string().optional(),
  access: Access.default('closed-book'),
  answerIn: AnswerIn.default('text'),
  schema: JsonObject.optional(),
  /** Overrules the study's. `count: 0` shows none. */
  examples: Examples.optional(),
  concurrency: z.int().positive().max(1024).default(8),
  minMsPerRow: z.number().nonnegative().default(50),
  deterministic: z.boolean().default(false),
  prices: Prices.optional(),
  gate: EvidenceGate.optional(),
};

const program = {
  /** The model behind the program, where there is one. */
  model: z.string().optional(),
  sources: z.array(z.string()).optional(),
  options: JsonObject.optional(),
  /** The dataset's other columns that it receives, as `fields`. */
  columns: z.array(z.string()).optional(),
  ...patience,
};

const model = {
  ...common,
  ...Endpoint.shape,
  system: z.string().optional(),
  prompt: z.string().optional(),
  maxOutputTokens: z.int().positive().optional(),
  temperature: z.number().nonnegative().optional(),
  topP: z.number().min(0).max(1).optional(),
  seed: z.int().optional(),
  stop: z.union([z.string(), z.array(z.string())]).optional(),
  reasoningEffort: z.string().optional(),
  /** How the server is asked to hold a reply to its schema. */
  responseFormat: z.enum(['schema', 'object', 'none']).optional(),
  /** False where the arm's own prompt already says what shape the answer takes. */
  describeFormat: z.boolean().optional(),
  transport: z.enum(['direct', 'batch']).optional(),
  batch: z
    .strictObject({
      /** A folder in which to write requests and look for results, instead of calling a server. */
      folder: z.string().min(1),
      pollSeconds: z.number().positive(),
      maxRequests: z.int().positive(),
      maxBytes: z.int().positive(),
    })
    .partial()
    .optional(),
  tools: ToolAccess.optional(),
};

export const Arm = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('openai'), ...model }),
  z.strictObject({ kind: z.literal('anthropic'), ...model }),
  z.strictObject({ kind: z.literal('gemini'), ...model }),
  z.strictObject({
    kind: z.literal('command'),
    ...common,
    command: z.union([z.string().min(1), z.array(z.string()).min(1)]),
    args: z.array(z.union([z.string(), z.number()]).transform(String)).optional(),
    env: Strings.optional(),
    ...program,
  }),
  z.strictObject({
    kind: z.literal('module'),
    ...common,
    module: z.string().min(1),
    ...program,
    tools: ToolAccess.optional(),
  }),
  /** Written by `import`, and never run. The prompt and parameters are what its source recorded. */
  z.strictObject({
    kind: z.literal('imported'),
    ...common,
    model: z.string().optional(),
    prompt: z.string().optional(),
    parameters: JsonObject.optional(),
    gate: z.never().optional(),
  }),
]);
export type Arm = z.infer<typeof Arm>;
export type ArmOf<Kind extends Arm['kind']> = Extract<Arm, { kind: Kind }>;

/** An arm whose requests tercet writes. */
export type ModelArm = ArmOf<'openai' | 'anthropic' | 'gemini'>;

export const isModelKind = (kind: unknown): boolean =>
  kind === 'openai' || kind === 'anthropic' || kind === 'gemini';
export const isModelArm = (arm: Arm): arm is ModelArm => isModelKind(arm.kind);

/** An arm's kind names its API. A judge's, a rubric's or a gate's `api` does. */
export function chooseApiName({ kind, api }: { kind?: string; api?: ApiName }): ApiName {
  return api ?? (kind === 'anthropic' || kind === 'gemini' ? kind : 'chat');
}

export const isOpenAiApi = (api: ApiName): boolean => api === 'chat' || api === 'responses';
