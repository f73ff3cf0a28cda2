import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { sha256, short } from '../digest/sha256.js';
import { readNotes } from '../grading/review-items.js';
import type { Plan } from '../run/plan.js';
import { ItemId, Label, type NoteRow, notesPath, Reviewer } from '../schema/review.js';
import { parseStored } from '../schema/stored.js';
import { openIn, writeWhole } from '../store/files.js';

const Mark = z.object({ label: Label, note: z.string().optional() });
export type Mark = z.infer<typeof Mark>;

/** reviews/drafts/<hash>.json: labels that a page has saved and that are not sealed yet. */
const Draft = z.object({ format: z.literal(1), ...Reviewer.shape, marks: z.record(ItemId, Mark) });

const locateDrafts = ({ runsDir }: Plan): string => join(runsDir, 'reviews', 'drafts');

/** A reviewer's latest label of each item, with its note. */
export async function readMarks(
  { history, runsDir }: Plan,
  { by, kind }: Reviewer,
): Promise<Map<string, Mark>> {
  const own = history.reviews.sealings.filter((line) => line.by === by && line.kind === kind);
  const marks = new Map<string, Mark>();
  for (const line of own) {
    const notes = await readNotes(openIn(runsDir), line);
    for (const [item, label] of Object.entries(line.labels))
      marks.set(item, { label, note: notes.get(item) });
  }
  return marks;
}

/** Adds to the ledger those of these labels that it does not have from this reviewer. Gives how many. */
export async function sealLabels(
  plan: Plan,
  reviewer: Reviewer,
  marks: ReadonlyMap<string, Mark>,
): Promise<number> {
  const sealed = await readMarks(plan, reviewer);
  const fresh = [...marks].filter(
    ([item, { label, note }]) =>
      sealed.get(item)?.label !== label || (note && sealed.get(item)?.note !== note),
  );
  if (fresh.length === 0) return 0;
  // The salt keeps a private study's notes from being guessed from their hash.
  const salt = randomBytes(12).toString('base64url');
  const rows = fresh.flatMap(([item, { note }]): NoteRow[] => (note ? [{ item, salt, note }] : []));
  const text = rows.map((row) => `${JSON.stringify(row)}\n`).join('');
  const notes = text ? { sha256: sha256(text), bytes: Buffer.byteLength(text) } : undefined;
  if (notes) writeWhole(join(plan.runsDir, notesPath(notes)), text);
  plan.ledger.append({
    type: 'labels',
    ...reviewer,
    labels: Object.fromEntries(fresh.map(([item, { label }]) => [item, label])),
    notes,
  });
  return fresh.length;
}

/** Gives a function that has a label on disk, whole, before it returns. Undefined takes one back. */
export function openDraft(plan: Plan, reviewer: Reviewer): (item: string, mark: Mark | undefined) => void {
  const path = join(locateDrafts(plan), `${short(sha256(`${reviewer.kind} ${reviewer.by}`))}.json`);
  let marks: Record<string, Mark | undefined> = {};
  return (item, mark) => {
    const next = { ...marks, [item]: mark };
    writeWhole(path, `${JSON.stringify({ format: 1, ...reviewer, marks: next })}\n`);
    marks = next;
  };
}

/** Seals what a page saved, also where its command was killed. Gives each reviewer's number of new labels. */
export async function sealDrafts(plan: Plan): Promise<[Reviewer, number][]> {
  const folder = locateDrafts(plan);
  const sealed: [Reviewer, number][] = [];
  for (const name of existsSync(folder) ? readdirSync(folder).filter((one) => one.endsWith('.json')) : []) {
    const where = `${plan.runsWhere}/reviews/drafts/${name}`;
    const { by, kind, marks } = parseStored(Draft, readFileSync(join(folder, name), 'utf8'), where);
    sealed.push([{ by, kind }, await sealLabels(plan, { by, kind }, new Map(Object.entries(marks)))]);
  }
  rmSync(folder, { recursive: true, force: true });
  return sealed.filter(([, count]) => count > 0);
}
