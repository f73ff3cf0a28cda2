import { GUESSES, OR, UNDECIDED } from '../prose/cues.js';
import type { QuestionReading } from '../question/question.js';
import { anyOf, matchAt, textBefore } from '../text/patterns.js';
import type { Reading } from '../text/reading.js';
import { keySet } from '../text/words.js';
import { type Figure, isBare, looksLikeYear } from './figures.js';
import { type Mention, weigh } from './mentions.js';
import { restates } from './same-figure.js';

const POINTER_BEFORE = new RegExp(
  `\\b${anyOf(`pages? pp?\\. notes? items? steps? sections? exhibits? tables? forms? parts? chapters? paragraphs?
     lines? passages? documents? sources? schedule appendix footnote asc ifrs fy seite pagina`)} $`,
);
const NO_QUANTITY_AFTER = / (?:decimals?|significant|d\.p)\b|-(?:year|day|month|week|quarter|step)\b/y;
const CONFIDENCE = / (?:sure|certain|confident)\b/y;
/** Words that make a figure a variant of the plain one. */
const VARIANTS = keySet('adjusted underlying forma normalized quarterly q1 q2 q3 q4');
const OUT_OF = / (?:out )?of (?:the |its )?\d/y;
const PRONOUN_BEFORE = /\b(?:no|any|the|this|that|which|each|every|last|only) $/;
const PRONOUN_AFTER = / (?:of|by|another|would|can|could|must|might|should|needs?)\b|-/y;

export function isQuantity(figure: Figure, folded: string, wanted: Figure | undefined): boolean {
  if (figure.rate && matchAt(CONFIDENCE, folded, figure.end)) return false;
  if (figure.currency !== undefined || figure.rate || figure.scale) return true;
  const before = textBefore(folded, figure.start, 14);
  const digitsEnd = figure.start + (/^[\w.,]*/.exec(folded.slice(figure.start, figure.end))?.[0].length ?? 0);
  // A "3-year average" names a method, unless a length of time is what was asked for.
  if (figure.physicalUnit?.of === 'time' && wanted?.physicalUnit?.of === 'time') return true;
  if (POINTER_BEFORE.test(before) || matchAt(NO_QUANTITY_AFTER, folded, digitsEnd)) return false;
  if (/^[1-9]\) [a-z]/.test(folded.slice(figure.start, figure.start + 4)) && /(?:^|[:,;]|and) $/.test(before))
    return false;
  if (figure.form === 'words' && figure.value === 1) {
    return (
      !(PRONOUN_BEFORE.test(before) && !before.endsWith('only ')) &&
      !matchAt(PRONOUN_AFTER, folded, figure.end)
    );
  }
  if (!looksLikeYear(figure) || (figure.value < 1900 && !/\b(?:in|since|until) $/.test(before))) return true;
  const dated =
    /\b(?:in|for|of|since|until|fiscal|year|from|and|to|during|the|its|'s|jahr|en|q[1-4]),? $|[-–/]$/.test(
      before,
    );
  return folded.length <= 5 || (wanted !== undefined && !dated && Math.abs(wanted.value - 2000) < 200);
}

/** How unlike the reference's kind a figure is. Its value plays no part. */
function unlikeness(figure: Figure, wanted: Figure, asked: QuestionReading): number {
  const money = figure.currency !== undefined || figure.scale !== undefined;
  if (wanted.rate) return figure.rate ? 0 : money || figure.physicalUnit ? 5 : 1.5;
  if (wanted.currency !== undefined || wanted.scale || asked.scale) return figure.rate ? 5 : money ? 0 : 1;
  if (wanted.physicalUnit) return figure.physicalUnit?.of === wanted.physicalUnit.of ? 0 : 2;
  if (figure.rate) return asked.wantsRate ? 0 : 3;
  if (figure.currency !== undefined) return asked.wantsRate || asked.wantsCount ? 3 : 0;
  return 0;
}

function echoes(figure: Figure, asked: QuestionReading): boolean {
  return asked.figures
    .slice(0, 50)
    .some(
      (given) => given.value === figure.value && given.scale === figure.scale && given.rate === figure.rate,
    );
}

