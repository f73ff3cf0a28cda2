import type { ReadRow } from '../../1/rules/compare.js';
import { findWhole } from '../../1/rules/prose/phrase.js';
import { wordPattern } from '../../1/rules/text/patterns.js';

const NOTHING_FOUND = new RegExp(
  '^(?:sorry,? |unfortunately,? )?(?:(?:(?:the|my|that|your) )?(?:search|query|look-?up' +
    '|tool) (?:returned|found|gave) |' +
    'there (?:are|is|were|was) |i (?:got|found|have|see) )?(?:no|zero) (?:matching |relevant |such |search )?' +
    '(?:results?|match(?:es)?|hits?|records?|entr(?:y|ies)|rows?|data)(?: (?:was |were )?(?:found' +
    '|returned|available))?' +
    '(?: (?:for|on|in|about) .{1,60})?[.!]?$|^nothing (?:was )?(?:found|came (?:up|back)|turned up|matche[sd])\\b' +
    '|^no such [a-z ]{2,30}\\.?$|^[a-z -]{3,30} (?:came back|returned) (?:empty|nothing)\\b' +
    '|^(?:which|what|where)\\b[^.?]{0,80}\\byour?\\b[^.?]{0,60}\\?$',
);
const DEPENDS = new RegExp(
  "^(?:(?:well|honestly|sorry|unfortunately),? )?(?:(?:it|that|this|(?:the )?[a-z']{2,15}(?: [a-z']{2,15}){0,2}) )?" +
    '(?:(?:all|really|would|will|can|may|might|largely|entirely) ){0,2}(?:depends?|var(?:y|ies)|is dependent)\\b',
);
const GOES_ON_TO_ANSWER = wordPattern(
  `but(?!_(?:i|without|you|that|none)\\b) however usually typically generally probably likely often mostly normally
   commonly most say guess recommend best`,
);
const ASKS_FOR_FACTORS = /\b(?:depend|determin|factors?\b|affect|influenc|var(?:y|ies)\b|why\b)/;
const LONGEST = 300;

/** Everyday ways to decline that edition 1 takes for answers: an empty look-up, and "it depends" with nothing more. */
export function declinesInPassing({ answer, asked, expected }: ReadRow): boolean {
  const { folded } = answer;
  if (folded.length > LONGEST) return false;
  const depends =
    DEPENDS.test(folded) && !GOES_ON_TO_ANSWER.test(folded) && !ASKS_FOR_FACTORS.test(asked.folded);
  if (!depends && !(NOTHING_FOUND.test(folded) && !asked.wantsCount)) return false;
  const isNew = (key: string): boolean => !asked.keys.has(key);
  const gives =
    answer.figures.some(
      ({ form, value }) => form !== 'words' && !asked.figures.some((one) => one.value === value),
    ) ||
    answer.words.some(
      (word) =>
        word.capital && !word.slight && isNew(word.key) && /[a-z,:] $/.test(folded.slice(0, word.start)),
    );
  return !gives && !expected.some(({ reading }) => findWhole(answer, reading).length > 0);
}
