import type { QuestionReading } from '../question/question.js';
import { anyOf, gap, wordPattern } from '../text/patterns.js';
import type { Clause, Reading } from '../text/reading.js';
import { SOURCE } from './english.js';

// Words that decline some questions and not others: "gives no reason" declines only a "why".

const REASON = 'explanation rationale reasons? motives?';
const TIME = '(?:end|completion)_date timeline timetable';
const NO =
  '(?:(?:gives?|gave|offers?|offered|provides?|provided|there is|it has) no' +
  '|without(?: giving| offering)?(?: any| an?)?)';

const lacking = (things: string): RegExp =>
  new RegExp(`\\b(?:${NO}${gap(1)} ${anyOf(things)}\\b(?! to )|no ${anyOf(things)} (?:is|was) offered)`);

const NO_REASON = lacking(REASON);
const NO_TIME = lacking(`${TIME} date`);
const NO_NAMES = lacking('names');
const NO_PART = lacking('split breakdown guidance projections?');
const NAMES_REASON = wordPattern(REASON);
const NAMES_TIME = wordPattern(TIME);
/** "No other reason" follows an answer. */
const FURTHER = wordPattern('other further more additional exact specific precise detailed');
const WHOLE = wordPattern('total single one combined overall');
const COVERS = new RegExp(
  `^(?:(?:[a-z]{2,12} ){1,2}${SOURCE}|i can) (?:mention|name|cover|discuss|describe|list|give|show|see)(?:e?s)? `,
);

/** Whether a clause speaks of the kind of thing that was asked for, as "explanation" does after "why". */
export function namesKindAsked(text: string, asked: QuestionReading): boolean {
  const names =
    (asked.wantsCause && NAMES_REASON.test(text)) ||
    (asked.asksWhen && NAMES_TIME.test(text)) ||
    (asked.wantsYesOrNo && /\boutcome\b/.test(text));
  return names && !FURTHER.test(text);
}

/** "The text mentions the chair, but not the treasurer", where the treasurer is asked for. */
function findLeftOut(
  text: string,
  clause: Clause,
  answer: Reading,
  asked: QuestionReading,
): RegExpExecArray | null {
  const match = /^but (?:not|never) /.exec(text);
  const previous = match && answer.clauses[answer.clauseIndex(clause.start) - 1];
  if (!previous || !COVERS.test(previous.folded)) return null;
  const wanted =
    / it\W{0,2}$/.test(text) || namesKindAsked(text, asked) || asked.fit(asked.readKeys(text)) >= 0.6;
  return wanted ? match : null;
}

/** Where a clause, folded and spelled out as `text`, says that the very thing asked for is left out. */
export function findWithheld(
  text: string,
  clause: Clause,
  answer: Reading,
  asked: QuestionReading,
): RegExpExecArray | null {
  const leftOut = findLeftOut(text, clause, answer, asked);
  if (leftOut || asked.wantsYesOrNo || FURTHER.test(text)) return leftOut;
  if (asked.wantsCause) return NO_REASON.exec(text);
  if (asked.asksWhen) return NO_TIME.exec(text);
  if (asked.wantsPerson) return NO_NAMES.exec(text);
  // A figure that comes without a breakdown is still the answer, unless it is called the whole.
  return WHOLE.test(text) || !/[$€£%]/.test(text) ? NO_PART.exec(text) : null;
}
