import { z } from 'zod';
import { FileDigest, Name, RunId, Sha256, Time } from './basics.js';
import { CheckId, CheckResult } from './check.js';
import { knownVersion } from './formats.js';
import { Method } from './method.js';
import { DrawnArm, ItemId, Label, Reviewer } from './review.js';
import { Files, Source } from './run.js';

/** An earlier series' own questions, with the references and labels that an amendment gives those it shares. */
export const EarlierQuestions = z.strictObject({ text: FileDigest, commitments: FileDigest });
export type EarlierQuestions = z.infer<typeof EarlierQuestions>;

/** One sealed run, graded and checked again. Its files are in amendments/<seq>/<run>/. */
export const Regraded = z.strictObject({
  run: RunId,
  files: Files,
  checks: z.array(CheckResult),
  /** Rows whose outcome changed. */
  moved: z.int().nonnegative(),
  questions: EarlierQuestions.optional(),
});
export type Regraded = z.infer<typeof Regraded>;

/** How many of the questions that stayed have another reference or label, or are now counted otherwise. */
export const Revised = z.strictObject({
  references: z.int().nonnegative(),
  exclusions: z.int().nonnegative(),
});
export type Revised = z.infer<typeof Revised>;

/** A run whose responses.jsonl begins with the whole of another's. */
export const Carried = z.strictObject({
  run: RunId,
  /** That run's hash. */
  sha256: Sha256,
  /** How many rows it has, and the hash that their chain reaches. */
  rows: z.int().nonnegative(),
  chain: Sha256,
});
export type Carried = z.infer<typeof Carried>;

export const LedgerVersion = z.object({ format: knownVersion('ledger') });

const link = {
  ...LedgerVersion.shape,
  /** `seq` counts a line and its ancestors. `prev` is the hash of the line before, without its line break. */
  seq: z.int().positive(),
  prev: Sha256.nullable(),
  at: Time,
};

export const LedgerLine = z.discriminatedUnion('type', [
  z.strictObject({
    ...link,
    type: z.literal('method'),
    study: Name,
    method: Method,
    /** Present for an analytic change after the first seal. Format 1 had one only where live runs were touched. */
    amendment: z
      .strictObject({
        reason: z.string().min(1),
        regraded: z.array(Regraded),
        revised: Revised.optional(),
        /** Runs of earlier series that could not be regraded. */
        damaged: z.array(RunId).optional(),
      })
      .optional(),
    /** From format 2: the hash of another branch's last line, which this line joins to `prev`. */
    merges: Sha256.optional(),
  }),
  z.strictObject({
    ...link,
    type: z.literal('series'),
    arm: Name,
    series: z.int().positive(),
    /** The hash of settings.json. */
    settings: Sha256,
    /** What a reader may know of the arm even when its settings are private. */
    system: z.strictObject({ kind: z.string(), access: z.string(), model: z.string().optional() }),
    reason: z.string(),
    /** The names of the measured settings that changed since the series before. */
    changed: z.array(z.string()).optional(),
  }),
  /** From edition 2: the series takes over the answers of every clean run of the one before. */
  z.strictObject({ ...link, type: z.literal('carry'), arm: Name, series: z.int().positive() }),
  z.strictObject({
    ...link,
    type: z.literal('start'),
    run: RunId,
    arm: Name,
    series: z.int().positive(),
    settings: Sha256,
    source: Source.optional(),
    carries: Carried.optional(),
  }),
  z.strictObject({
    ...link,
    type: z.literal('pause'),
    run: RunId,
    answered: z.int(),
    /** From format 2: the hash that the chain of rows had reached. */
    sha256: Sha256.optional(),
    cause: z.string(),
  }),
  /** From format 2: a run lost or changed a stored answer before its seal. It ends here, void. */
  z.strictObject({ ...link, type: z.literal('loss'), run: RunId, found: z.string() }),
  z.strictObject({
    ...link,
    type: z.literal('seal'),
    run: RunId,
    /** The hash of manifest.json. */
    sha256: Sha256,
    /** The model that the replies named. */
    model: z.string().optional(),
    checks: z.array(CheckResult),
  }),
  z.strictObject({ ...link, type: z.literal('trial'), arm: Name, questions: z.int() }),
  z.strictObject({
    ...link,
    type: z.literal('waiver'),
    runs: z.array(RunId),
    checks: z.array(CheckId),
    reason: z.string().optional(),
  }),
  /** A review's sample, of up to `size` questions on each side for each arm. From format 2, like `labels`. */
  z.strictObject({
    ...link,
    type: z.literal('draw'),
    size: z.int().positive(),
    arms: z.array(DrawnArm).min(1),
  }),
  z.strictObject({
    ...link,
    type: z.literal('labels'),
    ...Reviewer.shape,
    labels: z.record(ItemId, Label),
    notes: FileDigest.optional(),
  }),
  /** An RFC 3161 token for `prev`, with the name and the time that it holds. From format 2. */
  z.strictObject({
    ...link,
    type: z.literal('timestamp'),
    prev: Sha256,
    authority: z.string(),
    time: Time,
    token: FileDigest,
  }),
]);
export type LedgerLine = z.infer<typeof LedgerLine>;
export type LineOf<Type extends LedgerLine['type']> = Extract<LedgerLine, { type: Type }>;

/** A line before the ledger links it. */
export type LedgerEntry = {
  [Type in LedgerLine['type']]: Omit<LineOf<Type>, keyof typeof link>;
}[LedgerLine['type']];
