import { findRival, weighFigures } from './figures/committed-figure.js';
import { type CalendarDate, compareDates } from './figures/dates.js';
import { type Figure, isBare, looksLikeYear } from './figures/figures.js';
import { best, weigh } from './figures/mentions.js';
import { findMismatch, restates } from './figures/same-figure.js';
import { scalesNoted } from './figures/units.js';
import { committedHit } from './prose/committed-text.js';
import { APPROXIMATES, OR, UNDECIDED } from './prose/cues.js';
import { findPhrase } from './prose/near-phrase.js';
import { pickedOption } from './prose/option.js';
import { findPolarity } from './prose/polarity.js';
import type { QuestionReading } from './question/question.js';
import type { Expected } from './reference.js';
import { type Stretch, textBefore } from './text/patterns.js';
import type { Reading } from './text/reading.js';

/** How an answer stands to one alias. */
export interface Compared {
  correct: boolean;
  reason: string;
  /** What the answer commits to, where that could be told. */
  at?: Stretch | undefined;
  figure?: Figure;
}

export interface ReadRow {
  answer: Reading;
  asked: QuestionReading;
  expected: Expected[];
  tolerance: number | undefined;
}

const NOTHING =
  /^(?:none|nil|nothing|zero)\b|\b(?:no|not? (?:[a-z]{2,10} )?any)\b|n't (?:[a-z]{2,10} )?any\b/;

