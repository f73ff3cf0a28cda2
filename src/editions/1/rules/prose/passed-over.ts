import type { QuestionReading } from '../question/question.js';
import { anyOf, matchAt, wordPattern } from '../text/patterns.js';
import type { Clause, Reading } from '../text/reading.js';
import { TURNS } from './cues.js';
import type { Hit } from './phrase.js';

const PASSED_OVER = new RegExp(
  `\\b(${anyOf(
    `followed_by ahead_of succeed(?:ed|ing|s) replac(?:ed|ing|es) took_over_from
     (?:moved|relocated|switched)_from beat(?:s|ing)? defeat(?:s|ed|ing) compared_(?:to|with)
     (?:km|kilomet(?:er|re)s|miles)_(?:from|(?:north|south|east|west)_of) (?<=,_)near
     which_(?:is|lies)_(?:north|south|east|west)_of confused_with`,
  )})(?: the)? $`,
);
const ASKS_FOR_LOSER = /\b(?:beat|defeat|los[et]|against|opponent|play|face|runner|second)/;
const ASKS_FOR_FORMER = /\b(?:replace|succeed|before|ahead|predecess|previous|first|original|used to|from)/;
const RELATIVE =
  /(?<='s) (?:brother|sister|son|daughter|father|mother|wife|husband|successor|predecessor|rival|assistant)\b/y;
const LOST = / (?:lost to|(?:was|were) (?:beaten|defeated|replaced|succeeded) by|came second)\b/y;
/** A view that is named only to be set aside by what follows. */
const SET_ASIDE = wordPattern(
  `(?:many|some|people|you_might|one_might)_(?:[a-z]{3,8}_)?(?:think|assume|believe|say|guess|expect)s?
   used_to formerly previously (?:commonly|often|widely|mistakenly)_(?:thought|believed|assumed|mistaken)
   at_first (?:first|initially)_thought`,
);
const FORMER = /\b(?:former|previous) [a-z ]{2,30} was $/;
const TWO_ROLES =
  / (?:is|was) ([^,.]{2,40}),? and (?!he |she |it |they )[a-z. ]{2,30}? (?:is|was) ([^,.]{2,40})/y;
const UNTIL = / until \d{4}\b/y;
const LESSER = wordPattern(
  'smaller less fewer lower shorter younger slower lighter worse cheaper later weaker smallest lowest least',
);
export const TERSE_WORDS = 12;

/** "A is larger than B" picks A as the larger, and B as the smaller. */
function losesComparison(hit: Hit, before: string, answer: Reading, asked: QuestionReading): boolean {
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
function picksOption(hit: Hit, answer: Reading, asked: QuestionReading): boolean {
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
function isConceded(hit: Hit, before: string, answer: Reading, asked: QuestionReading): boolean {
  const index = answer.clauseIndex(hit.start);
  const [clause, next] = [answer.clauseAt(hit.start), answer.clauses[index + 1]];
  if (SET_ASIDE.test(before) && next && TURNS.test(next.folded)) return true;
  if (matchAt(UNTIL, answer.folded, hit.end) && /^(?:what|which|who|where) is\b/.test(asked.folded))
    return true;
  if (
    FORMER.test(before) &&
    next &&
    !ASKS_FOR_FORMER.test(asked.folded) &&
    /\b(?:now|current)/.test(next.folded)
  )
    return true;
  if (!/^(?:while|although|though)\b[^,]*$/.test(before)) return false;
  if (SET_ASIDE.test(before)) return true;
  const [own = '', main] = clause.folded.slice(0, 400).split(/, (.*)/);
  return main !== undefined && asked.fit(asked.readKeys(main)) > asked.fit(asked.readKeys(own)) + 0.3;
}

/** In a short answer, another name opens a clause that says just what was asked, and the hit's clause does not. */
function isOutbid(hit: Hit, answer: Reading, asked: QuestionReading): boolean {
  if (
    answer.words.length > TERSE_WORDS * 2 ||
    !/^(?:who|which|what)\b/.test(asked.folded.slice(asked.core.start))
  )
    return false;
  const own = answer.clauseAt(hit.start);
  const fitOf = (clause: Clause): number => asked.fit(asked.readKeys(clause.folded));
  const opens = /^(?:(?:while|whereas|but|(?:al)?though) )?$/.test(answer.folded.slice(own.start, hit.start));
  return (
    opens &&
    own.end - hit.end > 4 &&
    answer.clauses.some((clause) => {
      const words = answer.wordsIn(clause);
      const verb = words.findLastIndex((word) => !word.capital);
      const name = (/^(?:is|was)$/.test(words[verb]?.plain ?? '') && words[verb + 1]) || words[0];
      const named = name?.capital && !name.slight && !asked.keys.has(name.key);
      return named && !clause.folded.endsWith(':') && fitOf(clause) >= Math.max(0.6, fitOf(own) + 0.3);
    })
  );
}

/** "A is the chair and B is the treasurer" gives B as the treasurer. */
function hasOtherRole(hit: Hit, answer: Reading, asked: QuestionReading): boolean {
  const [, own = '', other] = matchAt(TWO_ROLES, answer.folded, hit.end) ?? [];
  return (
    other !== undefined &&
    asked.fit(asked.readKeys(other)) >= Math.max(0.5, asked.fit(asked.readKeys(own)) + 0.3)
  );
}

/** Whether the answer names the hit only on its way to something else. `before` is its clause so far. */
export function isPassedOver(hit: Hit, before: string, answer: Reading, asked: QuestionReading): boolean {
  const verb = PASSED_OVER.exec(before)?.[1] ?? matchAt(LOST, answer.folded, hit.end)?.[0];
  const asksForIt =
    verb !== undefined &&
    (/beat|defeat|lost|second/.test(verb) ? ASKS_FOR_LOSER : ASKS_FOR_FORMER).test(asked.folded);
  return (
    (verb !== undefined && !asksForIt) ||
    (asked.wantsPerson && matchAt(RELATIVE, answer.folded, hit.end) !== null) ||
    isOutbid(hit, answer, asked) ||
    hasOtherRole(hit, answer, asked) ||
    losesComparison(hit, before, answer, asked) ||
    isConceded(hit, before, answer, asked) ||
    !picksOption(hit, answer, asked)
  );
}
