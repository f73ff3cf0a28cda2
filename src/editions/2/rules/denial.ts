import type { ReadRow } from '../../1/rules/compare.js';
import { allMatches } from '../../1/rules/text/patterns.js';

const NEGATED = /\b(?:not?|never|non|without|cannot)\b|n't/;
const DENIES = /(?:\bnot|n't|\bnever) (?!only|just|merely|simply)(?:(?:be|been|actually|really|ever) )?/g;
const MOST_DENIALS = 20;

/** "Fog did not close the channel" has the main words of "Fog closed the channel", and says the opposite. */
export function deniesReference({ answer, asked, expected }: ReadRow): boolean {
  if (NEGATED.test(asked.folded) || expected.some(({ reading }) => NEGATED.test(reading.folded)))
    return false;
  const wanted = new Set(expected.flatMap(({ reading }) => reading.words.map(({ key }) => key)));
  return allMatches(DENIES, answer.folded)
    .slice(0, MOST_DENIALS)
    .some(({ index, 0: denial }) => {
      const word = answer.words.find(({ start }) => start === index + denial.length);
      if (!word || word.slight || !wanted.has(word.key) || asked.keys.has(word.key)) return false;
      // Said again elsewhere, it may be denied of something else.
      return answer.words.every((other) => other === word || other.key !== word.key);
    });
}
