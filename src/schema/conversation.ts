import { z } from 'zod';

/** One message that comes before a question. A system prompt is always the first, and there is at most one. */
export const Turn = z.object({ role: z.enum(['system', 'user', 'assistant']), content: z.string() });
export type Turn = z.infer<typeof Turn>;

/** `examples` in study.yaml: the first `count` questions of a file, or all, are shown with their answers. */
export const Examples = z.strictObject({
  path: z.string().min(1).optional(),
  count: z.int().nonnegative().optional(),
});
export type Examples = z.infer<typeof Examples>;

/** An example as one arm is shown it: what it would be told of that question, and the answer in its own shape. */
export const Example = z.object({
  id: z.string(),
  question: z.string(),
  choices: z.array(z.string()).optional(),
  history: z.array(Turn).optional(),
  context: z.string().optional(),
  fields: z.record(z.string(), z.json()).optional(),
  answer: z.json(),
});
export type Example = z.infer<typeof Example>;

/** A question with what came before it, as one text, for a reader who takes no turns. */
export function writeConversation({ question, history }: Pick<Example, 'question' | 'history'>): string {
  if (!history) return question;
  return [...history, { role: 'user', content: question }]
    .map(({ role, content }) => `${role}: ${content}`)
    .join('\n\n');
}