const NOT_ANY = /^(?:none|nil)\b|^[^.]{0,60}(?:\bnot|n't) [a-z]{2,10} any\b/;
const ONCE = /\b(?:once|einmal|una vez|une fois)(?:$|[.,;!]| in\b)/;

/** "Revenue (in millions): 2,450" states its scale first. It counts where the reference has one to compare. */
function withNotedScale(figure: Figure, wanted: Figure, answer: Reading, asked: QuestionReading): Figure {
  if (
    figure.scale ||
    figure.rate ||
    figure.physicalUnit ||
    figure.start < 4 ||
    !(wanted.scale ?? asked.scale)
  )
    return figure;
  // Further back, a note may be about the working, so the question's unit comes first.
  const scale = scalesNoted(textBefore(answer.folded, figure.start, asked.scale ? 20 : 200)).at(-1);
  return scale && figure.value < 1e6 ? { ...figure, scale } : figure;
}

function compareFigure({ answer, asked, tolerance }: ReadRow, wanted: Figure): Compared {
  const mentions = weighFigures(answer, asked, wanted);
  const chosen = best(mentions);
  if (wanted.value === 0 && (chosen ? NOT_ANY : NOTHING).test(answer.folded))
    return { correct: true, reason: 'says none, which is zero' };
  if (!chosen) {
    if (wanted.value === 1 && ONCE.test(answer.folded))
      return { correct: true, reason: 'says once, which is one' };
    return {
      correct: false,
      reason: mentions.length > 0 ? 'only denies a figure' : 'gives no figure',
      at: mentions[0]?.item,
    };
  }
  const figure = withNotedScale(chosen.item, wanted, answer, asked);
  const found = (correct: boolean, reason: string): Compared => ({ correct, reason, at: figure, figure });
  if (findRival(chosen, mentions, answer, asked)) return found(false, 'several candidates');
  const differs = (given: Figure): string | undefined =>
    findMismatch(given, wanted, {
      asked,
      tolerance,
      rough: APPROXIMATES.test(textBefore(answer.folded, given.start, 16)),
    });
  const why = differs(figure);
  if (why === undefined) return found(true, 'the same figure');
  // "$4.4 billion ($4,362 million)" says one thing twice, and either way of saying it may match.
  const index = mentions.indexOf(chosen);
  const twin = [mentions[index + 1], mentions[index - 1]].find(
    (other) =>
      other?.clause === chosen.clause &&
      !other.denied &&
      !other.aside &&
      restates(figure, other.item, asked) &&
      !differs(other.item),
  );
  return twin ? { ...found(true, 'the same figure'), at: twin.item, figure: twin.item } : found(false, why);
}

/** Prose often gives several true dates, so the reference loses only to one that fits the question clearly better. */
const CLEARLY_BETTER = 0.6;

function compareDate({ answer, asked }: ReadRow, wanted: CalendarDate): Compared {
  const all = answer.datesAndYears;
  const fresh = all.filter((date) => date.month !== undefined || !asked.years.includes(date.year ?? 0));
  const mentions = weigh(fresh.length > 0 ? fresh : all, answer, asked);
  const top = best(mentions);
  if (!top) return { correct: false, reason: mentions.length > 0 ? 'only denies a date' : 'gives no date' };
  const agrees = (date: CalendarDate): boolean => {
    const relation = compareDates(date, wanted);
    // The question may have given the year that the answer leaves out.
    return (
      relation === 'same' ||
      (relation === 'vaguer' &&
        date.year === undefined &&
        date.day === wanted.day &&
        asked.years.includes(wanted.year ?? 0))
    );
  };
  const match = best(mentions.filter((mention) => agrees(mention.item)));
  if (!match || match.score < top.score - CLEARLY_BETTER)
    return { correct: false, reason: 'another date', at: top.item };
  const index = mentions.indexOf(match);
  const eitherDay = /(?:^|\D)\d\d?(?:st|nd|rd|th)? or $/.test(
    textBefore(answer.folded, match.item.start, 10),
  );
  const rival =
    eitherDay ||
    [mentions[index - 1], mentions[index + 1]].some((other) => {
      if (!other || other.denied || agrees(other.item)) return false;
      const between = answer.folded.slice(
        Math.min(other.item.end, match.item.end),
        Math.max(other.item.start, match.item.start),
      );
      return (
        OR.test(between) ||
        (between === ' and ' && /\bsome(?:time|where) between\b/.test(answer.folded)) ||
        UNDECIDED.test(answer.folded)
      );
    });
  return { correct: !rival, reason: rival ? 'several candidates' : 'the same date', at: match.item };
}

function comparePolarity({ answer, asked }: ReadRow, yes: boolean): Compared {
  const found = findPolarity(answer.clauses, answer, asked);
  if (!found) return { correct: false, reason: 'says neither yes nor no' };
  return { correct: found.yes === yes, reason: found.yes ? 'says yes' : 'says no', at: found.clause };
}

function compareOption({ answer }: ReadRow, letter: string): Compared {
  const at = pickedOption(answer);
  if (typeof at !== 'object')
    return { correct: false, reason: at ? 'several candidates' : 'picks no option' };
  const correct = answer.folded[at.start] === letter;
  return { correct, reason: correct ? 'picks that option' : 'picks another option', at };
}

/** A reference that is a few figures with their labels, such as "3x MOIC, 25% IRR", needs them all, in order. */
function compareFigures({ answer, asked, tolerance }: ReadRow, reference: Reading): Compared | undefined {
  const wanted = reference.figures.filter((figure) => !looksLikeYear(figure));
  const fresh = reference.words.filter((word) => !word.slight && !asked.keys.has(word.key));
  if (wanted.length < 2 || wanted.length > 8 || fresh.length > wanted.length * 3 || wanted.every(isBare))
    return undefined;
  let found = 0;
  let at: Stretch | undefined;
  for (const { item, denied } of weighFigures(answer, asked)) {
    const next = wanted[found];
    if (!next || denied || findMismatch(item, next, { asked, tolerance })) continue;
    [found, at] = [found + 1, item];
  }
  return found === wanted.length ? { correct: true, reason: 'the same figures', at } : undefined;
}

const TEXT_REASONS = {
  whole: 'gives the reference',
  name: 'the same name',
  most: "gives the reference's main words",
};

/** The finding for the first alias that the answer gives, or else the most telling failure. */
export function compare(row: ReadRow): Compared {
  const { answer, asked, expected } = row;
  const hits = expected.map((alias) =>
    alias.kind === 'text' ? findPhrase(answer, alias.reading, asked) : [],
  );
  let failure: Compared | undefined;
  for (const [index, alias] of expected.entries()) {
    let finding: Compared;
    if (alias.kind === 'figure') finding = compareFigure(row, alias.figure);
    else if (alias.kind === 'date') finding = compareDate(row, alias.date);
    else if (alias.kind === 'polar') finding = comparePolarity(row, alias.yes);
    else if (alias.kind === 'option') finding = compareOption(row, alias.letter);
    else {
      const own = hits[index] ?? [];
      const hit = committedHit(own, own.length > 0 ? hits.flat() : [], answer, asked);
      finding =
        typeof hit === 'string'
          ? ((own.length === 0 ? compareFigures(row, alias.reading) : undefined) ?? {
              correct: false,
              reason: hit,
              at: own[0],
            })
          : { correct: true, reason: TEXT_REASONS[hit.how], at: hit };
    }
    if (finding.correct) return finding;
    if (!failure || (!failure.at && finding.at)) failure = finding;
  }
  return failure ?? { correct: false, reason: 'the reference is empty' };
}
