import type { QuestionReading } from '../question/question.js';
import { allMatches, type Stretch, wordPattern } from '../text/patterns.js';
import type { Reading } from '../text/reading.js';

const ENDS = [
  wordPattern('highest largest biggest greatest the_most top led higher larger bigger'),
  wordPattern('lowest smallest least fewest lower smaller'),
];
/** With these, a superlative ranks something else, or names no winner. */
const QUALIFIED = wordPattern(
  "second third next its their his her than not (?:high|low)est_in one_of among [a-z]{2,6}n't",
);
const PART = /(?:[^,;:.\n]|[,.](?=\d))+/g;
const MOST_WORDS = 80;
/** "Remained the top producer" still ranks what was asked about. "Had the highest sales" may not. */
const VERB_OR_DOER = /(?:ed|er|or)$/;

/** Asked which is the highest, the answer says so of another name and never of the reference. */
export function ranksAnother(hits: Stretch[], answer: Reading, asked: QuestionReading): boolean {
  const question = asked.folded.slice(asked.core.start, asked.core.end);
  const ends = question.startsWith('which ') ? ENDS.filter((end) => end.test(question)) : [];
  const [end] = ends;
  if (!end || ends.length > 1 || answer.words.length > MOST_WORDS) return false;
  const parts = allMatches(PART, answer.folded).map(({ 0: text, index }) => ({
    text,
    start: index,
    end: index + text.length,
  }));
  const holdsHit = (part: Stretch): boolean =>
    hits.some((hit) => hit.start < part.end && hit.end > part.start);
  const ranked = parts.filter(({ text }) => end.test(text));
  // A reply that opens with the name alone has picked it.
  const opensWithHit = hits.some((hit) => hit.start === 0 && /^[,.\n]/.test(answer.folded.charAt(hit.end)));
  if (opensWithHit || ranked.some(holdsHit)) return false;
  const offersChoice = asked.keys.has('or');
  return ranked.some((part) => {
    const fresh = answer
      .wordsIn(part)
      .filter((word) => !word.slight && (!asked.keys.has(word.key) || (offersChoice && word.capital)));
    // Any word is capitalised at the start of a sentence, so a name there must be a name elsewhere too.
    const named = fresh.some(
      (word) =>
        word.capital &&
        (word.start > answer.clauseAt(word.start).sentenceStart ||
          word.start === 0 ||
          answer.words.some((other) => other.start < word.start && other.capital && other.key === word.key)),
    );
    const others = fresh.filter((word) => !word.capital && !end.test(word.plain));
    return named && others.every((word) => VERB_OR_DOER.test(word.plain)) && !QUALIFIED.test(part.text);
  });
}
