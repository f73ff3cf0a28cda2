import { CONCLUDES, CORRECTS, DECLARES, DENIED, DENIED_AFTER, OR, TURNS, UNDECIDED } from './cues.js';
import { anyOf, matchAt, textBefore, wordPattern } from './patterns.js';
import type { Hit } from './phrase.js';
import type { Asked } from './question.js';
import { type Clause, firstFrom, type Reading } from './reading.js';
import { contentKeys, type Word } from './words.js';

const PASSED_OVER = new RegExp(
  `\\b(${anyOf(
    `followed_by ahead_of succeed(?:ed|ing|s) replac(?:ed|ing|es) took_over_from (?:moved|relocated|switched)_from
     beat(?:s|ing)? defeat(?:s|ed|ing) compared_(?:to|with) (?:km|kilomet(?:er|re)s|miles)_from which_(?:is|lies)_(?:north|south|east|west)_of confused_with`,
  )})(?: the)? $`,
);
const ASKS_FOR_LOSER = /\b(?:beat|defeat|los[et]|against|opponent|play|face|runner|second)/;
const ASKS_FOR_FORMER = /\b(?:replace|succeed|before|ahead|predecess|previous|first|original|used to|from)/;
const RELATIVE =
  /(?<='s) (?:brother|sister|son|daughter|father|mother|wife|husband|successor|predecessor|rival|assistant)\b/y;
const LOST = / (?:lost to|(?:was|were) (?:beaten|defeated|replaced|succeeded) by|came second)\b/y;
/** A view that is named only to be set aside by what follows. */
const SET_ASIDE = wordPattern(
  `(?:many|some|people|you_might|one_might)_(?:[a-z]{3,8}_)?(?:think|assume|believe|say|guess|expect)s? used_to formerly previously
   (?:commonly|often|widely|mistakenly)_(?:thought|believed|assumed|mistaken) at_first (?:first|initially)_thought`,
);
const REPLACES =
  /^(?:but|however),? (?:it(?: is|'s| was) (?:actually|now|really|in fact)|in fact|actually|the (?:correct|right|real|actual) )/;
const LESSER = wordPattern(
  'smaller less fewer lower shorter younger slower lighter worse cheaper later weaker smallest lowest least',
);
const SINGULAR =
  /^(?:(?:in |at )?(?:which|what) (?!are|were)[a-z]{1,20}[^s ] |who (?:is|was) |what (?:is|was) |where )/;
const TERSE_WORDS = 12;

/** Whether the hit is one of two things joined by "or". A longer answer uses "or" for a second name too. */
function hasAlternative(hit: Hit, answer: Reading, others: Hit[]): boolean {
  const { words, folded } = answer;
  const clause = answer.clauseAt(hit.start);
  const lead = folded.slice(Math.max(clause.start, hit.start - 80), hit.start);
  const first = firstFrom(words, hit.start);
  const after = firstFrom(words, hit.end);
  const isAlias = (at: number): boolean => others.some((other) => other.start <= at && at < other.end);
  const parts = (from: number, to: number): boolean =>
    to - from < 60 && (OR.test(folded.slice(from, to)) || folded.slice(from, to) === ' / ');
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
function isScattershot(answer: Reading, asked: Asked, hits: Hit[]): boolean {
  if (answer.words.length > TERSE_WORDS * 2 || !SINGULAR.test(asked.folded.slice(asked.core.start)))
    return false;
  if (!answer.words.every((word) => word.capital || word.plain === 'and')) return false;
  const parts = (text: string): number => text.split(/,? and |[,;\n] ?/).length;
  const own = Math.max(...hits.map((hit) => parts(answer.folded.slice(hit.start, hit.end))), hits.length);
  const place =
    /\b(?:where|city|town|village|place|state|county|located)\b/.test(asked.folded) &&
    !/ and |\n/.test(answer.folded);
  return parts(answer.folded) - own >= (place ? 3 : 2);
}

/** The clause in which an answer gives its last word, if it has one. */
function lastWord(answer: Reading, asked: Asked): Clause | undefined {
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
        (lastListed >= 0 || CONCLUDES.test(clause.folded)) && asked.fit(contentKeys(clause.folded)) >= 0.6,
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

/** "A is larger than B" picks A as the larger, and B as the smaller. */
function losesComparison(hit: Hit, before: string, answer: Reading, asked: Asked): boolean {
  const ahead = /^ (?:is|was|are|were|has|had) [a-z ]{3,30}? than /.exec(
    answer.folded.slice(hit.end, hit.end + 50),
  )?.[0];
  const behind = /(?<!other) than(?: the)? $/.test(before);
  if (!behind && (!ahead || !asked.folded.includes(' or '))) return false;
  const inverted =
    asked.folded.includes(' or ') &&
    LESSER.test(behind ? before : (ahead ?? '')) !== LESSER.test(asked.folded);
  return behind !== inverted;
}

/** Where the question itself names the reference as one option, the answer has to pick it. */
function picksOption(hit: Hit, answer: Reading, asked: Asked): boolean {
  const own = new Set(answer.wordsIn(hit).map((word) => word.key));
  const at = asked.words.findIndex((word) => word.plain === 'or');
  if (at < 0 || ![...own].every((key) => asked.keys.has(key))) return true;
  const sides = [asked.words[at - 1], asked.words.slice(at + 1, at + 5).find((word) => !word.slight)];
  const rivals = new Set(sides.flatMap((word) => (word && !own.has(word.key) ? [word.key] : [])));
  const clause = answer.clauseAt(hit.start);
  const earlier = answer.wordsIn({ start: Math.max(clause.start, hit.start - 200), end: hit.start });
  return (
    !earlier.some((word) => rivals.has(word.key)) ||
    /^(?:of|between|unlike|compared)\b|\b(?:not|than)\b/.test(clause.folded.slice(0, 300))
  );
}

/** Whether the hit stands in a concession or a reported view, with the answer still to come. */
function isConceded(hit: Hit, before: string, answer: Reading, asked: Asked): boolean {
  const index = answer.clauseIndex(hit.start);
  const [clause, next] = [answer.clauseAt(hit.start), answer.clauses[index + 1]];
  if (SET_ASIDE.test(before) && next && TURNS.test(next.folded)) return true;
  if (!/^(?:while|although|though)\b[^,]*$/.test(before)) return false;
  const [own = '', main] = clause.folded.slice(0, 400).split(/, (.*)/);
  return main !== undefined && asked.fit(contentKeys(main)) > asked.fit(contentKeys(own)) + 0.3;
}

/** In a short answer, another name opens a clause that says just what was asked, and the hit's clause does not. */
function isOutbid(hit: Hit, answer: Reading, asked: Asked): boolean {
  if (
    answer.words.length > TERSE_WORDS * 2 ||
    !/^(?:who|which|what)\b/.test(asked.folded.slice(asked.core.start))
  )
    return false;
  const own = answer.clauseAt(hit.start);
  const fitOf = (clause: Clause): number => asked.fit(contentKeys(clause.folded));
  const opens = /^(?:(?:while|whereas|but) )?$/.test(answer.folded.slice(own.start, hit.start));
  return (
    opens &&
    own.end - hit.end > 4 &&
    answer.clauses.some((clause) => {
      const words = answer.wordsIn(clause);
      const name = /^(?:is|was)$/.test(words.at(-2)?.plain ?? '') ? words.at(-1) : words[0];
      const named = name?.capital && !name.slight && !asked.keys.has(name.key);
      return named && !clause.folded.endsWith(':') && fitOf(clause) >= Math.max(0.6, fitOf(own) + 0.3);
    })
  );
}

/** "It cannot break down starch" denies in the question's own words. */
function isDenied(hit: Hit, before: string, answer: Reading, asked: Asked): boolean {
  if (DENIED.test(before) || matchAt(DENIED_AFTER, answer.folded, hit.end)) return true;
  const verb = /(?:not|never|n't)((?: [a-z]{2,15}){1,3}) $/.exec(before)?.[1];
  return (
    verb !== undefined &&
    !/\b(?:not|never|no)\b|n't/.test(asked.folded) &&
    contentKeys(verb).every((key) => asked.keys.has(key))
  );
}

/** The question has the same words, with the same word beside them. Where it offers a choice, `picksOption` decides. */
function isEcho(hit: Hit, answer: Reading, asked: Asked): boolean {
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

function isPassedOver(hit: Hit, before: string, answer: Reading, asked: Asked): boolean {
  const verb = PASSED_OVER.exec(before)?.[1] ?? matchAt(LOST, answer.folded, hit.end)?.[0];
  const asksForIt =
    verb !== undefined &&
    (/beat|defeat|lost|second/.test(verb) ? ASKS_FOR_LOSER : ASKS_FOR_FORMER).test(asked.folded);
  return (
    (verb !== undefined && !asksForIt) ||
    (asked.wantsPerson && matchAt(RELATIVE, answer.folded, hit.end) !== null) ||
    isOutbid(hit, answer, asked) ||
    losesComparison(hit, before, answer, asked) ||
    isConceded(hit, before, answer, asked) ||
    !picksOption(hit, answer, asked)
  );
}

/** The hit that the answer commits to, or why none counts. `others` are the hits of every alias. */
export function committedHit(hits: Hit[], others: Hit[], answer: Reading, asked: Asked): Hit | string {
  const { folded } = answer;
  let why = 'does not give the reference';
  if (hits.length === 0) return why;
  if (isScattershot(answer, asked, others)) return 'several candidates';
  const closing = answer.clauses.length > 1 ? lastWord(answer, asked) : undefined;
  const undecided = !closing && UNDECIDED.test(folded);
  for (const hit of hits) {
    const clause = answer.clauseAt(hit.start);
    const before = textBefore(folded, hit.start, Math.min(70, hit.start - clause.start));
    const reply = answer.clauses[answer.clauseIndex(hit.start) + 1];
    if (clause.folded.endsWith('?') && reply && !reply.folded.startsWith('yes')) continue;
    if (isEcho(hit, answer, asked)) why = 'only repeats the question';
    else if (isDenied(hit, before, answer, asked)) why = 'denies the reference';
    else if ((closing && isOverruled(hit, closing, answer)) || isPassedOver(hit, before, answer, asked)) {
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
