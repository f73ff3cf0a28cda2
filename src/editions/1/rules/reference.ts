import type { Reference } from '../../../schema/question.js';
import { lowerCase } from '../portable/unicode.js';
import { type CalendarDate, yearAlone } from './figures/dates.js';
import { type Figure, isBare, looksLikeYear } from './figures/figures.js';
import { openingPolarity } from './prose/polarity.js';
import type { QuestionReading } from './question/question.js';
import { plainText } from './text/markup.js';
import { memoByLexicon } from './text/memo.js';
import { outside } from './text/patterns.js';
import { Reading } from './text/reading.js';
import { isBlank } from './text/reasoning.js';
import type { Lexicon } from './text/words.js';
import { keySet, type Word } from './text/words.js';

/** One alias of a reference, as the kind of thing it is. */
export type Expected = { reading: Reading } & (
  | { kind: 'figure'; figure: Figure }
  | { kind: 'date'; date: CalendarDate }
  | { kind: 'polar'; yes: boolean }
  | { kind: 'option'; letter: string }
  | { kind: 'text' }
);

const QUALIFIERS = keySet(
  `about approximately approx around roughly nearly almost over just some least more total exactly circa c ca estimated
   negative minus loss profit net increase decrease decline gain drop rise per share each year times only ad ce`,
);
const ESSAY_WORDS = 20;

const readAlias = memoByLexicon((alias, lexicon) => new Reading(plainText(alias.trim()) || alias, lexicon));

export function listAliases(reference: Reference): string[] {
  if (reference === null) return [];
  return typeof reference === 'string' ? [reference] : reference.filter((alias) => !isBlank(alias));
}

function asFigure(reading: Reading, asked: QuestionReading): Expected | undefined {
  const all = reading.figures;
  const figures =
    all.length > 1
      ? all.filter((figure) => !looksLikeYear(figure) || !asked.years.includes(figure.value))
      : all;
  const [figure] = figures;
  if (!figure || figures.length > 1) return undefined;
  const bare = isBare(figure) && figure.sign === 'none' && figure.form !== 'words';
  if (bare && (/^0\d/.test(reading.folded.slice(figure.start)) || asked.wantsCode)) return undefined;
  // Ranks and times of day are matched as words, so that 5 is "fifth" and 5 p.m. is 17:00.
  if (
    figure.form === 'ordinal' ||
    (bare && asked.wantsRank) ||
    /^ ?[ap]\.?m\b/.test(reading.folded.slice(figure.end))
  )
    return undefined;
  if (figure.end - figure.start === reading.text.length && !looksLikeYear(figure))
    return { kind: 'figure', figure, reading };
  const rest = outside(
    reading.words,
    [...all, ...reading.dates].sort((one, other) => one.start - other.start),
  );
  const telling = (word: Word): boolean => !word.slight && !QUALIFIERS.has(word.key);
  const own = rest.filter((word) => telling(word) && !asked.keys.has(word.key));
  if (
    looksLikeYear(figure) &&
    (!asked.wantsQuantity || asked.folded.startsWith('how long ha')) &&
    !asked.scale
  ) {
    const dated = asked.wantsTime || asked.absent || figure.value >= 1900;
    if (dated)
      return own.length === 0 ? { kind: 'date', date: yearAlone(figure.value, figure), reading } : undefined;
  }
  // "Apollo 11" and "50 Cent" are names; "12 stores" and a sentence that restates the question are figures.
  const unit = own.length <= 2 && own.every((word) => word.start >= figure.end && !word.capital);
  const counted = asked.wantsQuantity && own.length <= 3;
  const restated = !isBare(figure) && own.length <= 2 && rest.length > 3 && !asked.absent;
  const named =
    isBare(figure) && rest.some((word) => telling(word) && word.start < figure.start) && rest.length < 3;
  const loose = figure.form !== 'digits' && own.length > 0;
  return counted || restated || (unit && !named && !loose) ? { kind: 'figure', figure, reading } : undefined;
}

function classifyAlias(alias: string, asked: QuestionReading): Expected {
  const reading = readAlias(alias, asked.lexicon);
  const letter = /^\(?([A-J])[).]?$/.exec(reading.text)?.[1];
  if (letter) return { kind: 'option', letter: lowerCase(letter), reading };
  const yes = openingPolarity(reading.folded);
  if (yes !== undefined) {
    const plain = /^\W?(?:yes|no|true|false|ja|nein|oui|non|haan|nahin?)\W{0,2}$/.test(reading.folded);
    if (plain || asked.wantsYesOrNo || /^(?:yes[,.]|no,|si\W?$)/.test(reading.folded))
      return { kind: 'polar', yes, reading };
  }
  const [date, another] = reading.dates;
  if (date && !another) {
    const rest = outside(reading.words, [date]);
    const sentence = rest.filter(
      (word) => !word.slight && !asked.keys.has(word.key) && !/day$/.test(word.plain),
    );
    if (sentence.length === 0) return { kind: 'date', date, reading };
  }
  return asFigure(reading, asked) ?? { kind: 'text', reading };
}

const REMARK = /^([^()]{1,200}) \(([^()]{1,200})\)\.?$/;

/**
 * Each alias as the kind of thing it is. A closing remark in brackets is optional, and a short form there is
 * an alias.
 */
export function classifyAliases(aliases: string[], asked: QuestionReading): Expected[] {
  return aliases.flatMap((alias) => {
    const whole = classifyAlias(alias, asked);
    const [, main, remark = ''] = (whole.kind === 'text' && REMARK.exec(alias)) || [];
    if (main === undefined) return whole;
    return (/^[A-Z]{2,6}$/.test(remark) ? [main, remark] : [main]).map((part) => classifyAlias(part, asked));
  });
}

export function isEssay(reference: Reference, lexicon: Lexicon): boolean {
  const aliases = listAliases(reference);
  const prose = (alias: string): boolean => {
    const { text, folded } = readAlias(alias, lexicon);
    return text.split(/\s+/, ESSAY_WORDS + 1).length > ESSAY_WORDS && openingPolarity(folded) === undefined;
  };
  return aliases.length > 0 && aliases.every(prose);
}
