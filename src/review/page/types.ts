import type { Reference } from '../../schema/question.js';
import type { Label } from '../../schema/review.js';

export interface BlindQuestion {
  question: string;
  choices?: string[];
  record?: string;
  reference: Reference;
  answers: { item: string; text: string }[];
}

export interface Mark {
  label: Label;
  note?: string;
}

export interface ReviewPage {
  title: string;
  by: string;
  questions: BlindQuestion[];
  /** Given earlier, by item. The page resumes at the first item without one. */
  marks: ReadonlyMap<string, Mark>;
  /** Puts it on disk, or throws. `undefined` takes back a label given in this sitting. */
  save(item: string, mark: Mark | undefined): void;
}

/** What the browser starts from. It holds no question's text, so that a large review opens at once. */
export interface Outline {
  title: string;
  by: string;
  /** Each question's items. */
  items: string[][];
  marks: [item: string, mark: Mark][];
}

export interface ShownQuestion extends BlindQuestion {
  labels: Label[];
}

/** What is on disk for an item after a request. */
export interface Saved {
  item: string;
  mark?: Mark | undefined;
  /** The note of a label that was taken back. */
  looseNote?: string | undefined;
}
