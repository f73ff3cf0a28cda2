import type { LabelledRow } from '../../editions/edition.js';
import { type Item, readItems, readNotes } from '../../grading/review-items.js';
import { allVisible } from '../../prose/visible.js';
import type { Outcome } from '../../schema/outcome.js';
import type { Reference } from '../../schema/question.js';
import type { Label, Reviewer } from '../../schema/review.js';
import type { OpenStudy } from './study.js';

export interface LabelModel extends Reviewer {
  label: Label;
  at: string;
  note?: string;
  /** The same reviewer labelled it again later. */
  isReplaced: boolean;
}

export interface ReviewedRow {
  key: string;
  run: string;
  /** As graded at the draw. */
  outcome: Outcome;
  label?: Label;
  agrees?: boolean;
  /** Every label that it was ever given, in order. */
  labels: LabelModel[];
  /** Absent where the study is private. */
  text?: { question: string; choices?: string[]; reference: Reference; answer: string; reason: string };
}

/** The rows of an arm's largest draw under one set of references. */
export interface RoundModel {
  arm: string;
  /** The ledger lines of its draws. */
  lines: number[];
  version: string;
  isCurrent: boolean;
  rows: ReviewedRow[];
}

export async function readReviewRounds({
  review,
  rounds,
  history,
  facts,
  open,
}: OpenStudy): Promise<RoundModel[]> {
  const hasText = facts.publish === 'text';
  const notes = new Map<object, Map<string, string>>();
  for (const line of hasText ? history.reviews.sealings : []) notes.set(line, await readNotes(open, line));

  function listLabels(item: string): LabelModel[] {
    const standing = history.reviews.listStanding(item);
    return (history.reviews.items.get(item)?.labels ?? []).map((given) => {
      const { seq, line, ...rest } = given;
      return {
        ...rest,
        at: line.at,
        note: notes.get(line)?.get(item),
        isReplaced: !standing.includes(given),
      };
    });
  }

  function toRow(row: LabelledRow & Partial<Item>): ReviewedRow {
    const { key, run, outcome, label, agrees, item, question: stored, answer = '', grade } = row;
    const text = stored && {
      question: stored.question,
      choices: stored.choices,
      reference: stored.reference,
      answer,
      reason: grade?.reason ?? '',
    };
    return { key, run, outcome, label, agrees, labels: listLabels(item), text };
  }

  const models: RoundModel[] = [];
  for (const { arm, basis, draws, isCurrent } of rounds) {
    if (!review || !basis) continue;
    const [drawn = []] = draws.map(({ rows }) => rows).sort((a, b) => b.length - a.length);
    const rows = hasText ? await readItems(open, review, basis, drawn) : drawn;
    const lines = draws.map(({ seq }) => seq);
    models.push({ arm, lines, version: basis.method.version, isCurrent, rows: rows.map(toRow) });
  }
  return allVisible(models);
}
