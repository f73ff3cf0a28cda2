import { looksLikeYear } from './figures.js';
import { memo } from './memo.js';
import { allMatches, anyOf, wordPattern } from './patterns.js';
import { Reading } from './reading.js';
import { DOWN } from './sign.js';
import { CURRENCIES, SCALES } from './units.js';
import { contentKeys, keySet } from './words.js';

const ASKS = wordPattern('what which who whom whose when where why how calculate compute determine estimate');
const FILLER = keySet(
  `amount value figure number total usd million billion thousand answer please company fiscal year end fy unit percent
   round decimal place question based according provided information name called report during give calculate compute
   determine hoch viel jahr`,
);
const YEAR = /(?<![\d$.,])(?:19|20)\d\d(?!\d|[.,]\d)|(?<=\bfy ?'?)\d\d(?!\d)/g;
const SCALE = new RegExp(
  `(?:\\b(?:in|en|many|usd|eur|gbp)|[$€£(]) ?(?:[a-z]{3} |us\\$ ?|[$€£] ?|units of )?${`(${anyOf('thousands? millions? billions? trillions? tausend millionen milliarden millones milliers milliards lakhs? crores? mio mn bn')})`}\\b|[$€£](m|k|b)\\b`,
);
const CURRENCY = /\b(?:in|en) (usd|eur|gbp|chf|jpy|euros?|dollars)\b/;
const PERCENT = /%|\bper ?cent|\bprozent|\bporcent|\bpourcent|\bf(?:ee|i)sad/;
const RATE = wordPattern(
  `rates? margins? growth cagr yield returns? roa roe roic irr wacc share_of (?:market|ownership)_share stake change increase
   decrease grow utili[sz]ation occupancy inflation unemployment accuracy efficiency interest [a-z]*marge [a-z]*quote
   [a-z]*satz anteil rendite tasa margen taux sharah`,
);
const RATIO = wordPattern(
  'ratios? proportion fraction probability chance likelihood portion share decimal turnover payout',
);
const COUNT = wordPattern('how_many number_of headcount wie_viele cuant[oa]s combien_de? kitn[ei]');
const QUANTITY = wordPattern(
  'how_(?:much|many|long|old|far|tall|high|big|large|fast|deep) wie_(?:viele?|hoch) cuant[oa]s? combien kitn[aei]',
);
const CODE = wordPattern(
  'version code zip postcode id identifier isbn doi pin (?:serial|phone|contract|account|order|invoice|patent|model|flight|registration|part|case)_number',
);
const WHEN = wordPattern('when years? date wann jahr cuando ano quand annee kab saal');
const ASKS_WHEN = wordPattern(
  'when (?:what|which)_(?:year|date|day|month) date wann welchem_jahr cuando que_ano quand quelle_annee kab',
);
const COUNTED = /\b(?:how many|number of|wie viele|cuant[oa]s|combien de|kitn[ei]) ([a-z-]{2,30})/;
const PERSON = wordPattern('who whom whose wer quien qui kaun surname');
const RANK = wordPattern('rank(?:ed|ing)? (?:what|which)_(?:place|position)');
const CAUSE = wordPattern('why cause[ds]? reason what_happened warum pourquoi por_que');
const CHANGE = new RegExp(
  `\\b(?:by how|chang(?:e|ed)|differ(?:ence)?|gr[eo]w(?:th)?|increased?|r[ia]i?sed?|improve|widen|how (?:much|many) (?:more|less|fewer)|${DOWN})\\b`,
);
const POLAR = new RegExp(
  `(?:^|[,.:?] )${anyOf('is are was were do does did has have had can could will would should ist sind hat gibt wurde est-ce kya')} (?![^?]{0,200}, (?:what|which|who|how) )|\\byes or no\\b|\\btrue or false\\b`,
);
const FALL = new RegExp(`\\b${DOWN}\\b|\\blower\\b`);
const EITHER_WAY =
  /\b(?:increase|rise|gain|profit|income|earnings|up)(?: or |\/| \()|\b(?:or |\/)(?:increase|rise|gain|profit)\b/;
const OUTFLOW = wordPattern(
  'capex expenditures? expenses? spen[dt] spending paid pay costs? purchases? repurchases? dividends? cogs depreciation used',
);

export function yearsIn(folded: string): number[] {
  return allMatches(YEAR, folded).map(([year]) => Number(year) + (year.length === 2 ? 2000 : 0));
}

export function isOfOtherYears(years: number[], asked: Asked): boolean {
  return years.length > 0 && asked.years.length > 0 && !years.some((year) => asked.years.includes(year));
}

/** What a question asks for. */
export class Asked extends Reading {
  #core: { start: number; end: number } | undefined;
  #topic: Map<string, number> | undefined;
  #keys: Set<string> | undefined;
  #acronyms: Map<string, string[]> | undefined;
  #years: number[] | undefined;
  readonly #said = new Map<RegExp, boolean>();

  /** The sentence that asks, without the instructions and facts around it. */
  get core(): { start: number; end: number } {
    if (!this.#core) {
      const asking =
        this.clauses.find((clause) => clause.folded.endsWith('?')) ??
        this.clauses.findLast((clause) => /\bwhat (?:is|was)\b/.test(clause.folded)) ??
        this.clauses.find((clause) => ASKS.test(clause.folded));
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
        if (word.slight || FILLER.has(word.key) || /^(?:fy)?\d/.test(word.plain)) return;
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
    this.#years ??= yearsIn(this.folded.slice(this.core.start, this.core.end)).slice(0, 20);
    return this.#years;
  }

  /** The keys behind each acronym that three or four words of the question would make, such as ROA. */
  get acronyms(): ReadonlyMap<string, string[]> {
    if (!this.#acronyms) {
      this.#acronyms = new Map();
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
    const match = this.#says(SCALE) ? SCALE.exec(this.folded) : null;
    return SCALES.get(match?.[1] ?? match?.[2] ?? '');
  }

  get currency(): string | undefined {
    return this.#says(CURRENCY) ? CURRENCIES.get(CURRENCY.exec(this.folded)?.[1] ?? '') : undefined;
  }

  /** The unit of a bare number, where the question names one. */
  get rate(): number | undefined {
    if (this.folded.includes('basis points') || this.folded.includes(' bps')) return 1e-4;
    return this.#says(PERCENT) ? 1e-2 : undefined;
  }

  /** The question gives figures to work with. */
  get isProblem(): boolean {
    return this.wantsQuantity && this.figures.filter((figure) => !looksLikeYear(figure)).length >= 2;
  }
  get absent(): boolean {
    return this.text === '';
  }
  get wantsPercentage(): boolean {
    return this.#says(RATE) || this.#says(PERCENT);
  }
  get wantsRate(): boolean {
    return this.wantsPercentage || this.#says(RATIO);
  }
  get wantsCount(): boolean {
    return this.#says(COUNT);
  }
  get wantsQuantity(): boolean {
    return this.#says(QUANTITY) || this.wantsCount;
  }
  get wantsCode(): boolean {
    return this.#says(CODE) && !this.wantsQuantity;
  }
  get wantsTime(): boolean {
    return this.#says(WHEN) && !this.wantsQuantity;
  }
  /** The answer itself is a time, where `wantsTime` may only mean that the question speaks of years. */
  get asksWhen(): boolean {
    return this.#says(ASKS_WHEN) && !this.wantsQuantity;
  }
  /** The keys of what "how many" counts. */
  get counted(): string[] {
    return this.wantsCount ? contentKeys(COUNTED.exec(this.folded)?.[1] ?? '') : [];
  }

  get wantsPerson(): boolean {
    return this.#says(PERSON);
  }
  get wantsRank(): boolean {
    return this.#says(RANK) && !this.wantsQuantity;
  }
  get wantsCause(): boolean {
    return this.#says(CAUSE);
  }
  get wantsChange(): boolean {
    return this.#says(CHANGE);
  }
  get wantsYesOrNo(): boolean {
    return this.#says(POLAR);
  }
  /** "By how much did it fall?" is answered by a size, whichever sign it is written with. */
  get wantsFall(): boolean {
    return this.#says(FALL) && !this.#says(EITHER_WAY);
  }
  /** Accounts print what was spent in brackets. */
  get wantsOutflow(): boolean {
    return OUTFLOW.test(this.folded.slice(this.core.start, this.core.end));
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

export const readQuestion = memo((question: string) => new Asked(question.trim()), 2_000);
