import type { Label } from '../../../schema/review.js';
import type { Mark, Outline, Saved } from '../types.js';
import { postMark, postUndo } from './api.js';
import { Drafts } from './drafts.js';

/** Where an answer stands: its question's index, and its own among that question's answers. */
export interface Place {
  item: string;
  question: number;
  answer: number;
}

/** The browser's copy of the review. A mark is in it only once the server has saved it. */
export class Review {
  readonly places: Place[];
  readonly marks: Map<string, Mark>;
  readonly drafts: Drafts;
  readonly questionCount: number;

  constructor({ by, items, marks }: Outline) {
    this.places = items.flatMap((own, question) => own.map((item, answer) => ({ item, question, answer })));
    this.marks = new Map(marks);
    this.drafts = new Drafts(by, items.flat());
    this.questionCount = items.length;
  }

  countLabelled(): number {
    return this.places.filter(({ item }) => this.marks.has(item)).length;
  }

  findItem(item: string): number {
    return this.places.findIndex((place) => place.item === item);
  }

  /** The next position without a label, going round to any that were passed over. Past the end, if none. */
  findUnlabelled(from = 0): number {
    const found = this.places.findIndex(({ item }, at) => at >= from && !this.marks.has(item));
    if (found >= 0) return found;
    return from > 0 ? this.findUnlabelled() : this.places.length;
  }

  readNote(item: string): string {
    return this.drafts.get(item) ?? this.marks.get(item)?.note ?? '';
  }

  writeNote(item: string, note: string): void {
    if (note || this.marks.has(item)) this.drafts.set(item, note);
    else this.drafts.delete(item);
  }

  async saveMark(item: string, label?: Label): Promise<void> {
    const note = this.drafts.get(item);
    this.accept(await postMark(item, { label, note }));
    // The reviewer may have typed on while it was saved.
    if (this.drafts.get(item) === note) this.drafts.delete(item);
  }

  /** Saves each note that has a label to go with. */
  async saveNotes(): Promise<void> {
    for (const item of this.drafts.listItems()) if (this.marks.has(item)) await this.saveMark(item);
  }

  async undoLabel(): Promise<Saved | null> {
    const saved = await postUndo();
    if (saved) this.accept(saved);
    return saved;
  }

  private accept({ item, mark, looseNote }: Saved): void {
    if (mark) this.marks.set(item, mark);
    else this.marks.delete(item);
    if (looseNote && this.drafts.get(item) === undefined) this.drafts.set(item, looseNote);
  }
}
