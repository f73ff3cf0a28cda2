import type { LineOf } from '../schema/ledger.js';
import type { Label, Reviewer } from '../schema/review.js';

export interface GivenLabel extends Reviewer {
  label: Label;
  /** The ledger line that sealed it. */
  seq: number;
  line: LineOf<'labels'>;
}

/** The draws and labels of a ledger. Whether a draw is the right one takes the outcomes, so the gate sees to that. */
export class ReviewLog {
  readonly draws: LineOf<'draw'>[] = [];
  readonly sealings: LineOf<'labels'>[] = [];
  /** Every item that was drawn, with its question's key and each label that it was ever given, in order. */
  readonly items = new Map<string, { key: string; labels: GivenLabel[] }>();

  addDraw(line: LineOf<'draw'>, refuse: (what: string) => never): void {
    if (new Set(line.arms.map(({ arm }) => arm)).size < line.arms.length)
      refuse('A draw lists an arm twice.');
    for (const { key, item } of line.arms.flatMap(({ rows }) => rows)) {
      const known = this.items.get(item) ?? { key, labels: [] };
      if (known.key !== key) refuse(`The item ${item} is drawn for two questions.`);
      this.items.set(item, known);
    }
    this.draws.push(line);
  }

  addLabels(line: LineOf<'labels'>, refuse: (what: string) => never): void {
    const { by, kind, seq } = line;
    for (const [item, label] of Object.entries(line.labels)) {
      const { labels } = this.items.get(item) ?? refuse(`The item ${item} is labelled, and was never drawn.`);
      labels.push({ by, kind, label, seq, line });
    }
    this.sealings.push(line);
  }

  /** Each reviewer's latest label. */
  listStanding(item: string): GivenLabel[] {
    const given = this.items.get(item)?.labels ?? [];
    return [...new Map(given.map((one) => [`${one.kind} ${one.by}`, one])).values()];
  }
}
