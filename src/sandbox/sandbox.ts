import { LIMITS } from './limits.js';

export interface Job {
  bundle: string;
  /** How many times the limits it may use. An audit gives more, so that a score near a limit never fails it. */
  room: number;
  inputs: string[];
}

/** `unknown` is the clock's or the host's doing, so another machine might give a score. */
export type Result = { value: unknown } | { failed: string } | { unknown: string };

/** Starts a worker that runs `engine.js`: a thread in Node, or a Web Worker. */
export type StartWorker = (hear: (result: Result) => void) => { send(job: Job): void; stop(): void };

/** One module scorer, in a worker that can be ended at any time. */
export class Sandbox {
  private worker?: ReturnType<StartWorker>;
  private hear?: (result: Result) => void;

  constructor(
    private readonly startWorker: StartWorker,
    private readonly bundle: string,
    private readonly room = 1,
    private readonly seconds = LIMITS.seconds * room,
  ) {}

  /** One call at a time. The results end at the first that is no value. */
  score(inputs: unknown[]): Promise<Result[]> {
    const { bundle, room, seconds } = this;
    const results: Result[] = [];
    if (inputs.length === 0) return Promise.resolve(results);
    return new Promise((resolve) => {
      let deadline: ReturnType<typeof setTimeout>;
      const wait = (): void => {
        deadline = setTimeout(
          () => this.hear?.({ unknown: `was still at work after ${seconds} s` }),
          seconds * 1000,
        );
      };
      this.hear = (result) => {
        clearTimeout(deadline);
        results.push(result);
        if ('value' in result && results.length < inputs.length) return wait();
        if (!('value' in result)) this.close();
        this.hear = undefined;
        resolve(results);
      };
      wait();
      this.worker ??= this.startWorker((result) => this.hear?.(result));
      this.worker.send({ bundle, room, inputs: inputs.map((input) => JSON.stringify(input)) });
    });
  }

  close(): void {
    this.worker?.stop();
    this.worker = undefined;
  }
}
