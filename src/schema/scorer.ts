import { z } from 'zod';
import { Endpoint, Prices } from './arm.js';
import { FileDigest, JsonObject, Sha256 } from './basics.js';

const Range = z
  .tuple([z.number().min(-1e15), z.number().max(1e15)])
  .refine(([least, most]) => least < most, 'Give the least score and then the greatest, such as [0, 1]');
const Better = z.enum(['higher', 'lower']);
const Text = z.union([z.string(), z.number(), z.boolean()]).transform(String);

const common = { range: Range.default([0, 1]), better: Better.default('higher') };
const fraction = { ...common, range: z.tuple([z.literal(0), z.literal(1)]).default([0, 1]) };

/** An entry of a study's `scorers`. */
export const Scorer = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('token-f1'), ...fraction }),
  z.strictObject({ kind: z.literal('rouge-l'), ...fraction }),
  z.strictObject({ kind: z.literal('module'), ...common, module: z.string().min(1) }),
  z.strictObject({
    kind: z.literal('command'),
    ...common,
    command: z.union([z.string().min(1), z.array(z.string()).min(1)]),
    args: z.array(Text).optional(),
    env: z.record(z.string(), Text).optional(),
    sources: z.array(z.string()).optional(),
    timeoutSeconds: z.number().positive().max(86_400).optional(),
    /** How many copies of the program run, each with one answer at a time. */
    concurrency: z.int().positive().max(64).default(1),
  }),
  z.strictObject({
    kind: z.literal('rubric'),
    ...common,
    range: Range,
    rubric: z.string().min(1),
    ...Endpoint.shape,
    prices: Prices.optional(),
    concurrency: z.int().positive().max(1024).default(8),
  }),
  /** Written by `import`: the scores came with the rows. */
  z.strictObject({ kind: z.literal('imported'), ...common }),
]);
export type Scorer = z.infer<typeof Scorer>;
export type ScorerOf<Kind extends Scorer['kind']> = Extract<Scorer, { kind: Kind }>;

/** All that decides a scorer's scores, as the ledger holds it. */
export const ScorerMethod = z.strictObject({
  kind: z.enum(['token-f1', 'rouge-l', 'module', 'command', 'rubric', 'imported']),
  range: Range,
  better: Better,
  /** Its place in the study's list, from 0, since a stored record's keys are sorted. */
  place: z.int().nonnegative(),
  /** A module's bundle, or a rubric's text. `scorerPath` finds it. */
  text: FileDigest.optional(),
  /** The module's or the command's name, and the hashes of its files. */
  program: z.array(z.string()).optional(),
  sources: z.record(z.string(), Sha256).optional(),
  /** The hashes of a command's variables. */
  env: z.record(z.string(), Sha256).optional(),
  model: z.string().optional(),
  parameters: JsonObject.optional(),
});
export type ScorerMethod = z.infer<typeof ScorerMethod>;

/** Below the study's folder. Some hosts rewrite a .js or a .md file. */
export const scorerPath = (kind: ScorerMethod['kind'], { sha256 }: { sha256: string }): string =>
  `scorers/${sha256}.${kind === 'module' ? 'js' : 'md'}.txt`;

/** The stored text of a method's scorers: each file's path, with its hash. */
export function listScorerFiles(method: { scorers?: Record<string, ScorerMethod> }): [string, string][] {
  return Object.values(method.scorers ?? {}).flatMap(({ kind, text }): [string, string][] =>
    text ? [[scorerPath(kind, text), text.sha256]] : [],
  );
}

/** An audit cannot make these scores again. */
export const isPublishersWord = ({ kind }: ScorerMethod): boolean =>
  kind === 'command' || kind === 'rubric' || kind === 'imported';
