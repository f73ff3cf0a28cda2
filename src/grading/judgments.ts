import type { Edition } from '../editions/edition.js';
import type { Method } from '../schema/method.js';
import type { Judgment, Score } from '../schema/row.js';

/** What the sealed replies of the judge and the scorers say, by key. */
export class Judgments {
  readonly judged = new Map<string, string>();
  readonly scored = new Map<string, Score>();

  constructor(
    private readonly edition: Edition,
    private readonly scorers: NonNullable<Method['scorers']> = {},
  ) {}

  /** Gives why a scorer's reply holds no score. */
  add({ key, scorer: name, reply }: Pick<Judgment, 'key' | 'scorer' | 'reply'>): string | undefined {
    const { judge, scoring } = this.edition;
    if (name === undefined) return void this.judged.set(key, judge.readWord(reply));
    const scorer = Object.hasOwn(this.scorers, name) ? this.scorers[name] : undefined;
    if (!scorer || !scoring) return undefined;
    const given =
      scorer.kind === 'rubric' ? scoring.readRubric(this.edition.readReply('chat', reply)) : reply;
    const read = scoring.readScore(scorer, given);
    return typeof read === 'string' ? read : void this.scored.set(key, read);
  }
}
