import { z } from 'zod';

const Scalar = z.union([z.string(), z.number(), z.boolean()]).transform(String);

/** What decides how a file becomes rows. Each is worked out from the file when absent. */
export const TableSettings = z.strictObject({
  /** One character, or `tab`. */
  delimiter: z
    .string()
    .regex(/^(?:[^"\r\n]|tab|\\t)$/, 'Give one character, such as ";", or the word tab')
    .optional(),
  /** A WHATWG label, such as `windows-1251` or `shift_jis`. A byte-order mark overrules it. */
  encoding: z.string().min(1).optional(),
  /** A workbook's sheet, or the key of one of several lists in a JSON file. */
  sheet: Scalar.optional(),
  /** The line or row of the header, counted from 1; 0 when there is none. */
  headerRow: z.int().nonnegative().optional(),
});
export type TableSettings = z.infer<typeof TableSettings>;

/** How a reference names the right option: by its letter, by its text, or by its number. */
export const ReferenceAs = z.enum(['letter', 'text', 'from-0', 'from-1']);
export type ReferenceAs = z.infer<typeof ReferenceAs>;

const OneOrMore = z.union([Scalar, z.array(Scalar).min(1)]);

/** What decides how a file becomes questions. */
export const ReadSettings = z.strictObject({
  columns: z
    .strictObject({
      id: Scalar,
      question: Scalar,
      reference: Scalar,
      context: Scalar,
      answerable: Scalar,
      /** A system prompt, and a list of the turns before the question. */
      system: Scalar,
      history: Scalar,
      /** One column that lists the options, or a column for each. */
      choices: OneOrMore,
      /** The same for wrong options only. The reference is shuffled in among them. */
      wrongChoices: OneOrMore,
      /** Columns that go to `fields` with no guess and no warning, whatever they are called or hold. */
      fields: OneOrMore,
    })
    .partial()
    .optional(),
  unanswerableWhen: z.strictObject({ column: z.string(), equals: Scalar }).optional(),
  sample: z.strictObject({ size: z.int().positive(), seed: z.int() }).optional(),
  ...TableSettings.shape,
  /** With `comma`, the reference `1.234,5` becomes `1234.5`. */
  decimalMark: z.enum(['point', 'comma', '.', ',']).optional(),
  /** Splits a reference into aliases. */
  aliasSeparator: z.string().min(1).optional(),
  /** Whether a reference written as `['a', 'b']` is a list of aliases. */
  referenceLists: z.boolean().optional(),
  /** Keeps only what follows this mark in a worked solution, such as `####`. An empty one keeps it whole. */
  referenceAfter: z.string().optional(),
  referenceAs: ReferenceAs.optional(),
});
export type ReadSettings = z.infer<typeof ReadSettings>;
