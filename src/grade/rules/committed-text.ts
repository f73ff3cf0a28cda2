import { CONCLUDES, CORRECTS, DECLARES, DENIED, DENIED_AFTER, OR, UNDECIDED } from './cues.js';
import { matchAt, textBefore } from './patterns.js';
import type { Hit } from './phrase.js';
import type { Asked } from './question.js';
import { type Clause, firstFrom, type Reading } from './reading.js';
import { contentKeys } from './words.js';

const PASSED_OVER =
  /\b(?:followed by|ahead of|succeed(?:ed|ing|s)|replac(?:ed|ing|es)|took over from|(?:moved|relocated|switched) from|than|beat|beating|compared (?:to|with))(?: the)? $/;
const TERSE_WORDS = 12;

/** Whether the hit is one of two things joined by "or". A longer answer uses "or" for a second name too. */
function hasAlternative(hit: Hit, answer: Reading, others: Hit[]): boolean {
  const { words, folded } = answer;
  const clause = answer.clauseAt(hit.start);
  const lead = folded.slice(Math.max(clause.start, hit.start - 80), hit.start);
  const first = firstFrom(words, hit.start);
  const after = firstFrom(words, hit.end);
  const isAlias = (at: number): boolean => others.some((other) => other.start <= at && at < other.end);
  const later = words
    .slice(after + 1, after + 5)
    .findLast((word) => OR.test(folded.slice(hit.end, word.start)));
  const earlier = words
    .slice(Math.max(0, first - 5), first)
    .find((word) => OR.test(folded.slice(word.end, hit.start)));
  const listed = /^, [^,.]{1,30},? or /.test(folded.slice(hit.end, hit.end + 40));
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

/** The clause in which an answer gives its last word, if it has one. */
function lastWord(answer: Reading, asked: Asked): Clause | undefined {
  const { clauses } = answer;
  const declared = clauses.findLast((clause) => DECLARES.test(clause.folded) || CORRECTS.test(clause.folded));
  if (declared) return declared;
  const lastListed = clauses.findLastIndex((clause) => clause.listed);
  const choice = /^(?:which|who)\b/.test(asked.folded.slice(asked.core.start));
  const closing = clauses
    .slice(lastListed + 1)
    .findLast(
      (clause) =>
        (lastListed >= 0 || CONCLUDES.test(clause.folded)) && asked.fit(contentKeys(clause.folded)) >= 0.6,
    );
  return choice && closing && closing !== clauses[0] ? closing : undefined;
}

/** Where the question itself names the reference as one option, the answer has to pick it. */
function picksOption(hit: Hit, answer: Reading, asked: Asked): boolean {
  const own = new Set(answer.wordsIn(hit).map((word) => word.key));
  const at = asked.words.findIndex((word) => word.plain === 'or');
  const sides = [asked.words[at - 1], asked.words.slice(at + 1).find((word) => !word.slight)];
  if (at < 0 || ![...own].every((key) => asked.keys.has(key))) return true;
  const rivals = new Set(sides.flatMap((word) => (word && !own.has(word.key) ? [word.key] : [])));
  const clause = answer.clauseAt(hit.start);
  const earlier = answer.wordsIn({ start: Math.max(clause.start, hit.start - 200), end: hit.start });
  const [rival] = earlier.filter((word) => rivals.has(word.key));
  return !rival || /^(?:of|between|unlike|compared)\b|\bnot\b/.test(clause.folded);
}

/** The hit that the answer commits to, or why none counts. `others` are the hits of every alias. */
export function committedHit(hits: Hit[], others: Hit[], answer: Reading, asked: Asked): Hit | string {
  const { folded } = answer;
  let why = 'does not give the reference';
  const closing = hits.length > 0 && answer.clauses.length > 1 ? lastWord(answer, asked) : undefined;
  for (const hit of hits) {
    const clause = answer.clauseAt(hit.start);
    const before = textBefore(folded, hit.start, Math.min(70, hit.start - clause.start));
    if (DENIED.test(before) || matchAt(DENIED_AFTER, folded, hit.end)) why = 'denies the reference';
    else if (hasAlternative(hit, answer, others) || (clause.listed && UNDECIDED.test(folded)))
      return 'several candidates';
    else if (
      PASSED_OVER.test(before) ||
      (closing && hit.start < closing.sentenceStart) ||
      !picksOption(hit, answer, asked)
    ) {
      why = 'names the reference, but commits to something else';
    } else if (!clause.folded.endsWith('?') || answer.clauses.length === 1) return hit;
  }
  return why;
}
