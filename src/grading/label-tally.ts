import type { Verdict } from '../editions/edition.js';

export const VERDICTS: readonly Verdict[] = ['correct', 'wrong', 'answered', 'declined', 'blank'];

type Test = (label: Verdict, verdict: Verdict) => boolean;

/** A count of rows, and how many rows it is out of. */
export interface Share {
  count: number;
  of: number;
}

/** Labels against verdicts: a confusion table, and the measures that are read from it. */
export class Tally {
  readonly #counts = new Map<string, number>();

  add(label: Verdict, verdict: Verdict): void {
    const key = `${label} ${verdict}`;
    this.#counts.set(key, (this.#counts.get(key) ?? 0) + 1);
  }

  count(test: Test = () => true): number {
    let sum = 0;
    for (const label of VERDICTS) {
      for (const verdict of VERDICTS)
        if (test(label, verdict)) sum += this.#counts.get(`${label} ${verdict}`) ?? 0;
    }
    return sum;
  }

  /** The verdict is the label. */
  get agreement(): Share {
    return { count: this.count((label, verdict) => label === verdict), of: this.count() };
  }

  /** Both say correct, or neither does: the measure for labels that know only right and wrong. */
  get agreementOnCorrect(): Share {
    return {
      count: this.count((label, verdict) => (label === 'correct') === (verdict === 'correct')),
      of: this.count(),
    };
  }

  /** Answers labelled wrong that were graded correct. */
  get wrongCredited(): Share {
    return {
      count: this.count((label, verdict) => label === 'wrong' && verdict === 'correct'),
      of: this.count((label) => label === 'wrong'),
    };
  }

  /** Undefined where nothing was labelled or graded as declined. */
  get declinedF1(): number | undefined {
    const either =
      this.count((label) => label === 'declined') + this.count((_, verdict) => verdict === 'declined');
    return either === 0
      ? undefined
      : (2 * this.count((label, verdict) => label === 'declined' && verdict === label)) / either;
  }
}
