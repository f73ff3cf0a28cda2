import type { RuleOptions, Span, Trace, Traceable } from '../../../edition.js';
import { compare, type ReadRow } from '../compare.js';
import { compareDates } from '../figures/dates.js';
import type { Figure } from '../figures/figures.js';
import { findMismatch } from '../figures/same-figure.js';
import { findWhole } from '../prose/phrase.js';
import { findPolarity } from '../prose/polarity.js';
import { readQuestion } from '../question/question.js';
import { classifyAliases, type Expected, listAliases } from '../reference.js';
import { fold } from '../text/fold.js';
import { plainText, unwrap } from '../text/markup.js';
import type { Stretch } from '../text/patterns.js';
import { Reading } from '../text/reading.js';
import { stripReasoning } from '../text/reasoning.js';
import type { Lexicon } from '../text/words.js';
import { calculatedFrom } from './calculation.js';
import { Passage } from './passage.js';

// Each quote and each operand costs a pass over the record.
const MOST_QUOTES = 50;
const MOST_OPERANDS = 100;

const toSpan = (passage: number, { start, end }: Stretch): Span => ({ passage, start, end });

function placesOfAlias(
  passage: Passage,
  alias: Expected,
  { asked }: ReadRow,
  figure: Figure | undefined,
): Stretch[] {
  if (alias.kind === 'figure') {
    // A study's tolerance can make an answer right, but does not put it in the record.
    return figure && findMismatch(figure, alias.figure, { asked })
      ? []
      : passage.placesOf(alias.figure, asked);
  }
  if (alias.kind === 'date')
    return passage.datesAndYears.filter((date) => compareDates(date, alias.date) === 'same');
  // A "no" or the letter of an option is in almost any record, and shows nothing.
  return alias.kind === 'text' ? findWhole(passage, alias.reading) : [];
}

/** Where each quote stands. Undefined if any of them is not in the record. */
function placeQuotes(quotes: readonly string[], passages: Passage[], lexicon: Lexicon): Span[] | undefined {
  const spans: Span[] = [];
  for (const quote of quotes) {
    const reading = new Reading(quote, lexicon);
    const index = passages.findIndex((passage) => passage.placesOfQuote(reading));
    const places = passages[index]?.placesOfQuote(reading);
    if (!places) return undefined;
    for (const place of places) spans.push(toSpan(index, place));
  }
  return spans;
}

/** The digits decide: a quote may leave out a currency sign or a unit, but no part of a number or a word. */
function holds(quote: Span, place: Span, passages: Passage[]): boolean {
  if (quote.passage !== place.passage || quote.end <= place.start || quote.start >= place.end) return false;
  const folded = passages[place.passage]?.folded ?? '';
  const cutOff =
    folded.slice(place.start, Math.max(place.start, quote.start)) +
    folded.slice(Math.min(quote.end, place.end), place.end);
  return /\d/.test(folded.slice(place.start, place.end)) ? !/\d/.test(cutOff) : cutOff === '';
}

function saysPolarity(quote: Span, passages: Passage[], { expected, asked }: ReadRow): boolean {
  const said = new Reading(passages[quote.passage]?.text.slice(quote.start, quote.end) ?? '', asked.lexicon);
  const yes = said.words.length > 2 ? findPolarity(said.clauses, said, asked)?.yes : undefined;
  return expected.some((alias) => alias.kind === 'polar' && alias.yes === yes);
}

function byCalculation(
  row: Traceable,
  figure: Figure,
  passages: Passage[],
  { asked }: ReadRow,
): Span[] | undefined {
  const known = new Map<string, Span[] | undefined>();
  const inRecord = (operand: Figure): Span[] | undefined => {
    const key = `${operand.value} ${operand.scale} ${operand.rate}`;
    if (known.size >= MOST_OPERANDS) return known.get(key);
    for (let index = 0; !known.has(key); index += 1) {
      const place = passages[index]?.placeOfOperand(operand, asked);
      if (place || index >= passages.length) known.set(key, place && [toSpan(index, place)]);
    }
    return known.get(key);
  };
  // Markdown would read the stars of "2*3*4" as emphasis.
  const stated = row.calculation?.replaceAll('**', '^').replaceAll('*', '×') ?? '';
  const working = [stated, stripReasoning(row.answer).replaceAll('"', ';')].map((text) =>
    fold(plainText(text)),
  );
  return calculatedFrom(working.join('\n;'), figure, asked, inRecord);
}

export function traceToRecord(
  row: Traceable,
  record: readonly string[],
  options: RuleOptions,
  lexicon: Lexicon,
): Trace | null {
  const asked = readQuestion(row.question ?? '', lexicon);
  const answer = new Reading(unwrap(stripReasoning(row.answer).trim()), lexicon, asked.folded);
  const expected = classifyAliases(listAliases(row.reference), asked);
  const subject: ReadRow = { answer, asked, expected, tolerance: options.tolerance };
  const finding = compare(subject);
  const figure = finding.correct ? finding.figure : undefined;
  const passages = record.map((text) => new Passage(text, lexicon));

  const placesIn = (passage: Passage, index: number): Span[] => {
    const own = figure
      ? passage.placesOf(figure, asked)
      : answer.words.length > 1
        ? findWhole(passage, answer)
        : [];
    const aliased = expected.flatMap((alias) => placesOfAlias(passage, alias, subject, figure));
    return [...aliased, ...own].map((place) => toSpan(index, place));
  };
  const places = passages.flatMap(placesIn);

  const quotes = row.quotes?.filter((quote) => quote.trim() !== '') ?? [];
  const quoted = quotes.length <= MOST_QUOTES ? placeQuotes(quotes, passages, lexicon) : undefined;
  const telling = (quote: Span): boolean =>
    places.some((place) => holds(quote, place, passages)) || saysPolarity(quote, passages, subject);
  if (quoted?.some(telling)) return { by: 'quote', spans: quoted };
  if (places[0]) return { by: 'record', spans: [places[0]] };
  const spans = figure && byCalculation(row, figure, passages, subject);
  return spans ? { by: 'calculation', spans } : null;
}
