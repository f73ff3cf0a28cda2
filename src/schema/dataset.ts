import { z } from 'zod';

const Scalar = z.union([z.string(), z.number(), z.boolean()]).transform(String);

/** What decides how a file becomes questions. */
export const ReadSettings = z.strictObject({
  columns: z
    .strictObject({
      id: z.string(),
      question: z.string(),
      reference: z.string(),
      context: z.string(),
      answerable: z.string(),
    })
    .partial()
    .optional(),
  unanswerableWhen: z.strictObject({ column: z.string(), equals: Scalar }).optional(),
  sample: z.strictObject({ size: z.int().positive(), seed: z.int() }).optional(),
});
export type ReadSettings = z.infer<typeof ReadSettings>;
