import { type Figure, looksLikeYear } from '../../../1/rules/figures/figures.js';
import { DENIED } from '../../../1/rules/prose/cues.js';
import type { QuestionReading } from '../../../1/rules/question/question.js';
import { plainText } from '../../../1/rules/text/markup.js';
import { textBefore } from '../../../1/rules/text/patterns.js';
import { Reading } from '../../../1/rules/text/reading.js';

/** The sentence that working ends on, and its figure, unless it offers several. */
export interface Conclusion {
  sentence: string;
  figure: Figure | undefined;
  /** The words in which the working then stops short of an answer. */
  givesUp: string | undefined;
}

const EQUATION = new RegExp(
  '[\\d)a-z%] ?(?:[-+*x×/÷–−]|\\\\times|\\\\cdot' +
    '|\\\\div) ?\\\\?[$€£(]?\\.?\\d[^=\\n]{0,60}= ?\\\\?[$€£]?-?\\.?\\d|\\} ?= ?\\d' +
    '|\\b[a-zA-Z] ?= ?\\$?\\d',
);
const BETWEEN_SENTENCES = /\n+|(?<=[.!?])(?<!\b(?:Mrs?|Ms|Dr|St|approx|[A-Z])\.) +(?=[A-Z])|(?<=[。।])/;
/** The conclusion stands near the end. */
const [LONGEST_TAIL, MOST_SENTENCES] = [3_000, 8];

/** What follows a conclusion, and is no new one. */
const AFTERTHOUGHT = new RegExp(
  "^\\W*(?:(?:to |let(?:'s| us| me) |we can |quick |double[- ])*(?:check|verif|confirm)|note\\b|n\\.b" +
    '|please note|for (?:comparison|reference|context|example)|(?:this|that) (?:assumes|checks|matches' +
    '|is consistent|confirms|includes)|indeed|by the way|confidence|source|p\\.?s\\b|i hope|hope' +
    '|let me know|if you)',
  'i',
);
const CONCLUDES = /^\W*(?:so|therefore|thus|hence|in (?:total|all|conclusion)|finally|altogether)\b/i;
const LEADS_ON = new RegExp(
  '\\b(?:so|therefore|thus|hence|which (?:is|means|rounds|makes|leaves)|meaning|round(?:s|ed|ing)?' +
    '|leaving|making|for a total|i\\.e)\\b|[→⇒]',
);
const REASON = /\b(?:because|since|after|when|if|given|as there|assuming|including|out of|than|compared)\b/;
const HEDGE = /^(?: [a-z]{1,12})?,? (?:or|to)(?: maybe| perhaps| possibly)? $|^ ?- ?$/;

const BOUND = /\b(?:at (?:least|most)|(?:more|less|fewer) than|up to) $/;
const GIVES_UP = new RegExp(
  "\\b(?:(?:cannot|can't|unable to|impossible to) (?:be )?(?:determin|calculat|work|solv|answer)" +
    '|not enough information)[^.]{0,100}',
);

