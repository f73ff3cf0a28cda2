import type { QuestionReading } from '../question/question.js';
import { textBefore } from '../text/patterns.js';
import { type Clause, firstFrom, type Reading } from '../text/reading.js';
import type { Word } from '../text/words.js';
import { CONCLUDES, CORRECTS, DECLARES, OR, UNDECIDED } from './cues.js';
import { isDenied, isDeniedItsRole } from './denial.js';
import { isPassedOver, TERSE_WORDS } from './passed-over.js';
import type { Hit } from './phrase.js';
import { ranksAnother } from './ranking.js';

const REPLACES = new RegExp(
  "^(?:but|however),? (?:it(?: is|'s| was) (?:actually|now|really|in fact)" +
    '|in fact|actually|the (?:correct|right|real|actual) )',
);
const SINGULAR =
  /^(?:(?:in |at )?(?:which|what) (?!are|were)[a-z]{1,20}[^s ] |who (?:is|was) |what (?:is|was) |where )/;

/** Whether the hit is one of two things joined by "or". A longer answer uses "or" for a second name too. */
function hasAlternative(hit: Hit, answer: Reading, others: Hit[]): boolean {
  const { words, folded } = answer;
  const clause = answer.clauseAt(hit.start);
  const lead = folded.slice(Math.max(clause.start, hit.start - 80), hit.start);
  const first = firstFrom(words, hit.start);
  const after = firstFrom(words, hit.end);
  const isAlias = (at: number): boolean => others.some((other) => other.start <= at && at < other.end);
  const parts = (from: number, to: number): boolean =>
    to - from < 60 &&
    (OR.test(folded.slice(from, to)) ||
      folded.slice(from, to) === ' / ' ||
      (words.length === 2 && folded.slice(from, to) === '/'));
  const later = words.slice(after, after + 5).findLast((word) => parts(hit.end, word.start));
  const earlier = words.slice(Math.max(0, first - 5), first).find((word) => parts(word.end, hit.start));
  const listed = /^(?:, [^,.]{1,30}){1,4},? or /.test(folded.slice(hit.end, hit.end + 140));
  const rival = later ?? earlier ?? (listed ? words[after] : undefined);
  if (!rival || isAlias(rival.start) || /\b(?:known as|called|referred to as|termed)\b/.test(lead))
    return false;
  const named = rival.capital && words[first]?.capital && folded[hit.end + 1] !== '(';
  return (
    words.length <= TERSE_WORDS / 2 ||
    /\b(?:either|maybe|perhaps|could be|might be)\b/.test(lead) ||
    Boolean(named && words.length <= TERSE_WORDS * 2)
  );
}

/** A bare list of names where one was asked for. Three parts may still be one address. */
function isScattershot(answer: Reading, asked: QuestionReading, hits: Hit[]): boolean {
  if (answer.words.length > TERSE_WORDS * 2 || !SINGULAR.test(asked.folded.slice(asked.core.start)))
    return false;
  if (!answer.words.every((word) => word.capital || word.plain === 'and')) return false;
  const parts = (text: string): number => text.split(/,? and |[,;] ?|(?<![:\s])\n/).length;
  const own = Math.max(...hits.map((hit) => parts(answer.folded.slice(hit.start, hit.end))), hits.length);
  const place =
    /\b(?:where|city|town|village|place|state|county|located)\b/.test(asked.folded) &&
    !/ and |\n/.test(answer.folded);
  return parts(answer.folded) - own >= (place ? 3 : 2);
}

/** The clause in which an answer gives its last word, if it has one. */
function lastWord(answer: Reading, asked: QuestionReading): Clause | undefined {
  const { clauses } = answer;
  const declared = clauses.findLast(
    ({ folded }) => DECLARES.test(folded) || CORRECTS.test(folded) || REPLACES.test(folded),
  );
  if (declared) return declared;
  const lastListed = clauses.findLastIndex((clause) => clause.listed);
  const choice = /^(?:which|who)\b/.test(asked.folded.slice(asked.core.start));
  const closing = clauses
    .slice(lastListed + 1)
    .findLast(
      (clause) =>
        (lastListed >= 0 || CONCLUDES.test(clause.folded)) &&
        asked.fit(asked.readKeys(clause.folded)) >= 0.55,
    );
  return choice && closing && closing !== clauses[0] ? closing : undefined;
}

/** Whether a closing clause leaves the hit out: it comes before, or after a short "The answer is X". */
function isOverruled(hit: Hit, closing: Clause, answer: Reading): boolean {
  if (hit.start < (REPLACES.test(closing.folded) ? closing.start : closing.sentenceStart)) return true;
  const words = hit.start >= closing.end && DECLARES.test(closing.folded) ? answer.wordsIn(closing) : [];
  const last = words.at(-1);
  return (
    words.length <= 7 &&
    last !== undefined &&
    last.capital &&
    !/^(?:answer|yes|no)$/.test(last.plain) &&
    !closing.folded.endsWith(':')
  );
}

/** The question has the same words, with the same word beside them. Where it offers a choice, `picksOption` decides. */
function isEcho(hit: Hit, answer: Reading, asked: QuestionReading): boolean {
  const own = answer.wordsIn(hit);
  if (
    asked.keys.has('or') ||
    asked.words.length > 40 ||
    own.length === 0 ||
    !own.every((word) => asked.keys.has(word.key))
  )
    return false;
  const first = firstFrom(answer.words, hit.start);
  const beside = (words: Word[], at: number): (string | undefined)[] =>
    [
      words.slice(Math.max(0, at - 3), at).findLast(isTelling),
      words.slice(at + own.length, at + own.length + 3).find(isTelling),
    ].map((word) => word?.key);
  const [before, after] = beside(answer.words, first);
  return asked.words.some((word, at) => {
    if (word.key !== own[0]?.key) return false;
    const [theirBefore, theirAfter] = beside(asked.words, at);
    return (before !== undefined && before === theirBefore) || (after !== undefined && after === theirAfter);
  });
}

const isTelling = (word: Word): boolean => !word.slight;

/** The hit that the answer commits to, or why none counts. `others` are the hits of every alias. */
export function committedHit(
  hits: Hit[],
  others: Hit[],
  answer: Reading,
  asked: QuestionReading,
): Hit | string {
  const { folded } = answer;
  let why = 'does not give the reference';
  if (hits.length === 0) return why;
  if (isScattershot(answer, asked, others)) return 'several candidates';
  const closing = answer.clauses.length > 1 ? lastWord(answer, asked) : undefined;
  const undecided = !closing && UNDECIDED.test(folded);
  const outranked = ranksAnother(others, answer, asked);
  for (const hit of hits) {
    const clause = answer.clauseAt(hit.start);
    const before = textBefore(folded, hit.start, Math.min(70, hit.start - clause.start));
    const reply = answer.clauses[answer.clauseIndex(hit.start) + 1];
    if (clause.folded.endsWith('?') && reply && !reply.folded.startsWith('yes')) continue;
    if (isEcho(hit, answer, asked)) why = 'only repeats the question';
    else if (isDenied(hit, before, folded, asked) || isDeniedItsRole(hit, folded, asked))
      why = 'denies the reference';
    else if (
      outranked ||
      (closing && isOverruled(hit, closing, answer)) ||
      isPassedOver(hit, before, answer, asked)
    ) {
      why = 'names the reference, but commits to something else';
    } else if (
      hasAlternative(hit, answer, others) ||
      (undecided && (clause.listed || answer.words.length <= TERSE_WORDS * 2))
    ) {
      return 'several candidates';
    } else return hit;
  }
  return why;
}
