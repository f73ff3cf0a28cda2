import type { ReadRow } from '../compare.js';
import { GENERAL, GUESSES, ROUGHLY, TURNS } from '../prose/cues.js';
import type { QuestionReading } from '../question/question.js';
import { NO_CLAIM } from '../refusals/assertion.js';
import { SOURCE } from '../refusals/english.js';
import { OF_A_PART, type Refusal } from '../refusals/refusal.js';
import { type Stretch, wordPattern } from '../text/patterns.js';
import type { Reading } from '../text/reading.js';
import { keySet } from '../text/words.js';
import { weighFigures } from './committed-figure.js';
import { isBare } from './figures.js';
import { type Mention, weigh } from './mentions.js';

const OWN_GUESS = new RegExp(
  '\\b(?:i (?:think|believe|guess|estimate)' +
    "|i(?:'d| would) (?:say|guess|estimate)|my (?:best )?(?:guess|estimate)) " +
    "(?:that )?(?:it is |it's |it was |is )?(?:[a-z]{1,13} ){0,3}$",
);
/** A model that only says it cannot look things up has no record to quote, so its next figure is its answer. */
const OFFLINE = wordPattern('real-time browse internet latest current_events');
/** Another period's figure, put forward as the answer. */
const BORROWS = wordPattern("proxy extrapolat(?:e|ed|ing) i(?:'ll|_will)?_assume");
const ILLUSTRATES = new RegExp(
  '\\b(?:hypothetical|illustrat|placeholder|example calculation' +
    "|(?:for (?:example|instance)|as an example)\\b[,:]?\\s{1,3}(?:if|let's|suppos|assum))",
);
const SUPPOSES = /\b(?:let's (?:assume|say|suppose)|suppose|assuming|if we assume)\b/;
const ASKS_FOR_ACTUAL = /\b(?:provide|use|replace|find|get|have) (?:[a-z]{2,8} ){0,3}actual\b/;
/** An example, or the date at which a model's knowledge ends. */
const INCIDENTAL = /\b(?:for example|e\.g\.)|\b(?:update|training|cut-?off|knowledge|as of)[a-z ]{0,16}$/;
const WHOLE = /\b(?:total|group|overall|combined|consolidated|aggregate|company-wide)\b/;
/** The words with which a substitute is offered, which do not say what it is. */
const HOLLOW = keySet('see find found closest nearest rough thing available relevant reported');
/** Ends just before a figure that has no label but its source, or a colon and a hedge. */
const HANDS_OVER = new RegExp(
  `(?:^but (?:[a-z]{2,12} ){1,3}${SOURCE} (?:shows|gives|lists|says)|: ${ROUGHLY}) $`,
);
const STATED = / (?:it|there) (?:was|were|is) $/;

/** The part of a refusing clause that may still hold an answer, as in "Though X is not stated, it is about 5". */
function isOpen(item: Stretch, refusal: Refusal | undefined, answer: Reading): boolean {
  if (!refusal || refusal.kind === 'deferral' || refusal.kind === 'substitute') return true;
  const from = Math.min(item.end, refusal.at);
  const between = answer.folded.slice(from, Math.min(from + 400, Math.max(item.start, refusal.at)));
  return /[,(:]| and | - /.test(between) && !/\b(?:whether|if)\b/.test(between);
}

/** Where a worked example with made-up numbers starts. It shows a method and estimates nothing. */
function exampleStart(folded: string): number {
  const at = folded.search(ILLUSTRATES);
  const supposed = at < 0 && ASKS_FOR_ACTUAL.test(folded) ? folded.search(SUPPOSES) : at;
  return supposed < 0 ? Infinity : supposed;
}

function figuresAndDates({ answer, asked, expected: [first] }: ReadRow): Mention<Stretch>[] {
  const figures = weighFigures(answer, asked, first?.kind === 'figure' ? first.figure : undefined).filter(
    ({ item }) => item.form !== 'words' || !isBare(item) || asked.wantsQuantity,
  );
  if (first ? first.kind !== 'date' : !asked.asksWhen) return figures;
  const dates = answer.datesAndYears.filter(
    ({ day, year = 0 }) => day !== undefined || !asked.years.includes(year),
  );
  return [...figures, ...weigh(dates, answer, asked)];
}

const saysNothingElse = ({ label }: Mention<Stretch>, asked: QuestionReading): boolean =>
  label.every((key) => asked.keys.has(key));

/** After a refusal, a figure is an answer unless its words say that it is something else. */
function answersAfter(
  mention: Mention<Stretch>,
  lead: string,
  asked: QuestionReading,
  offline: boolean,
): boolean {
  const { fit, score, offered } = mention;
  const clause = mention.clause.folded.slice(0, 600).replace('i can tell you', '');
  if (offline && fit >= 0.3 && TURNS.test(clause) && !NO_CLAIM.test(clause)) return true;
  if (GUESSES.test(lead)) return score > -3;
  if (HANDS_OVER.test(lead) && mention.clause.end - mention.item.end <= 1) return true;
  return score > -1 && (offered || saysNothingElse(mention, asked) || (fit >= 0.7 && !GENERAL.test(lead)));
}

/** A refusal has the last word, unless what came before was the very thing asked for. */
function answersBefore(mention: Mention<Stretch>, lead: string, asked: QuestionReading): boolean {
  const { fit, score, offered } = mention;
  const opens = mention.clause.start === 0;
  if (offered && (opens || GUESSES.test(lead))) return score > 0.5;
  return fit >= 0.85 || (fit >= 0.6 && (offered || (opens && saysNothingElse(mention, asked))));
}

/** Whether a figure or a date answers the question, in spite of the refusals around it. */
export function givesEstimate(row: ReadRow, refusals: Refusal[]): boolean {
  const { answer, asked } = row;
  const byClause = new Map(refusals.map((refusal) => [refusal.clause, refusal]));
  const last = refusals.findLast((refusal) => refusal.kind === 'refusal');
  const offline = last !== undefined && OFFLINE.test(last.clause.folded);
  const onlyAsides = refusals.every((refusal) => refusal.kind === 'aside');
  // "Revenue was 9, but marketing spend is not stated" may name what was asked for in other words.
  const turnsAway =
    onlyAsides && refusals.some(({ clause }) => TURNS.test(clause.folded) && !OF_A_PART.test(clause.folded));
  const mentions = figuresAndDates(row);
  const example = mentions.length > 0 ? exampleStart(answer.folded) : Infinity;
  return mentions.some((mention) => {
    const { item, clause } = mention;
    if (mention.denied || item.start > example || !isOpen(item, byClause.get(clause), answer)) return false;
    const lead = answer.folded.slice(Math.max(clause.start, item.start - 60), item.start);
    if (OWN_GUESS.test(lead) || (!mention.operand && BORROWS.test(lead))) return true;
    if (mention.aside || (INCIDENTAL.test(lead) && !STATED.test(lead))) return false;
    if (!last && byClause.get(clause)?.kind === 'substitute')
      return mention.label.every((key) => asked.keys.has(key) || HOLLOW.has(key)) && !WHOLE.test(lead);
    // "The total was 80, but no split is given" does not give the part.
    if (!last && turnsAway && mention.fit < 0.85 && WHOLE.test(lead) && !WHOLE.test(asked.folded))
      return false;
    if (!last && turnsAway) return mention.fit > 0.2 || mention.offered || saysNothingElse(mention, asked);
    if (!last) return onlyAsides || mention.score > -1;
    return item.start > last.at
      ? answersAfter(mention, lead, asked, offline)
      : answersBefore(mention, lead, asked);
  });
}