const isResult = ({ folded }: Reading, { start }: Figure): boolean =>
  /[=≈] ?(?:about |approximately )?[$(]?$/.test(textBefore(folded, start, 18));
const isOperand = ({ folded }: Reading, { start, end }: Figure): boolean =>
  /^(?: [a-z/]{1,12}){0,2}\)? ?(?:[+*×/÷=]|[-x] ?[$(]?\d)/.test(
    folded.slice(end, end + 32).replace(/\/ ?[a-z]+/, ''),
  ) || /(?:[+*×/÷]|\d ?[-x]) ?$/.test(textBefore(folded, start, 4));

function chooseFigure(sentence: Reading, results: number[], asked: QuestionReading): Figure | undefined {
  const { folded } = sentence;
  const named = sentence.figures.filter(
    (figure) =>
      (figure.form !== 'ordinal' || isResult(sentence, figure)) &&
      !DENIED.test(textBefore(folded, figure.start, 40)),
  );
  const figures = named.some(({ form }) => form !== 'words')
    ? named.filter(({ form }) => form !== 'words')
    : named;
  const isGiven = ({ value }: Figure): boolean => asked.figures.some((one) => one.value === value);
  const result = figures.findLast((figure) => isResult(sentence, figure));
  if (result) {
    const later = named.filter(
      (figure) =>
        (figure.form !== 'words' || figure.value > 2) &&
        figure.start > result.start &&
        !isOperand(sentence, figure),
    );
    const drawn = later.filter(({ start }) => LEADS_ON.test(folded.slice(result.end, start)));
    const isComparison = ({ end }: Figure): boolean =>
      /^(?: [a-z]+)? (?:more|less|fewer|times)\b/.test(folded.slice(end));
    const fresh = drawn.find((figure) => !isGiven(figure)) ?? drawn[0];
    if (fresh && (!isComparison(fresh) || asked.wantsChange)) return fresh;
    // In "he needs 4 buses because 7 / 2 = 3.5", the sum is only the reason.
    const reason = folded.slice(0, result.start).search(/\b(?:because|since)\b/);
    const stated = figures.filter((figure) => figure.end <= reason && !isGiven(figure));
    return stated.length === 1 ? stated[0] : result;
  }
  const cut = folded.slice(figures[0]?.end).search(REASON);
  const opensWithReason = REASON.test(folded.slice(0, figures[0]?.start));
  const main =
    cut < 0 || opensWithReason
      ? figures
      : figures.filter(({ start }) => start < (figures[0]?.end ?? 0) + cut);
  const free = main.filter(
    (figure) => !isOperand(sentence, figure) && !/\([^)]*$/.test(textBefore(folded, figure.start, 40)),
  );
  const candidates = free.length > 0 ? free : main;
  const fresh = candidates.filter((figure) => !isGiven(figure));
  const unseen = fresh.filter(({ value }) => !results.includes(value) || value === results.at(-1));
  return (
    unseen.at(-1) ??
    fresh.at(-1) ??
    candidates.find(({ value }) => value === results.at(-1)) ??
    candidates.at(-1)
  );
}

function isHedged({ folded, figures }: Reading, figure: Figure, asked: QuestionReading): boolean {
  const at = figures.indexOf(figure);
  const [before, after] = [figures[at - 1], figures[at + 1]];
  return (
    (before !== undefined && HEDGE.test(folded.slice(before.end, figure.start))) ||
    (after !== undefined && HEDGE.test(folded.slice(figure.end, after.start))) ||
    (BOUND.test(textBefore(folded, figure.start, 12)) &&
      !/\b(?:least|most|m[ia][nx]imum|fewest|need)/.test(asked.folded)) ||
    /\bbetween \S+ and $/.test(textBefore(folded, figure.start, 30))
  );
}

/** A question that gives its own figures is a problem to be worked, and so is one that the response works out. */
function isWorking(text: string, asked: QuestionReading): boolean {
  const hasEquation = text.includes('=') && EQUATION.test(text);
  if (!hasEquation) return asked.isProblem && !asked.scale && BETWEEN_SENTENCES.test(text);
  if (asked.scale || (asked.years.length > 0 && !asked.isProblem)) return false;
  return asked.absent || asked.figures.some((figure) => !looksLikeYear(figure));
}

/** Some responses answer first and explain after. Their figure is new, and no later step uses it. */
function opensWithAnswer([first, ...rest]: Reading[], last: Reading, asked: QuestionReading): boolean {
  if (
    !first ||
    first === last ||
    first.text.includes('=') ||
    CONCLUDES.test(last.text) ||
    /^(?:that|this)\b/.test(last.folded)
  )
    return false;
  const [figure, another] = first.figures.filter(
    ({ value }) => !asked.figures.some((one) => one.value === value),
  );
  if (!figure || another) return false;
  const isUsed = rest.some((one) => one.figures.some(({ value }) => value === figure.value));
  const fit = ({ words }: Reading): number => asked.fit(words.map(({ key }) => key));
  return !isUsed && fit(first) > fit(last) && fit(first) > 0.5;
}

export function findConclusion(text: string, asked: QuestionReading): Conclusion | undefined {
  if (text.length < 12) return undefined;
  // A calculator's notes, as in <<2*9=18>>, say each step twice.
  const tail = text.slice(-LONGEST_TAIL).replace(/<<[^<>]{0,80}>>/g, '');
  if (!isWorking(tail, asked)) return undefined;
  const spaced = tail.replace(/(?<=[\d)] ?)\*|\*(?= ?[$(]?\d[^*]*$)(?<!\*\*)/g, (star, at: number) =>
    tail[at + 1] === '*' ? star : '×',
  );
  const all = plainText(spaced.replace(/(?<=[=\d]) ?=(?=\S)/g, ' = '))
    .split(BETWEEN_SENTENCES)
    .slice(-MOST_SENTENCES);
  const aside = all.findIndex((sentence, at) => at > 0 && AFTERTHOUGHT.test(sentence));
  const resumes =
    aside > 0 && all.slice(aside + 1).some((sentence) => CONCLUDES.test(sentence) && /\d/.test(sentence));
  const sentences = (aside > 0 && !resumes ? all.slice(0, aside) : all).map(
    (sentence) =>
      new Reading(
        sentence.replace(/(?<== ?\$?[\d,.]{1,20})(?=[a-z]{2})(?!st|nd|rd|th)/, ' '),
        asked.lexicon,
        asked.folded,
      ),
  );
  const hasDigits = ({ figures }: Reading): boolean => figures.some(({ form }) => form !== 'words');
  const last = sentences.findLast(
    (one) =>
      (hasDigits(one) && chooseFigure(one, [], asked)) ||
      (CONCLUDES.test(one.text) && one.figures.length > 0),
  );
  if (!last) return undefined;
  const results = sentences
    .slice(0, sentences.indexOf(last))
    .flatMap((sentence) =>
      sentence.figures.filter((figure) => isResult(sentence, figure)).map(({ value }) => value),
    );
  const chosen =
    all.length < MOST_SENTENCES && opensWithAnswer(sentences, last, asked) ? (sentences[0] as Reading) : last;
  const figure = chooseFigure(chosen, results, asked);
  const rest = [
    last.folded.slice(last.figures.at(-1)?.end),
    ...sentences.slice(sentences.indexOf(last) + 1).map(({ folded }) => folded),
  ];
  return {
    sentence: chosen.text,
    figure: figure && !isHedged(chosen, figure, asked) ? figure : undefined,
    givesUp: chosen === last ? GIVES_UP.exec(rest.join(' '))?.[0] : undefined,
  };
}
