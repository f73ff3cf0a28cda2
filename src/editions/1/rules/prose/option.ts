import { allMatches, matchAt, type Stretch, textBefore } from '../text/patterns.js';
import type { Reading } from '../text/reading.js';
import { DECLARES, DENIED, DENIED_AFTER, OR } from './cues.js';

const LETTER = /(?<![a-z0-9'./&-])[a-j](?![a-z0-9'+#&]|[-.][a-z0-9])/g;
const SET_OFF = / ?(?:$|[).:,;!\n]|[-–—] )/y;
const VERB_NEXT = / (?:is|was|or|and|because|would)\b/y;
const AFFIRMED = /\)? is (?:the )?(?:correct|right|best|answer)\b/y;
const LIST = /^\)?(?:,|,? and| ?\/) ?\(?$/;

/** "A" and "I" are words too, and a small letter is an option only where it is set off. */
function isOption(answer: Reading, at: number): boolean {
  const { text, folded } = answer;
  const setOff = matchAt(SET_OFF, folded, at + 1) !== null;
  if (text[at] === folded[at]) return setOff;
  const opensSentence = answer.clauseAt(at).sentenceStart === at;
  if (folded[at] === 'i') return setOff;
  return setOff || folded[at] !== 'a' || !opensSentence || matchAt(VERB_NEXT, folded, at + 1) !== null;
}

/** The lettered option that an answer picks: the one it declares, or else the first that it names. */
export function pickedOption(answer: Reading): Stretch | 'several' | undefined {
  const { folded } = answer;
  const leadOf = (at: number): string => textBefore(folded, at, Math.min(40, at - answer.clauseAt(at).start));
  const named = allMatches(LETTER, folded)
    .map(({ index }) => index)
    .filter(
      (at) => isOption(answer, at) && !DENIED.test(leadOf(at)) && !matchAt(DENIED_AFTER, folded, at + 1),
    );
  const declared = (at: number): boolean => {
    const cue = DECLARES.exec(textBefore(folded, at, 50));
    const rest = cue?.input.slice(cue.index + cue[0].length);
    return (
      (rest !== undefined && /^\W{0,5}(?:option |choice )?\(?$/.test(rest)) ||
      matchAt(AFFIRMED, folded, at + 1) !== null
    );
  };
  const picked = named.findLast(declared) ?? named[0];
  if (picked === undefined) return undefined;
  const next = named[named.indexOf(picked) + 1];
  if (next !== undefined && folded[next] !== folded[picked]) {
    const between = folded.slice(picked + 1, next);
    const recited = !declared(picked) && folded[picked] === 'a' && /\n(?:• )?\(?$/.test(between);
    if (recited || LIST.test(between) || OR.test(between.replace(/[()]/g, ''))) return 'several';
  }
  return { start: picked, end: picked + 1 };
}
