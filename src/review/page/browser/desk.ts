import type { Label } from '../../../schema/review.js';
import type { ShownQuestion } from '../types.js';
import { fetchQuestion, postFinish } from './api.js';
import { find, write } from './elements.js';
import type { Action } from './input.js';
import type { Review } from './review.js';
import { showAnswer, showClosing, showFarewell, showProgress, showQuestion } from './view.js';

/** Nobody reads an answer sooner than this, so an earlier press was meant for the one before. */
const READING_MS = 400;
const SLOW_MS = 500;

export async function explainFailure<Result>(what: string, work: Promise<Result>): Promise<Result> {
  return work.catch((error: Error) => {
    throw new Error(`${what} ${error.message}`);
  });
}

export const showProblem = ({ message }: Error): void => write('problem', message);

/** What the reviewer has before them, and what each action does to it. */
export class Desk {
  private readonly review: Review;
  /** One past the last answer is the closing screen. */
  private position = 0;
  private stoppedAt: number | undefined;
  private shown: { index: number; question: ShownQuestion } | undefined;
  private readyAt = Number.POSITIVE_INFINITY;
  private isBusy = false;
  private isOver = false;

  constructor(review: Review) {
    this.review = review;
  }

  get item(): string | undefined {
    return this.review.places[this.position]?.item;
  }

  /** An action that comes while another is under way is dropped: queued, it would land on an unseen answer. */
  async act(action: Action, time: number): Promise<void> {
    if (this.isBusy || this.isOver) return;
    this.isBusy = true;
    // On a touch screen, a tap on a button leaves the focus in the note.
    find('note').blur();
    const slow = setTimeout(() => write('status', 'Waiting for the command to answer…'), SLOW_MS);
    try {
      write('status', (await this.perform(action, time)) ?? '');
    } catch (error) {
      write('status', '');
      showProblem(error as Error);
    } finally {
      clearTimeout(slow);
      showProgress(this.review);
      this.isBusy = false;
    }
  }

  /** Resolves to what the status line should say. */
  private async perform(action: Action, time: number): Promise<string | undefined> {
    const end = this.review.places.length;
    if (action === 'back') return this.moveTo(this.stoppedAt ?? Math.max(this.position - 1, 0));
    if (action === 'next') return this.item ? this.moveTo(this.position + 1) : undefined;
    if (action === 'resume') return this.moveTo(this.review.findUnlabelled());
    if (action === 'stop') return this.item ? this.moveTo(end, this.position) : undefined;
    if (action === 'undo') return this.undo();
    // The closing screen takes no label, and an answer does not take Enter.
    if ((action === 'finish') === Boolean(this.item)) return;
    if (time < this.readyAt) {
      // Some remote desktops send a held key as many presses, so each one starts the wait again.
      this.readyAt = Math.max(this.readyAt, time + READING_MS);
      return 'That press came too soon, and was not counted.';
    }
    return action !== 'finish' && this.item ? this.label(this.item, action) : this.finish();
  }

  private async moveTo(position: number, stoppedAt?: number): Promise<undefined> {
    const place = this.review.places[position];
    if (place && place.question !== this.shown?.index) {
      const question = await explainFailure(
        'The question could not be loaded.',
        fetchQuestion(place.question),
      );
      if (this.isWritingNote()) return;
      this.shown = { index: place.question, question };
      showQuestion(question);
    }
    this.position = position;
    this.stoppedAt = stoppedAt;
    if (place && this.shown) showAnswer(this.review, place, this.shown.question);
    else showClosing(this.review);
    // The wait runs from the frame that paints it.
    this.readyAt = Number.POSITIVE_INFINITY;
    requestAnimationFrame(() => {
      this.readyAt = performance.now() + READING_MS;
    });
  }

  /** A note begun while a reply was awaited belongs to the answer on show, so the page stays on it. */
  private isWritingNote(): boolean {
    return document.activeElement === find('note');
  }

  private async label(item: string, label: Label): Promise<string> {
    const labels = this.shown?.question.labels ?? [];
    if (!labels.includes(label))
      return labels.includes('answered')
        ? 'This question is unanswerable: press A or D.'
        : 'This question has a reference: press C, W or D.';
    const isChange = this.review.marks.has(item);
    await explainFailure('Your label was not saved.', this.review.saveMark(item, label));
    write('problem', '');
    if (this.isWritingNote()) return `Saved as ${label}. After your note, press → to go on.`;
    await this.moveTo(isChange ? this.position + 1 : this.review.findUnlabelled(this.position));
    return `Saved the last answer as ${label}.`;
  }

  private async undo(): Promise<string> {
    const saved = await explainFailure('Nothing was undone.', this.review.undoLabel());
    write('problem', '');
    if (!saved) return 'Nothing to undo in this sitting. Go back to change an earlier label.';
    if (!this.isWritingNote()) await this.moveTo(this.review.findItem(saved.item));
    return saved.mark ? `Undone: it is labelled ${saved.mark.label} again.` : 'Undone: it has no label now.';
  }

  private async finish(): Promise<undefined> {
    await explainFailure('Your note was not saved.', this.review.saveNotes());
    await postFinish();
    write('problem', '');
    this.isOver = true;
    showFarewell(this.review);
  }
}
