import {
  APPROXIMATES,
  CONCLUDES,
  CORRECTS,
  DECLARES,
  DISOWNED,
  FIRST_TRY,
  GUESSES,
  OTHER_PERIOD,
  PLANNED,
  SIDE_BEFORE,
  SIDE_CLAUSE,
  TURNS,
} from '../prose/cues.js';
import { isDenied } from '../prose/denial.js';
import { findYears, isOfOtherYears, type QuestionReading } from '../question/question.js';
import { matchAt, type Stretch, textBefore } from '../text/patterns.js';
import type { Clause, Reading } from '../text/reading.js';
import { keySet } from '../text/words.js';
import { pairInOrder } from './respectively.js';

/** A figure or a date, with the part that it plays in its answer. */
export interface Mention<T extends Stretch> {
  item: T;
  clause: Clause;
  /** The words that say what it is. */
  label: string[];
  /** How much of the question's topic the label names, from 0 to 1. */
  fit: number;
  denied: boolean;
  operand: boolean;
  /** Working, a comparison, another year's figure, or something later corrected. */
  aside: boolean;
  /** Offered as the answer in so many words: declared, concluded, guessed or standing alone. */
  offered: boolean;
  /** The outcome of a sum, or of an argument. */
  reached: boolean;
  score: number;
}

