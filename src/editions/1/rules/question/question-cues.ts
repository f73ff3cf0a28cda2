import { DOWN } from '../figures/sign.js';
import { anyOf, wordPattern } from '../text/patterns.js';
import { keySet } from '../text/words.js';

// Words that show what kind of answer a question wants. All read folded text.

export const ASKS = wordPattern(
  'what which who whom whose when where why how calculate compute determine estimate',
);
export const FILLER = keySet(
  `amount value figure number total usd million billion thousand answer please company fiscal year end fy unit percent
   round decimal place question based according provided information name called report during give calculate compute
   determine hoch viel jahr`,
);
export const YEAR = /(?<![\d$.,])(?:19|20)\d\d(?!\d|[.,]\d)|(?<=\bfy ?'?)\d\d(?!\d)/g;
export const SCALE = new RegExp(
  '(?:\\b(?:in|en|many|usd|eur|gbp)|[$€£(]) ?(?:[a-z]{3} |us\\$ ?|[$€£] ?|units of )?' +
    `(${anyOf(`thousands? millions? billions? trillions? tausend millionen milliarden millones milliers milliards
     lakhs? crores? mio mn bn`)})\\b` +
    '|[$€£](m|k|b)\\b',
);
export const CURRENCY = /\b(?:in|en) (usd|eur|gbp|chf|jpy|euros?|dollars)\b/;
export const PERCENT = /%|\bper ?cent|\bprozent|\bporcent|\bpourcent|\bf(?:ee|i)sad/;
export const RATE = wordPattern(
  `rates? margins? growth cagr yield returns? roa roe roic irr wacc share_of (?:market|ownership)_share
   stake change increase decrease grow utili[sz]ation occupancy inflation unemployment accuracy efficiency
   interest [a-z]*marge [a-z]*quote [a-z]*satz anteil rendite tasa margen taux sharah`,
);
export const RATIO = wordPattern(
  'ratios? proportion fraction probability chance likelihood portion share decimal turnover payout',
);
export const COUNT = wordPattern('how_many number_of headcount wie_viele cuant[oa]s combien_de? kitn[ei]');
export const QUANTITY = wordPattern(
  'how_(?:much|many|long|old|far|tall|high|big|large|fast|deep) wie_(?:viele?|hoch) cuant[oa]s? combien kitn[aei]',
);
export const CODE = wordPattern(
  `version code zip postcode id identifier isbn doi pin
   (?:serial|phone|contract|account|order|invoice|patent|model|flight|registration|part|case)_number`,
);
export const WHEN = wordPattern('when years? date wann jahr cuando ano quand annee kab saal');
export const ASKS_WHEN = wordPattern(
  'when (?:what|which)_(?:year|date|day|month) date wann welchem_jahr cuando que_ano quand quelle_annee kab',
);
export const COUNTED = /\b(?:how many|number of|wie viele|cuant[oa]s|combien de|kitn[ei]) ([a-z-]{2,30})/;
export const PERSON = wordPattern('who whom whose wer quien qui kaun surname');
export const AMOUNT = wordPattern(
  `rate margin cagr yield revenue sales income profit earnings ebitda? eps cogs capex costs? expenses?
   expenditures? budget price spend spending fee salary amount total average value cash_flow assets
   liabilities debt dividend population percentage`,
);
export const PAID = /^what (?:did|does|do|will) .{1,60} (?:pay|spend|earn|charge)\b/;
export const NO_FIGURE = wordPattern(
  `which who whom why where when drove drives? caus(?:e|es|ed) reasons? explain describe kind type name
   source largest main`,
);
export const RANK = wordPattern('rank(?:ed|ing)? (?:what|which)_(?:place|position)');
export const CAUSE = wordPattern('why cause[ds]? reason what_happened warum pourquoi por_que');
export const CHANGE = new RegExp(
  '\\b(?:by how|chang(?:e|ed)|differ(?:ence)?' +
    `|gr[eo]w(?:th)?|increased?|r[ia]i?sed?|improve|widen|how (?:much|many) (?:more|less|fewer)|${DOWN})\\b`,
);
export const POLAR = new RegExp(
  '(?:^|[,.:?] )' +
    `${anyOf(`is are was were do does did has have had can could will would should
     ist sind hat gibt wurde est-ce kya`)} ` +
    '(?![^?]{0,200}, (?:what|which|who|how) )|\\byes or no\\b|\\btrue or false\\b',
);
export const FALL = new RegExp(`\\b${DOWN}\\b|\\blower\\b`);
export const EITHER_WAY =
  /\b(?:increase|rise|gain|profit|income|earnings|up)(?: or |\/| \()|\b(?:or |\/)(?:increase|rise|gain|profit)\b/;
export const OUTFLOW = wordPattern(
  `capex expenditures? expenses? spen[dt] spending paid pay costs? purchases? repurchases? dividends? cogs
   depreciation used`,
);
/** A word of an answer, and the words of a question that it stands for. */
export const STANDS_FOR: [string, string[]][] = Object.entries({
  capex: 'capital expenditure',
  expenditure: 'capex',
  opex: 'operating expenses',
  ceo: 'chief executive officer',
  headcount: 'employees staff',
  staff: 'employees headcount',
  employees: 'staff headcount',
}).map(([word, words]) => [[...keySet(word)].join(), [...keySet(words)]]);
