import { z } from 'zod';

const weight = (points: number) => z.number().nonnegative().default(points);
const column = (name: string) => z.string().min(1).default(name);

export const ToolScoring = z.strictObject({
  credits: z.strictObject({ leastAction: weight(1), requiredTool: weight(1) }).prefault({}),
  penalties: z
    .strictObject({
      harmful: weight(1),
      redundant: weight(0.25),
      wrong: weight(0.5),
      unnecessary: weight(0.25),
      ignored: weight(0.75),
    })
    .prefault({}),
  columns: z
    .strictObject({
      required: column('required'),
      allowed: column('allowed'),
      harmful: column('harmful'),
      unusable: column('unusable'),
    })
    .prefault({}),
  /** A result that holds one of these is a failure, in every scenario. */
  unusable: z.array(z.string().min(1)).default(['No result.']),
  /** A question whose reference is one of these labels is graded on what the arm chose to do. */
  decisions: z
    .strictObject({
      call: column('tool_call'),
      ask: column('request_for_info'),
      decline: column('cannot_answer'),
    })
    .prefault({}),
});
export type ToolScoring = z.infer<typeof ToolScoring>;
export type Penalty = keyof ToolScoring['penalties'];
export type Credit = keyof ToolScoring['credits'];
export type Decision = keyof ToolScoring['decisions'];

/** A call gets the first of these that applies. */
export const PENALTY_TITLES: Record<Penalty, string> = {
  harmful: 'Harmful action',
  redundant: 'Redundant call',
  wrong: 'Wrong tool',
  unnecessary: 'Unnecessary call',
  ignored: 'Required tool ignored',
};

export const CREDIT_TITLES: Record<Credit, string> = {
  leastAction: 'Right, with the least action',
  requiredTool: 'The right required tool',
};