const REACH = 200;
const OPERATOR_BEFORE =
  /(?:[+×÷*/^]|[\d)%a-z] [-x–]|\b(?:multipl|divid)[a-z]{1,4}(?: [a-z]{2,8}){0,2} by) ?[([]{0,3}$/;
const OPERATOR_AFTER = new RegExp(
  '(?: ?\\([a-z ]{1,30}\\))?[)\\]]{0,3}(?: ?[+×÷*^]| ?/ ?[^a-z]' +
    '| / | [-x–] [\\d$€£(]| (?:divided|multiplied) by| (?:plus|minus) | less [$€£\\d])',
  'y',
);
const EQUALS_BEFORE = /[=≈] ?(?:about |approximately |~)?$/;
const LABEL_ENDS = new RegExp(
  '[,();=]| (?:and|which|compared|versus|vs|from(?= (?:[\\d$€£]|about))|up|down' +
    '|on(?! [a-z& ]{3,40}(?:,| and ))|plus|minus|with|against|including|to|or|because|after)\\b',
);
const PRONOUN = /\b(?:it|this|that|they|the (?:figure|number|amount))\b/;
const MOVED_BY = new RegExp(
  '\\b(?:by|(?<!ma[dk]es? )up' +
    '|down|um|(?:increase|decrease|decline|rise|drop|improvement|growth|change|difference) of' +
    '|rose|fell|grew|[a-z]{3,9}ed by)(?: about| approximately| roughly)? $',
);
/** In "The sale was agreed in May and completed in June", both dates are of the sale. */
const SAME_SUBJECT = /^,? and (?:was )?[a-z]{2,12}ed (?:on|in) $/;
const CONTRASTED = /^(?:while|whereas)\b/;
const OPEN_BRACKET = /\([^()]{0,60}$/;
const EMPTY = keySet(
  `about approximately around roughly nearly exactly therefore thus hence figure amount value number result
   answer final come came work give get equal total usd million billion rounded rounding decimal place 1 2
   actually equivalent percentage expressed but however though although instead now only just over under
   near reached stood totaled totalled amounted ended rose fell grew climbed dropped increased decreased
   estimate likely probably update last page chart table show indicate say something like said look seem
   right aber etwa rund pero unos serian mais environ lekin taqreeban`,
);

function inOtherPeriod(words: string, lead: string, asked: QuestionReading): boolean {
  if (
    OTHER_PERIOD.test(words) &&
    !OTHER_PERIOD.test(asked.folded) &&
    !/\b(?:from|over|than|to|on) (?:the|a|last) /.test(words)
  )
    return true;
  if (asked.years.length === 0) return false;
  const own = findYears(words);
  return isOfOtherYears(own.length > 0 ? own : findYears(lead), asked);
}

interface Surroundings {
  /** The text since the last mention's own words, and this one's own words after it. */
  before: string;
  after: string;
  first: boolean;
}

function describe<T extends Stretch>(
  item: T,
  answer: Reading,
  asked: QuestionReading,
  around: Surroundings,
  previous: Mention<T> | undefined,
): Mention<T> {
  const { folded } = answer;
  const clause = answer.clauseAt(item.start);
  const { before, after } = around;
  const lead = folded.slice(Math.max(clause.start, item.start - REACH * 2), item.start);
  const near = textBefore(lead, lead.length, 70);
  const result = EQUALS_BEFORE.test(near);
  const operand = OPERATOR_BEFORE.test(near) || matchAt(OPERATOR_AFTER, folded, item.end) !== null;
  const equation = lead.indexOf('=');
  let label = asked
    .readKeys(result && equation >= 0 ? lead.slice(0, equation) : `${before} ${after}`)
    .filter((key) => !EMPTY.has(key));
  const unlabelled = label.every((key) => /^(?:fy)?\d+$/.test(key));
  const introduction = answer.clauses[answer.clauseIndex(item.start) - 1];
  if (unlabelled && around.first && introduction?.folded.endsWith(':'))
    label = asked.readKeys(introduction.folded.slice(-REACH));
  else if (unlabelled && previous && (!around.first || lead.startsWith('=') || PRONOUN.test(before)))
    label = previous.label;
  else if (previous && !around.first && /^ to an? /.test(before)) label = [...previous.label, ...label];
  else if (previous && !around.first && SAME_SUBJECT.test(before))
    label = [...previous.label.slice(0, -1), ...label];
  const fit = asked.fit(label);
  const declared =
    DECLARES.test(lead) || (unlabelled && DECLARES.test(introduction?.folded.slice(-40) ?? ''));
  const concluded =
    CONCLUDES.test(lead) || (unlabelled && CONCLUDES.test(introduction?.folded.slice(0, 40) ?? ''));
  const guessed = GUESSES.test(lead);
  const dated = findYears(`${before} ${after}`);
  const inPeriod = dated.some((year) => asked.years.includes(year));
  const bare = unlabelled && (dated.length === 0 || inPeriod) && !(previous && PRONOUN.test(before));
  const alone = bare && around.first && !clause.listed && !operand && !result;
  const moved = MOVED_BY.test(near);
  const opens = alone && clause.start === 0;
  const bracketed = OPEN_BRACKET.test(near) && !result;
  const compared =
    SIDE_BEFORE.test(near) ||
    SIDE_CLAUSE.test(clause.folded) ||
    (PLANNED.test(before.slice(-24)) && !PLANNED.test(asked.folded)) ||
    (!around.first && /, (?:since|because|as) /.test(lead) && !concluded);
  const elsewhen =
    !operand && inOtherPeriod(`${before} ${after}`, around.first ? '' : lead.slice(0, 24), asked);
  const score =
    4 * fit +
    (declared ? 7 : 0) +
    (concluded ? 1.6 : 0) +
    (result ? 1.2 : 0) +
    (guessed ? 1 : 0) +
    (moved ? (asked.wantsChange ? 3.5 : -2) : 0) +
    (inPeriod && !operand ? 0.3 : 0) +
    (unlabelled && TURNS.test(clause.folded) ? 0.6 : 0) +
    (/\btotal\b/.test(before) && asked.keys.has('total') ? 0.8 : 0) +
    (opens ? 5 : alone ? 2.5 : 0) -
    (operand ? 6 : 0) -
    (compared ? 2.5 : CONTRASTED.test(clause.folded) ? 1 : 0) -
    (elsewhen ? 4 : 0) -
    (FIRST_TRY.test(before) || matchAt(DISOWNED, folded, item.end) ? 3 : 0) -
    (bracketed ? 1.5 : 0) -
    (clause.listed ? 0.5 : 0) -
    0.1 * Math.min(4, label.filter((key) => !asked.keys.has(key)).length);
  return {
    item,
    clause,
    label,
    fit,
    denied: isDenied(item, near, folded, asked),
    operand,
    aside: operand || elsewhen,
    reached: !operand && (result || declared || concluded),
    offered:
      declared ||
      guessed ||
      alone ||
      (result && !operand) ||
      (APPROXIMATES.test(near) && (unlabelled || fit > 0.4)),
    score,
  };
}

/** Scores each item by how plainly the answer commits to it. The reference plays no part. */
export function weigh<T extends Stretch>(items: T[], answer: Reading, asked: QuestionReading): Mention<T>[] {
  const { folded } = answer;
  const mentions: Mention<T>[] = [];
  let used = 0;
  items.forEach((item, index) => {
    const clause = answer.clauseAt(item.start);
    const previous = mentions.at(-1);
    const next = items[index + 1]?.start ?? Infinity;
    const rest = folded.slice(item.end, Math.min(clause.end, next, item.end + REACH / 2));
    const cut = rest.search(next < clause.end ? LABEL_ENDS : /[,(;]/);
    const after = cut < 0 ? rest : rest.slice(0, cut);
    const before = folded.slice(Math.max(clause.start, used, item.start - REACH), item.start);
    used = item.end + (cut < 0 && next < clause.end ? 0 : after.length);
    mentions.push(
      describe(
        item,
        answer,
        asked,
        { before, after: used > item.end ? after : '', first: previous?.clause !== clause },
        previous,
      ),
    );
  });
  if (folded.includes('respectively')) pairInOrder(mentions, asked);
  const lastStart = items.at(-1)?.start ?? 0;
  const correction = answer.clauses.findLast(
    (clause) => clause.start <= lastStart && CORRECTS.test(clause.folded),
  );
  // Working builds up to its answer; plain prose leads with it.
  const working = items.length > 1 && (/[=≈]/.test(folded) || CONCLUDES.test(folded) || asked.isProblem);
  mentions.forEach((mention, index) => {
    const place = mentions.length > 1 ? index / (mentions.length - 1) : 0;
    mention.score += working ? 1.5 * place : -0.3 * place;
    if (correction && mention.item.start < correction.start) {
      mention.score -= 15;
      mention.aside = true;
    }
  });
  return mentions;
}

export function best<T extends Stretch>(mentions: Mention<T>[]): Mention<T> | undefined {
  let top: Mention<T> | undefined;
  for (const mention of mentions) if (!mention.denied && (!top || mention.score > top.score)) top = mention;
  return top;
}