/** The answer's quantities, scored. Years, page numbers and the like are left out. */
export function weighFigures(answer: Reading, asked: QuestionReading, wanted?: Figure): Mention<Figure>[] {
  const figures = answer.figures.filter((figure) => isQuantity(figure, answer.folded, wanted));
  const mentions = weigh(figures, answer, asked);
  const reached = new Set<number>();
  const { counted } = asked;
  for (const mention of mentions) {
    const { item } = mention;
    if (mention.reached) reached.add(item.value);
    if (wanted) mention.score -= unlikeness(item, wanted, asked);
    if (item.form === 'words' && isBare(item)) mention.score -= asked.wantsCount ? 0.2 : 2;
    if (counted.length > 0 && mentions.length > 1) {
      const next = answer
        .wordsIn({ start: item.start, end: item.end + 24 })
        .filter((word) => word.end >= item.end)
        .slice(0, 3);
      if (next.some((word) => counted.includes(word.key)) && !answer.folded.startsWith(' of ', item.end))
        mention.score += 1.5;
      else if (item.physicalUnit) mention.score -= 2;
    }
    if (mention.label.some((key) => VARIANTS.has(key) && !asked.keys.has(key))) mention.score -= 1.3;
    if (wanted?.rate && !item.rate && matchAt(OUT_OF, answer.folded, item.end)) mention.score -= 6;
    if (item.form === 'ordinal' && wanted?.form !== 'ordinal') mention.score -= 3;
    if (!reached.has(item.value) && echoes(item, asked)) {
      mention.score -= 5;
      mention.aside = true;
    }
  }
  return mentions;
}

const RANGE = /^ ?[-–] ?$|^ (?:to|bis|a) $/;
const LIST = /^(?:,|,? and|;| ?\/) ?$|^\n(?:• )?$/;

function offeredTogether(
  one: Mention<Figure>,
  other: Mention<Figure>,
  answer: Reading,
  all: number,
): boolean {
  const { folded } = answer;
  if (other.item.start - one.item.end > 60) return false;
  const between = folded.slice(one.item.end, other.item.start);
  const before = textBefore(folded, one.item.start, 40);
  if (/^ if [^,.]{1,50}, (?:or |and )?$/.test(between) && folded.startsWith(' if ', other.item.end))
    return true;
  if (before.endsWith('either ') && /^,? or\b/.test(between)) return true;
  if (OR.test(between) || OR.test(between.replace(/^ [a-z]{2,15}(?=,? or )/, ''))) return true;
  if (
    /^ (?:and|und|y|et) $/.test(between) &&
    /\b(?:between|zwischen|entre) (?:about |roughly )?$/.test(before)
  )
    return true;
  if (RANGE.test(between)) {
    const moved =
      /\b(?:from|von|de|by) (?:about )?$/.test(before) &&
      !/\b(?:rang[a-z]{1,3}|anywhere|somewhere) /.test(before);
    return !moved && between !== ' - ' && !/\b(?:rose|fell|grew|up|down|by|[a-z]{3,12}ed) $/.test(before);
  }
  const bare = (mention: Mention<Figure>): boolean =>
    mention.label === one.label || mention.label.length === 0;
  return LIST.test(between) && all <= 12 && bare(other) && !/[=+]|respectively/.test(folded);
}

/** Another figure that the answer offers just as much as the chosen one. */
export function findRival(
  chosen: Mention<Figure>,
  mentions: Mention<Figure>[],
  answer: Reading,
  asked: QuestionReading,
): Figure | undefined {
  const differs = (other: Mention<Figure>): boolean =>
    other !== chosen && !other.denied && !restates(chosen.item, other.item, asked);
  const alike = (other: Mention<Figure>): boolean =>
    differs(other) && !other.aside && Boolean(other.item.rate) === Boolean(chosen.item.rate);
  // A sum that is never worked out, such as "5 / 6", is no one figure.
  if (mentions.length === 2 && mentions.every(({ operand }) => operand)) return mentions.find(differs)?.item;
  const index = mentions.indexOf(chosen);
  const [before, after] = [mentions[index - 1], mentions[index + 1]];
  if (before && alike(before) && offeredTogether(before, chosen, answer, mentions.length)) return before.item;
  if (after && alike(after) && offeredTogether(chosen, after, answer, mentions.length)) return after.item;
  if (chosen.score >= 7 && chosen === mentions.at(-1)) return undefined;
  if (UNDECIDED.test(answer.folded)) return mentions.find(alike)?.item;
  if (!after || !alike(after)) return undefined;
  const saidTwice =
    mentions.length === 2 && chosen.fit >= 0.8 && after.clause !== chosen.clause && !after.reached;
  if (
    saidTwice &&
    after.label.join() === chosen.label.join() &&
    asked.fit(asked.readKeys(after.clause.folded)) >= 0.8
  )
    return after.item;
  const opening = after.clause.folded.slice(0, 60);
  const guessedToo =
    after.clause !== chosen.clause &&
    GUESSES.test(opening) &&
    GUESSES.test(chosen.clause.folded.slice(0, 200));
  return /^(?:or|alternatively)\b/.test(opening) || (guessedToo && after.label.length <= 2)
    ? after.item
    : undefined;
}
