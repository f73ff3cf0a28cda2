import { looksLikeYear } from '../figures/figures.js';
import { CURRENCIES, SCALES } from '../figures/units.js';
import { memoByLexicon } from '../text/memo.js';
import { allMatches } from '../text/patterns.js';
import { Reading } from '../text/reading.js';
import * as cues from './question-cues.js';

export function findYears(folded: string): number[] {
  return allMatches(cues.YEAR, folded).map(([year]) => Number(year) + (year.length === 2 ? 2000 : 0));
}

export function isOfOtherYears(years: number[], asked: QuestionReading): boolean {
  return years.length > 0 && asked.years.length > 0 && !years.some((year) => asked.years.includes(year));
}

/** What a question asks for. */
export class QuestionReading extends Reading {
  #core: { start: number; end: number } | undefined;
  #topic: Map<string, number> | undefined;
  #keys: Set<string> | undefined;
  #acronyms: Map<string, string[]> | undefined;
  #outflow: boolean | undefined;
  #years: number[] | undefined;
  readonly #said = new Map<RegExp, boolean>();

  /** The sentence that asks, without the instructions and facts around it. */
  get core(): { start: number; end: number } {
    if (!this.#core) {
      const asking =
        this.clauses.find((clause) => clause.folded.endsWith('?')) ??
        this.clauses.findLast((clause) => /\bwhat (?:is|was)\b/.test(clause.folded)) ??
        this.clauses.find((clause) => cues.ASKS.test(clause.folded));
      const from = asking ? asking.folded.search(/(?<=[,:] )(?:what|which|how) /) : -1;
      const preamble = asking && from > 40 ? asking.start + from : asking?.sentenceStart;
      this.#core = { start: preamble ?? 0, end: asking?.end ?? this.text.length };
    }
    return this.#core;
  }

  /** The words that say what is asked for, with weights that add up to 1. An owner's name says little. */
  get topic(): ReadonlyMap<string, number> {
    if (!this.#topic) {
      const words = this.wordsIn(this.core).slice(0, 60);
      const weights = new Map<string, number>();
      words.forEach((word, index) => {
        if (word.slight || cues.FILLER.has(word.key) || /^(?:fy)?\d/.test(word.plain)) return;
        const acronym = this.text[word.start + 1] !== this.folded[word.start + 1];
        const owner = words
          .slice(index, index + 3)
          .some((next) => /'s? ?$/.test(this.folded.slice(next.start, next.end + 1)));
        weights.set(word.key, word.capital && owner ? 0.15 : word.capital && !acronym ? 0.5 : 1);
      });
      const total = [...weights.values()].reduce((sum, weight) => sum + weight, 0);
      this.#topic = new Map([...weights].map(([key, weight]) => [key, weight / total]));
    }
    return this.#topic;
  }

  get keys(): ReadonlySet<string> {
    this.#keys ??= new Set(this.words.map((word) => word.key));
    return this.#keys;
  }

  get years(): number[] {
    this.#years ??= findYears(this.folded.slice(this.core.start, this.core.end)).slice(0, 20);
    return this.#years;
  }

  /**
   * The keys behind each acronym that three or four words of the question would make, such as ROA, and behind a
   * few other short forms.
   */
  get acronyms(): ReadonlyMap<string, string[]> {
    if (!this.#acronyms) {
      this.#acronyms = new Map(cues.STANDS_FOR);
      const words = this.wordsIn(this.core).slice(0, 60);
      for (const [first, word] of words.entries()) {
        for (const length of word.slight ? [] : [3, 4]) {
          const run = words.slice(first, first + length);
          if (run.length < length || run.at(-1)?.slight) continue;
          this.#acronyms.set(
            run.map(({ plain }) => plain[0]).join(''),
            run.map(({ key }) => key),
          );
        }
      }
    }
    return this.#acronyms;
  }

  /** The share of the topic that some words name, from 0 to 1. */
  fit(keys: readonly string[]): number {
    let share = 0;
    const spelled = keys.flatMap((key) => this.acronyms.get(key) ?? []);
    for (const [key, weight] of this.topic) if (keys.includes(key) || spelled.includes(key)) share += weight;
    return share;
  }

