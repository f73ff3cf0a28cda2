import type { ReadRow } from '../compare.js';
import { CONCLUDES, DECLARES, GENERAL, GUESSES, TURNS } from '../prose/cues.js';
import { impliedPolarity, spokenPolarity } from '../prose/polarity.js';
import { findYears, isOfOtherYears, type QuestionReading } from '../question/question.js';
import { anyOf, wordPattern } from '../text/patterns.js';
import type { Clause, Reading } from '../text/reading.js';
import { keySet } from '../text/words.js';
import { SOURCE } from './english.js';

const FOUND = anyOf('found available reported listed obtained disclosed');
/** Advice, method and apology: words that go with a refusal and answer nothing. */
export const NO_CLAIM = new RegExp(
  `\\b${anyOf(
    `you your please sorry apologi[sz]e if whether need(?:s|ed)? necessary requires?d? recommend(?:ed)?
     formula calculated_(?:as|by) defined_as to_(?:calculate|determine|find|answer|get|compute|assess|obtain)
     (?:be|is|are)_(?:[a-z]{3,10}ly_)?${FOUND}_(?:in|on|at|from|under|through)
     i_(?:searched|reviewed|looked|checked|read|can_(?:provide|offer|help|explain|give)) as_an_ai happy_to
     asks? depend(?:s|ing)? included_(?:in|within|under) refer check consult websites?
     my_(?:knowledge|training)_(?:[a-z]{2,8}_)?(?:ends?|cut|only|is|goes|does) subject_to_change bitte sie
     consulte veuillez vous aap`,
  )}\\b|\\?$| = `,
);
const LEAD_IN = new RegExp(
  '\\b(?:if i had to|i can tell you|to answer your question' +
    "|if you(?: are|'re)? (?:referring to|mean|asking about)[^,]{0,100}," +
    '|generally (?=attributed|credited|believed|considered))',
  'g',
);
export const DESCRIBES_SOURCE = new RegExp(
  `\\b(?:${SOURCE}|it|they)(?: [^ ]{1,20}){0,3} ${anyOf(
    `only says states covers? focus(?:es)? discuss(?:es)? describes? mentions? contains? includes? provides?
     relates? pertains? concerns? deals? talks? refers? lists? (?:names?|notes?)_(?:several|some|the)
     (?:is|are)_(?:about|for|from|limited) (?<!it_)is_(?:an?|just)`,
  )}\\b|\\b${anyOf('nur solo seulement uniquement sirf')}\\b` +
    `|\\b(?:is|are) (?:mentioned|described|discussed|reported),?$`,
);
const COURTESY = wordPattern(
  `unfortunately sadly regrettably alas apologies afraid based hello hi hey hmm oh ah oops well honestly
   question thanks? okay ok sure understood interesting answer response summary conclusion note leid(?:er)?
   entschuldigung hallo siento lamento lamentablemente disculp[ae] perdon hola desolee? malheureusement
   bonjour pardon maaf mazrat afsos`,
);
const SHRUG = /^(?:maybe|perhaps|possibly)(?:, (?:maybe|perhaps|possibly) not)?\W?$/;
const IT_IS = wordPattern("it_(?:is|was) it's es_(?:ist|war) war_es fue c'est c'etait tha");
const NO_NAME = keySet(
  'ai sec edgar form 10 k q gaap january february march april june july august september october november december',
);

const LABELLED_FIGURE_OR_HEADING = /:$|\b(?:is|are|was|were|has|had|(?:began|[a-z]{3,12}ed) (?:in|on)) .*\d/;

function namesSomething(clause: Clause, answer: Reading, asked: QuestionReading): boolean {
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
  /** The answer refuses, explains the topic at length, and ends in advice. */
  padded: boolean;
}

/** "However, it mentions that…" may go on to answer. Most words about the source do not. */
function reportsAnswer(text: string, fit: number, follows: boolean, turned: boolean): boolean {
  if (!follows) return fit >= 0.85 && /\b(?:says|states) that\b/.test(text);
  return turned && fit >= (/\b(?:mentions?|states?|says) that\b/.test(text) ? 0.4 : 0.6);
}

/** Whether a clause beside a refusal answers the question in words. */
export function isClaim(
  clause: Clause,
  { answer, asked }: ReadRow,
  { firm, follows, padded }: Place,
): boolean {
  const text = clause.folded.slice(0, 600).replace(LEAD_IN, '');
  const polar = asked.wantsYesOrNo;
  if (polar && spokenPolarity(clause) !== undefined && (follows || !firm || text.length < 5)) return true;
  if (SHRUG.test(text) || NO_CLAIM.test(text) || (firm && !follows && isOfOtherYears(findYears(text), asked)))
    return false;

  const keys = asked.readKeys(text);
  if (!polar && keys.every((key) => asked.keys.has(key)) && !/\b(?:yes|no)\b/.test(text)) return false;
  if (DECLARES.test(text) && !text.endsWith(':')) return true;
  const shortOpening = clause.start === 0 && keys.length <= 4;
  if (shortOpening && COURTESY.test(text)) return false;

  const fit = asked.fit(keys);
  const turned = TURNS.test(clause.folded);
  const names = namesSomething(clause, answer, asked);
  if (DESCRIBES_SOURCE.test(text))
    return (!firm && names && fit >= 0.5 && / as /.test(text)) || reportsAnswer(text, fit, follows, turned);
  const general = GENERAL.test(text);
  const idle = (general && keys.length > 8) || (padded && fit < 0.5 && !turned);
  if (GUESSES.test(text) && !idle) return true;

  const pointed = turned && (names ? fit >= 0.5 : fit >= 0.75 && !padded);
  if (general && !pointed) return !firm && !follows;
  if (!firm || (shortOpening && !LABELLED_FIGURE_OR_HEADING.test(text))) return true;
  if (padded && follows && !turned && !(names && fit >= 0.5) && !CONCLUDES.test(text)) return false;
  if (polar)
    return (
      fit >= (follows || CONCLUDES.test(text) ? 0.6 : 0.85) && impliedPolarity(clause, asked) !== undefined
    );
  if (follows && names && (turned || fit >= 0.3 || IT_IS.test(text))) return true;
  if (follows && turned) return fit >= 0.5;
  return fit >= (clause.start === 0 && keys.length > 8 ? 0.6 : 0.75);
}
