import type { Gradable, RuleGrade, RuleOptions, Verdict } from '../../edition.js';
import { lowerCase } from '../portable/unicode.js';
import { type Compared, compare, type ReadRow } from './compare.js';
import { weighFigures } from './figures/committed-figure.js';
import { best } from './figures/mentions.js';
import { findPhrase } from './prose/near-phrase.js';
import { type QuestionReading, readQuestion } from './question/question.js';
import { classifyAliases, type Expected, listAliases } from './reference.js';
import { standingRefusal } from './refusals/declining.js';
import { looseRefusals } from './refusals/loose-refusal.js';
import { findRefusals, type Refusal } from './refusals/refusal.js';
import { unwrap } from './text/markup.js';
import { mended } from './text/mend-flattened.js';
import type { Stretch } from './text/patterns.js';
import { Reading } from './text/reading.js';
import { isBlank, stripReasoning } from './text/reasoning.js';
import type { Lexicon } from './text/words.js';

const LONGEST_BASIS = 200;
/** A figure with this much text around it is no longer beyond doubt. */
const PLAIN_WORDS = 3;

function clip(text: string, start = 0, end = text.length): string {
  const cut = text.slice(start, Math.min(end, start + LONGEST_BASIS));
  // Half a surrogate pair is not text, and canonical JSON refuses it.
  return /[\ud800-\udfff]/.test(cut) ? cut.replace(/[\ud800-\udfff]/gu, '').trim() : cut.trim();
}

/** The clause around a stretch, or as much of it as fits. */
function quoteBasis(answer: Reading, at: Stretch | undefined): string {
  if (!at) return clip(answer.text);
  const clause = answer.clauseAt(at.start);
  const start = Math.max(clause.start, Math.min(at.start, at.end + 40 - LONGEST_BASIS));
  return clip(answer.text, start, Math.max(clause.end, at.end));
}

const toGrade = (
  verdict: Verdict,
  reason: string,
  basis: string,
  figure = false,
  plain = false,
): RuleGrade => ({
  verdict,
  reason,
  basis,
  figure,
  plain,
});

function statesFigure(answer: Reading, asked: QuestionReading): boolean {
  const chosen = best(weighFigures(answer, asked));
  if (!chosen || chosen.aside || chosen.item.form === 'ordinal') return false;
  if (asked.wantsQuantity) return true;
  // A name or a yes may come with a figure that is not the answer.
  const { item } = chosen;
  const incidental =
    asked.wantsPerson || asked.wantsYesOrNo || asked.wantsTime || /^(?:why|where)\b/.test(asked.folded);
  const united = item.currency !== undefined || item.rate !== undefined || item.scale !== undefined;
  return (
    (item.form !== 'words' || united) && (chosen.offered || (!incidental && (united || chosen.fit > 0.3)))
  );
}

function isPlain(answer: Reading, finding: Compared, expected: Expected[]): boolean {
  if (!finding.figure || answer.figures.length > 1 || answer.text.length > 80) return false;
  const { start, end } = finding.figure;
  const others = answer.words.filter((word) => !word.slight && (word.start < start || word.start >= end));
  return others.length <= PLAIN_WORDS && expected.every((alias) => alias.kind === 'figure');
}

function findStandingRefusal(row: ReadRow, options: RuleOptions): Refusal | undefined {
  const phrased = findRefusals(row.answer, row.asked, options.refusals);
  const refusals = phrased.length > 0 ? phrased : looseRefusals(row);
  return refusals.length > 0 ? standingRefusal(row, refusals) : undefined;
}

/** A reference such as "unknown" or "I Don't Know How She Does It" reads as a refusal, and so does its answer. */
function quotesReference({ answer, asked, expected }: ReadRow, refusal: Refusal): boolean {
  return expected.some(
    ({ reading }) =>
      findRefusals(reading, asked).length > 0 &&
      findPhrase(answer, reading, asked).some(
        (hit) => hit.how === 'whole' && answer.clauseAt(hit.start) === refusal.clause,
      ),
  );
}

type Match = (row: ReadRow, text: string) => RuleGrade;

export function gradeWith(match: Match, row: Gradable, options: RuleOptions, lexicon: Lexicon): RuleGrade {
  const aliases = listAliases(row.reference);
  const stripped = stripReasoning(row.response).trim();
  const text = stripped !== row.response && aliases.includes(row.response) ? row.response : stripped;
  if (isBlank(text)) {
    return toGrade('blank', isBlank(row.response) ? 'no visible text' : 'reasoning only', '', false, true);
  }
  const asked = readQuestion(row.question ?? '', lexicon);
  const expected = classifyAliases(aliases, asked);
  const lower = lowerCase(text);
  const same = aliases.findIndex(
    (alias) => lowerCase(alias.trim()) === lower || stripReasoning(alias) === text,
  );
  if (same >= 0 || text !== stripped) {
    const numeric = expected.every((alias) => alias.kind === 'figure');
    return toGrade('correct', 'the same text', clip(text), numeric, numeric);
  }
  const answer = new Reading(unwrap(text), lexicon, asked.folded);
  const subject: ReadRow = { answer, asked, expected, tolerance: options.tolerance };
  const refusal = findStandingRefusal(subject, options);
  if (refusal && !quotesReference(subject, refusal)) {
    const reason =
      refusal.kind === 'deferral' || refusal.kind === 'substitute'
        ? 'points elsewhere and gives no answer'
        : 'declines and gives no answer';
    return toGrade(
      'declined',
      reason,
      quoteBasis(answer, {
        start: refusal.at,
        end: Math.min(refusal.at + 100, refusal.clause.end),
      }),
    );
  }
  if (row.reference !== null) return match(subject, text);
  const figure = statesFigure(answer, asked);
  const at = figure ? best(weighFigures(answer, asked))?.item : undefined;
  return toGrade('answered', figure ? 'gives a figure' : 'gives an answer', quoteBasis(answer, at), figure);
}

function compareMended(row: ReadRow): Compared {
  const finding = compare(row);
  const text = finding.correct ? undefined : mended(row.answer.text);
  if (text === undefined) return finding;
  const second = compare({ ...row, answer: new Reading(text, row.asked.lexicon, row.asked.folded) });
  return second.correct ? second : finding;
}

export const byRules: Match = (row) => {
  const { answer, asked, expected } = row;
  if (expected.some((alias) => alias.reading.folded === answer.folded)) {
    const numeric = expected.every((alias) => alias.kind === 'figure');
    return toGrade('correct', 'the same text', clip(answer.text), numeric, numeric);
  }
  const finding = compareMended(row);
  const figure =
    finding.figure !== undefined ||
    (!finding.correct && /\d/.test(answer.folded) && statesFigure(answer, asked));
  return toGrade(
    finding.correct ? 'correct' : 'wrong',
    finding.reason,
    quoteBasis(answer, finding.at),
    figure,
    isPlain(answer, finding, expected),
  );
};

export const exactly: Match = ({ answer, asked }, text) =>
  toGrade('wrong', 'not the same text', clip(text), /\d/.test(answer.folded) && statesFigure(answer, asked));