  get scale(): number | undefined {
    const match = this.#says(cues.SCALE) ? cues.SCALE.exec(this.folded) : null;
    return SCALES.get(match?.[1] ?? match?.[2] ?? '');
  }

  get currency(): string | undefined {
    return this.#says(cues.CURRENCY) ? CURRENCIES.get(cues.CURRENCY.exec(this.folded)?.[1] ?? '') : undefined;
  }

  /** The unit of a bare number, where the question names one. */
  get rate(): number | undefined {
    if (this.folded.includes('basis points') || this.folded.includes(' bps')) return 1e-4;
    return this.#says(cues.PERCENT) ? 1e-2 : undefined;
  }

  /** The question gives figures to work with. */
  get isProblem(): boolean {
    return this.wantsQuantity && this.figures.filter((figure) => !looksLikeYear(figure)).length >= 2;
  }
  get absent(): boolean {
    return this.text === '';
  }
  get wantsPercentage(): boolean {
    return this.#says(cues.RATE) || this.#says(cues.PERCENT);
  }
  get wantsRate(): boolean {
    return this.wantsPercentage || this.#says(cues.RATIO);
  }
  get wantsCount(): boolean {
    return this.#says(cues.COUNT);
  }
  get wantsQuantity(): boolean {
    return this.#says(cues.QUANTITY) || this.wantsCount;
  }
  /** Only a figure answers it, as far as its words show. */
  get wantsFigure(): boolean {
    const core = this.folded.slice(this.core.start, this.core.end);
    if (this.wantsQuantity || cues.PAID.test(core)) return true;
    if (
      this.wantsYesOrNo ||
      cues.NO_FIGURE.test(core) ||
      /^(?:how|what (?!is|was|were|are|will|would))/.test(
        core.replace(/^what (?:percent|share|proportion)/, ''),
      )
    )
      return false;
    return (
      this.scale !== undefined || this.rate !== undefined || cues.AMOUNT.test(core) || cues.RATIO.test(core)
    );
  }
  get wantsCode(): boolean {
    return this.#says(cues.CODE) && !this.wantsQuantity;
  }
  get wantsTime(): boolean {
    return this.#says(cues.WHEN) && !this.wantsQuantity;
  }
  /** The answer itself is a time, where `wantsTime` may only mean that the question speaks of years. */
  get asksWhen(): boolean {
    return this.#says(cues.ASKS_WHEN) && !this.wantsQuantity;
  }
  /** The keys of what "how many" counts. */
  get counted(): string[] {
    return this.wantsCount ? this.readKeys(cues.COUNTED.exec(this.folded)?.[1] ?? '') : [];
  }

  get wantsPerson(): boolean {
    return this.#says(cues.PERSON);
  }
  get wantsRank(): boolean {
    return this.#says(cues.RANK) && !this.wantsQuantity;
  }
  get wantsCause(): boolean {
    return this.#says(cues.CAUSE);
  }
  get wantsChange(): boolean {
    return this.#says(cues.CHANGE);
  }
  get wantsYesOrNo(): boolean {
    return this.#says(cues.POLAR);
  }
  /** "By how much did it fall?" is answered by a size, whichever sign it is written with. */
  get wantsFall(): boolean {
    return this.#says(cues.FALL) && !this.#says(cues.EITHER_WAY);
  }
  /** Accounts print what was spent in brackets. */
  get wantsOutflow(): boolean {
    this.#outflow ??= cues.OUTFLOW.test(this.folded.slice(this.core.start, this.core.end));
    return this.#outflow;
  }

  #says(pattern: RegExp): boolean {
    let said = this.#said.get(pattern);
    if (said === undefined) {
      said = pattern.test(this.folded);
      this.#said.set(pattern, said);
    }
    return said;
  }
}

export const readQuestion = memoByLexicon(
  (question, lexicon) => new QuestionReading(question.trim(), lexicon),
);
