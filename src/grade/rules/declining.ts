import { weighFigures } from './committed-figure.js';
import type { Case } from './compare.js';
import { CONCLUDES, DECLARES, GENERAL, GUESSES, TURNS } from './cues.js';
import { isBare } from './figures.js';
import { weigh } from './mentions.js';
import { anyOf, type Stretch, wordPattern } from './patterns.js';
import { findWhole } from './phrase.js';
import { impliedPolarity, spokenPolarity } from './polarity.js';
import { type Asked, isOfOtherYears, yearsIn } from './question.js';
import type { Clause, Reading } from './reading.js';
import type { Refusal } from './refusal.js';
import { SOURCE } from './refusals-english.js';
import { contentKeys, keySet } from './words.js';

/** Advice, method and apology: words that go with a refusal and answer nothing. */
const NO_CLAIM = new RegExp(
  `\\b${anyOf(
    `you your please sorry apologi[sz]e if whether need(?:s|ed)? necessary requires?d? recommend(?:ed)? formula
     calculated_(?:as|by) defined_as to_(?:calculate|determine|find|answer|get|compute|assess|obtain)
     (?:be|is|are)_(?:[a-z]{3,10}ly_)?(?:found|available|reported|listed|obtained|disclosed)_(?:in|on|at|from|under|through)
     i_(?:searched|reviewed|looked|checked|read|can_(?:provide|offer|help|explain|give)) as_an_ai happy_to asks? depend(?:s|ing)?
     included_(?:in|within|under) refer check consult websites? my_(?:knowledge|training)_(?:[a-z]{2,8}_)?(?:ends?|cut|only|is|goes|does) subject_to_change bitte sie consulte veuillez vous aap`,
  )}\\b|\\?$`,
);
const LEAD_IN =
  /\b(?:if i had to|i can tell you|to answer your question|if you(?: are|'re)? (?:referring to|mean|asking about)[^,]{0,100},|generally (?=attributed|credited|believed|considered))/g;
const DESCRIBES_SOURCE = new RegExp(
  `\\b(?:${SOURCE}|it|they)(?: [^ ]{1,20}){0,3} ${anyOf(
    `only says states covers? focus(?:es)? discuss(?:es)? describes? mentions? contains? includes? provides? relates? pertains? concerns?
     deals? talks? refers? lists? (?:is|are)_(?:about|for|from|limited)`,
  )}\\b|\\b${anyOf('nur solo seulement uniquement sirf')}\\b`,
);
const COURTESY = wordPattern(
  `unfortunately sadly regrettably alas apologies afraid based hello hi hey hmm oh ah oops well honestly question thanks? okay ok
   sure understood interesting answer response summary conclusion note leid(?:er)? entschuldigung hallo siento lamento
   lamentablemente disculp[ae] perdon hola desolee? malheureusement bonjour pardon maaf mazrat afsos`,
);
const OWN_GUESS =
  /\b(?:i (?:think|believe|guess|estimate)|i(?:'d| would) (?:say|guess|estimate)|my (?:best )?(?:guess|estimate)) (?:that )?(?:it is |it's |it was |is )?(?:[a-z]{1,13} ){0,3}$/;
const IT_IS = wordPattern("it_(?:is|was) it's es_(?:ist|war) war_es fue c'est c'etait tha");
const ILLUSTRATES =
  /\b(?:hypothetical|illustrat|placeholder|example calculation|(?:for (?:example|instance)|as an example)\b[,:]?\s{1,3}(?:if|let's|suppos|assum))/;
const SUPPOSES = /\b(?:let's (?:assume|say|suppose)|suppose|assuming|if we assume)\b/;
const ASKS_FOR_ACTUAL = /\b(?:provide|use|replace|find|get|have) (?:[a-z]{2,8} ){0,3}actual\b/;
const NO_NAME = keySet(
  'ai sec edgar form 10 k q gaap january february march april june july august september october november december',
);

/** The part of a refusing clause that may still hold an answer, as in "Though X is not stated, it is about 5". */
function isOpen(item: Stretch, refusal: Refusal | undefined, answer: Reading): boolean {
  if (!refusal || refusal.kind === 'deferral') return true;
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

function givesFigure({ answer, asked, expected }: Case, refusals: Refusal[]): boolean {
  const [first] = expected;
  const byClause = new Map(refusals.map((refusal) => [refusal.clause, refusal]));
  const lastFirm = refusals.findLast((refusal) => refusal.kind === 'refusal');
  const figures = weighFigures(answer, asked, first?.kind === 'figure' ? first.figure : undefined).filter(
    ({ item }) => item.form !== 'words' || !isBare(item) || asked.wantsQuantity,
  );
  const dates = (first ? first.kind === 'date' : asked.asksWhen)
    ? weigh(
        answer.datesAndYears.filter(
          (date) => date.day !== undefined || !asked.years.includes(date.year ?? 0),
        ),
        answer,
        asked,
      )
    : [];
  const example = figures.length > 0 ? exampleStart(answer.folded) : Infinity;
  return [...figures, ...dates].some(({ item, clause, fit, offered, aside, denied, score, label }) => {
    if (denied || item.start > example || !isOpen(item, byClause.get(clause), answer)) return false;
    const lead = answer.folded.slice(Math.max(clause.start, item.start - 60), item.start);
    if (OWN_GUESS.test(lead)) return true;
    if (aside) return false;
    if (
      /\b(?:for example|e\.g\.)|\b(?:update|training|cut-?off|knowledge|as of)[a-z ]{0,16}$/.test(lead) &&
      !/ (?:it|there) (?:was|were|is) $/.test(lead)
    )
      return false;
    if (!lastFirm) return score > -1 || refusals.every((refusal) => refusal.kind === 'aside');
    const foreign = label.filter((key) => !asked.keys.has(key)).length;
    if (item.start > lastFirm.at)
      return GUESSES.test(lead)
        ? score > -3
        : score > -1 && (offered || foreign === 0 || (fit >= 0.7 && !GENERAL.test(lead)));
    // The refusal has the last word, unless what came before was the very thing asked for.
    if (offered && (clause.start === 0 || GUESSES.test(lead))) return score > 0.5;
    return fit >= 0.85 || (fit >= 0.6 && (offered || (foreign === 0 && clause.start === 0)));
  });
}

function namesSomething(clause: Clause, answer: Reading, asked: Asked): boolean {
  return answer
    .wordsIn(clause)
    .some(
      (word, index) =>
        index > 0 &&
        word.capital &&
        !word.slight &&
        !asked.keys.has(word.key) &&
        !NO_NAME.has(word.key) &&
        !/\d/.test(word.key),
    );
}

interface Place {
  /** The answer has a firm refusal. */
  firm: boolean;
  /** The clause comes after the last refusal. */
  follows: boolean;
  /** It opens with "but" or the like. */
  turned: boolean;
  /** The answer refuses, explains the topic at length, and ends in advice. */
  padded: boolean;
}

function isClaim(clause: Clause, { answer, asked }: Case, { firm, follows, turned, padded }: Place): boolean {
  const text = clause.folded.slice(0, 600).replace(LEAD_IN, '');
  if (asked.wantsYesOrNo && spokenPolarity(clause) !== undefined && (follows || !firm || text.length < 5))
    return true;
  if (NO_CLAIM.test(text) || (firm && !follows && isOfOtherYears(yearsIn(text), asked))) return false;
  const keys = contentKeys(text);
  if (!asked.wantsYesOrNo && keys.every((key) => asked.keys.has(key)) && !/\b(?:yes|no)\b/.test(text))
    return false;
  if (DECLARES.test(text) && !text.endsWith(':')) return true;
  if (clause.start === 0 && COURTESY.test(text) && keys.length <= 4) return false;
  const fit = asked.fit(keys);
  if (DESCRIBES_SOURCE.test(text))
    return follows
      ? turned && fit >= (/\b(?:mentions?|states?|says) that\b/.test(text) ? 0.4 : 0.6)
      : fit >= 0.85 && /\b(?:says|states) that\b/.test(text);
  if (GUESSES.test(text) && !(GENERAL.test(text) && keys.length > 8) && !(padded && fit < 0.5 && !turned))
    return true;
  const names = namesSomething(clause, answer, asked);
  if (GENERAL.test(text) && !(turned && fit >= (names ? 0.5 : 0.75) && (names || !padded)))
    return !firm && !follows;
  if (
    !firm ||
    (clause.start === 0 && keys.length <= 4 && !/:$|\b(?:is|are|was|were|has|had) .*\d/.test(text))
  )
    return true;
  if (padded && follows && !turned && !(names && fit >= 0.5) && !CONCLUDES.test(text)) return false;
  if (asked.wantsYesOrNo)
    return fit >= (follows ? 0.6 : 0.85) && impliedPolarity(clause, asked) !== undefined;
  if (follows && names && (turned || fit >= 0.3 || IT_IS.test(text))) return true;
  return fit >= (follows && turned ? 0.5 : clause.start === 0 && keys.length > 8 ? 0.6 : 0.75);
}

/** The clauses that do not refuse, and what follows the comma of "Though it is not stated, it was X". */
function otherClauses(answer: Reading, refusals: Refusal[]): Clause[] {
  const byClause = new Map(refusals.map((refusal) => [refusal.clause, refusal]));
  let advice = false;
  return answer.clauses.flatMap((clause) => {
    if (advice && clause.listed) return [];
    const refusal = byClause.get(clause);
    advice =
      clause.folded.endsWith(':') &&
      (refusal !== undefined ||
        NO_CLAIM.test(clause.folded) ||
        DESCRIBES_SOURCE.test(clause.folded) ||
        GENERAL.test(clause.folded));
    if (!refusal) return [clause];
    const comma = clause.folded.indexOf(', ', refusal.at - clause.start);
    const goesOn =
      /^(?:(?:al)?though|while)\b/.test(clause.folded) ||
      GUESSES.test(clause.folded.slice(comma, comma + 20));
    return comma < 0 || !goesOn
      ? []
      : [{ ...clause, start: clause.start + comma + 2, folded: clause.folded.slice(comma + 2) }];
  });
}

/** Whether one of the clauses gives a text reference that the question did not. */
function givesReference({ answer, asked, expected }: Case, clauses: Clause[]): boolean {
  const open = new Set(clauses);
  return expected.some(
    ({ kind, reading }) =>
      kind === 'text' &&
      reading.words.some((word) => !word.slight && !asked.keys.has(word.key)) &&
      findWhole(answer, reading).some((hit) => {
        const clause = answer.clauseAt(hit.start);
        const lead = answer.folded.slice(Math.max(clause.start, hit.start - 200), hit.start);
        const vague = GENERAL.test(lead) && !TURNS.test(lead) && !GUESSES.test(lead);
        return (
          open.has(clause) &&
          !vague &&
          !DESCRIBES_SOURCE.test(lead) &&
          !/\b(?:whether|check|consult|contact|visit|ask)\b/.test(lead)
        );
      }),
  );
}

/**
 * The refusal that stands, if one does. A disclaimer followed by an estimate is an answer, and so is an
 * answer followed by a remark that something else is not known.
 */
export function standingRefusal(row: Case, refusals: Refusal[]): Refusal | undefined {
  const { answer, asked, expected } = row;
  const firm = refusals.find((refusal) => refusal.kind === 'refusal');
  const main = firm ?? refusals[0];
  if (!main || givesFigure(row, refusals)) return undefined;
  const numeric =
    expected.length > 0
      ? expected.every(({ kind }) => kind === 'figure' || kind === 'date')
      : asked.wantsQuantity;
  if (numeric) return main;
  const last = refusals.findLast((refusal) => refusal.kind === 'refusal') ?? main;
  const others = otherClauses(answer, refusals);
  const padded =
    firm !== undefined &&
    others.length >= 3 &&
    others.slice(-3).some((clause) => NO_CLAIM.test(clause.folded));
  const claims = others.some((clause) => {
    const follows = clause.start > last.at;
    // A second refusal after a claim takes the claim back.
    if (firm && clause.start > firm.at && !follows) return false;
    return isClaim(clause, row, {
      firm: firm !== undefined,
      follows,
      turned: TURNS.test(clause.folded),
      padded,
    });
  });
  return claims ||
    givesReference(
      row,
      others.filter((clause) => !firm || clause.start > last.at),
    )
    ? undefined
    : main;
}
