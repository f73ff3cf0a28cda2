import type { Example, Turn } from '../schema/conversation.js';
import { type Problem, TercetError } from '../schema/error.js';
import type { Question } from '../schema/question.js';
import type { Attempt, Exchange } from '../schema/row.js';

/** All that an arm can know of a question: never its reference, nor whether it is answerable. */
export interface ArmInput {
  id: string;
  question: string;
  choices?: string[];
  /** The dataset's system prompt, and the turns before the question. */
  history?: Turn[];
  /** Other questions with their answers, where the study has `examples`. */
  examples?: Example[];
  /** Only with `access: context`. */
  context?: string;
  /** Only the columns that the arm's measured settings list. */
  fields?: Question['fields'];
}

export interface Asking {
  /** The run's number within its arm, from 1; 0 for a trial. */
  run: number;
  /** Aborts when the user will not wait for calls in flight. */
  signal: AbortSignal;
  /** Aborts when no further call should start: stop waiting to retry, and throw Unfinished. */
  draining: AbortSignal;
  /** Records a failed call. */
  attempt(attempt: Attempt): void;
  /** Books a call that gave no reply and may still be billed. Gives a stop where another cannot be paid for. */
  bookLost?(): Unfinished | undefined;
}

export interface BatchAsking extends Asking {
  /** A folder for the batch's state. It outlives a kill, is never published, and goes when the run is sealed. */
  folder: string;
  save(id: string, exchange: Exchange): void;
  tell(progress: string): void;
}

export interface Responder {
  /** A failure that retrying cannot mend is an Exchange with `error`. One that may pass throws Unfinished. */
  ask(asked: ArmInput, asking: Asking): Promise<Exchange>;
  /** A batch takes all open questions at once, and gives its whole time where that is known. */
  askAll?(open: ArmInput[], asking: BatchAsking): Promise<{ ms?: number }>;
  close(): Promise<void>;
}

/** The question has no answer yet, and the next `run` asks it again. */
export class Unfinished extends TercetError {
  /** Every other call would fail too, as with a bad key. */
  readonly fatal: boolean;

  constructor(problem: Problem, fatal = false) {
    super(problem);
    this.fatal = fatal;
  }
}
