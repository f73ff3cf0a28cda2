import type { ReadRow } from '../compare.js';
import { weighFigures } from '../figures/committed-figure.js';
import { findWhole } from '../prose/phrase.js';
import { wordPattern } from '../text/patterns.js';
import type { Refusal } from './refusal.js';

// No list of phrases is complete. A short reply that gives nothing, and says no about itself or its source, declines.

const DENIES = wordPattern(
  `no not never nothing none nowhere without cannot [a-z]{2,6}n't vague little omits? missing
   nichts? keine?[nmr]? ohne nada ningun[ao]? sin pas rien aucune? sans nahin? nhi`,
);
const OF_THE_SOURCE = wordPattern(
  `i me my passages? text(?!_was) the_author context excerpts? extracts?
   (?:the|this|these|that)_(?:documents?|article|question|answer|information) ^answer
   you_(?:shared|sent|gave|provided|pasted|uploaded) ich mir dokument unterlagen antwort texto documento
   informacion respuesta texte je j'ai reponse mujhe jawab`,
);
/** Beside a missing figure, these too speak of the source. Elsewhere they may be the answer. */
const OF_THE_FIGURE = wordPattern(
  `filings? reports? reported documents? pages? statements? records? information data figures? numbers?
   amount mention(?:s|ed)? disclos[a-z]{1,4} determin[a-z]{1,5} bericht angaben? zahl informe datos? cifra
   rapport chiffre donnees`,
);
/** "I think it was not" and "the text says that no one did" answer. */
const ASSERTS = wordPattern(
  `think believe guess mistaken wrong
   (?:says?|states?|shows?|notes?|indicates?|suggests?|explains?)_(?:that|there|it|they|he|she|the)
   according based_on zero nil`,
);
const LONGEST = 240;
const MOST_NEW_WORDS = 4;

/** Whether only a figure or a date can answer. */
export function wantsNumber({ asked, expected }: ReadRow): boolean {
  return expected.length > 0
    ? expected.every(({ kind }) => kind === 'figure' || kind === 'date')
    : asked.wantsFigure;
}

/** The refusal of a reply that has none of the known phrases, if it is one. */
export function looseRefusals(row: ReadRow): Refusal[] {
  const { answer, asked, expected } = row;
  const { folded } = answer;
  if (folded.length > LONGEST || !DENIES.test(folded) || ASSERTS.test(folded)) return [];
  if (asked.wantsYesOrNo || expected.some((alias) => alias.kind === 'figure' && alias.figure.value === 0))
    return [];
  const numeric = wantsNumber(row);
  const clause = answer.clauses.find(
    (one) =>
      DENIES.test(one.folded) &&
      (OF_THE_SOURCE.test(one.folded) || (numeric && OF_THE_FIGURE.test(one.folded))),
  );
  if (!clause) return [];
  const fresh = answer.words.slice(1).filter((word) => !word.slight && !asked.keys.has(word.key));
  const gives = numeric
    ? weighFigures(answer, asked).length > 0 ||
      answer.datesAndYears.some(({ year }) => !asked.years.includes(year ?? 0))
    : expected.some(({ reading }) => findWhole(answer, reading).length > 0) ||
      fresh.length > MOST_NEW_WORDS ||
      fresh.some((word) => word.capital || /\d/.test(word.key));
  return gives ? [] : [{ clause, at: clause.start, kind: 'refusal' }];
}
