import { z } from 'zod';
import { Name, RunId } from './basics.js';

/** An answer to an unanswerable question is `answered` or `declined`, and any other is one of the first three. */
export const Label = z.enum(['correct', 'wrong', 'declined', 'answered']);
export type Label = z.infer<typeof Label>;

export const listLabels = (answerable: boolean): Label[] =>
  answerable ? ['correct', 'wrong', 'declined'] : ['answered', 'declined'];

/** Names a question, its reference and an answer's text. The letter keeps a spreadsheet from reading a number. */
export const ItemId = z.string().regex(/^i[0-9a-f]{16}$/);

export const Reviewer = z.strictObject({ by: z.string().min(1).max(100), kind: z.enum(['person', 'model']) });
export type Reviewer = z.infer<typeof Reviewer>;

/** One arm's part of a draw: its answerable questions in the series' order, then its unanswerable ones. */
export const DrawnArm = z.strictObject({
  arm: Name,
  series: z.int().positive(),
  rows: z.array(z.strictObject({ key: z.string(), run: RunId, item: ItemId })).min(1),
});
export type DrawnArm = z.infer<typeof DrawnArm>;

/** A line of reviews/<short>/notes.jsonl. A note may quote a private question, so it is kept out of the ledger. */
export const NoteRow = z.object({ item: ItemId, salt: z.string(), note: z.string() });
export type NoteRow = z.infer<typeof NoteRow>;

/** The notes that go with the labels on this line of the ledger. */
/** By its hash, so that two branches never write one path. */
export const notesPath = ({ sha256 }: { sha256: string }): string =>
  `reviews/${sha256.slice(0, 12)}/notes.jsonl`;
