import { allMatches, matchAt } from '../../1/rules/text/patterns.js';

/** An answer that a response marks as its answer. */
export interface Declared {
  text: string;
  /** A `box` holds a formula. A `mark` is a tag, a field or a closing line. What is `said` stands in a sentence. */
  how: 'box' | 'mark' | 'said';
  start: number;
  end: number;
}

/** Only so many declarations are read, from the last one back, and only so much of each. */
const [MOST, LONGEST] = [12, 2_000];

const BOX = /\\(?:boxed|fbox|framebox)(?: ?\{| (?=[-\w]))/g;
const AFTER_BOX = /(?:\$|\\\))? ?(?:(?:thousand|million|billion|trillion|percent|pct)\b|\\?%)/y;
const BETWEEN_BOXES =
  /^(?:[\s$,]|\\[()[\],;]|\\q?quad|\\text\{|\})*(and|or)?(?:[\s$]|\\[()[\],;]|\\q?quad|\}|\w ?=)*$/;

function readBox(text: string, { 0: opener, index: start }: RegExpExecArray): Declared | undefined {
  const from = start + opener.length;
  let end = opener.endsWith('{') ? from : from + (matchAt(/[^$\s]*/y, text, from)?.[0].length ?? 0) + 1;
  for (let depth = opener.endsWith('{') ? 1 : 0; depth > 0; end++) {
    if (end >= Math.min(text.length, from + LONGEST)) return undefined;
    if (text[end] === '\\') end++;
    else if (text[end] === '{') depth++;
    else if (text[end] === '}') depth--;
  }
  const inside = text.slice(from, end - 1).trim();
  const unit = matchAt(AFTER_BOX, text, end)?.[0].replace(/^(?:\$|\\\))/, '') ?? '';
  return inside === '' ? undefined : { text: inside + unit, how: 'box', start, end };
}

/** Boxes side by side are one answer, as in "\boxed{2} or \boxed{5}". */
function listBoxes(text: string): Declared[] {
  const boxes: Declared[] = [];
  for (const opener of allMatches(BOX, text).slice(-MOST)) {
    const [box, previous] = [readBox(text, opener), boxes.at(-1)];
    if (!box) continue;
    const gap = previous && box.start >= previous.end ? text.slice(previous.end, box.start) : '';
    const between = gap.length < 40 && /,|and|or/.test(gap) ? BETWEEN_BOXES.exec(gap) : null;
    if (previous && between && previous.text !== box.text) {
      boxes[boxes.length - 1] = {
        ...box,
        text: `${previous.text}${between[1] ? ` ${between[1]}` : ','} ${box.text}`,
      };
    } else boxes.push(box);
  }
  return boxes;
}

const FOREIGN =
  'antwort|respuesta|r[ée]ponse|risposta|resposta|antwoord|jawaban(?:nya)?|jawab|jibu|cevap|odpowiedź';
const UNSPACED =
  '[Оо]твет|答案|答え|答(?=[:：])|정답|답(?=[:은])|উত্তর|उत्तर|สรุปคำตอบ|คำตอบ|సమాధానం|الإجابة|الجواب';
const MARKER = new RegExp(
  `\\b(?:answer|${FOREIGN})s?(?: \\([^()\\n]{1,30}\\))?(?: to (?:the|this|your) [a-z]{2,12}| here` +
    '| finale?)?[*_]{0,2}' +
    '(?: ?[:=：]|,? (?:is|are|(?:would|should|must|will|has to) be|seems to be|lautet|ist|est?|è|é|adalah' +
    '|ni)(?![a-z]))' +
    '|^[#* ]{0,8}(?:final )?answer[* ]{0,4}$|\\bfinal (?:result|value|solution)[*_]{0,2}(?::| is\\b)' +
    `|(?:${UNSPACED})(?: ?[:：]| ?(?:是|为|為|は|은|হলো?|है|คือ|هي|هو|—))`,
  'gim',
);
const NOT_ITS_OWN = new RegExp(
  '\\b(?:wrong|incorrect|tempting|common|naive|intuitive|initial|first|previous|earlier|original|your' +
    '|if|whether|suppose|assume|(?:some|many|people|others|might|may) (?:say|think|expect)(?: that)?' +
    '|(?:know|sure) what|each|an|no|other|another|possible)(?: the)? $',
  'i',
);
const CLOSING_LINE = /(?:^|\n)(?:A:|####) ?(?=[^\n]+$)|(?:^|\s)#### ?(?=-?\$?\d[\d,.]{0,30}(?:\n|$))/g;
const OPENING = /[\s:：*_]{0,40}/y;
const DISPLAY = /\\\[[\s\S]{0,2000}?\\\]|\$\$[\s\S]{0,2000}?\$\$|```[\s\S]{0,2000}?```/y;
const LINE = /[^\n]{0,2000}/y;

/** The rest of the line, or the next line where nothing is left of this one. */
function readAfter(text: string, at: number, how: Declared['how']): Declared {
  const start = at + (matchAt(OPENING, text, at)?.[0].length ?? 0);
  const written = (matchAt(DISPLAY, text, start) ?? matchAt(LINE, text, start))?.[0] ?? '';
  const bare = written.replace(/^```[a-z]*\n|`+|(?<!\d)\*\*|\*\*(?![\d(])|\.? I hope it is correct.*/g, '');
  return { text: bare.trim(), how, start: at - 1, end: start + written.length };
}

function listMarked(text: string): Declared[] {
  const said = allMatches(MARKER, text)
    .slice(-MOST)
    .filter(({ index }) => !NOT_ITS_OWN.test(text.slice(Math.max(0, index - 24), index)))
    .map(({ 0: marker, index }) => {
      const declared = readAfter(text, index + marker.length, 'said');
      const opensLine = /(?:^|\n)[#*_ ]*(?:final )?$/i.test(text.slice(Math.max(0, index - 16), index));
      const closes = opensLine && /(?:[:：*]|answer)$/i.test(marker) && declared.end === text.length;
      return closes ? { ...declared, how: 'mark' as const } : declared;
    });
  const closing = allMatches(CLOSING_LINE, text).at(-1);
  return closing ? [...said, readAfter(text, closing.index + closing[0].length, 'mark')] : said;
}

function listTagged(text: string): Declared[] {
  const open = allMatches(/<(?:final_?)?answer>/gi, text).at(-1);
  if (!open) return [];
  const [inside = ''] = text.slice(open.index + open[0].length).split(/<\/(?:final_?)?answer>/i, 1);
  return [
    { text: inside.trim(), how: 'mark', start: open.index, end: open.index + open[0].length + inside.length },
  ];
}

const FIELD = /["'](?:final[_ ]?)?answer["'] ?: {0,3}(?:"((?:[^"\\]|\\.){0,2000})"|'([^']{0,2000})')?/gi;

/** Where a response is JSON, or has an answer field, only that field counts. Its text is undefined if it has none. */
export function readField(text: string): { text: string | undefined } | undefined {
  if (!text.includes('{')) return undefined;
  const fields = allMatches(FIELD, text);
  const field = fields.findLast(([all]) => /^.final/i.test(all)) ?? fields.at(-1);
  if (!field) return /^(?:```(?:json)?\s*)?\[?\s*\{\s*"/.test(text) ? { text: undefined } : undefined;
  const inside = (field[1] ?? field[2])?.replace(
    /\\(?:u([\da-f]{4})|(["\\])|n(?![a-z]))/gi,
    (_, hex, char) => (hex ? String.fromCharCode(Number.parseInt(hex, 16)) : (char ?? '\n')),
  );
  return { text: inside };
}

const MAY_DECLARE = /[\\<#\u0400-\u1fff\u3000-\uffff]|A:|an[st]w|r[eéi]s?p|ja?wab|jibu|cevap|odpo|final/i;

/** What a response declares as its answer, the last one first. */
export function listDeclared(text: string): Declared[] {
  if (!MAY_DECLARE.test(text)) return [];
  const boxes = listBoxes(text);
  const marked = [...listMarked(text), ...listTagged(text)].filter(
    ({ text, start }) => text !== '' && !boxes.some((box) => box.start < start && start < box.end),
  );
  return [...boxes, ...marked].sort((one, other) => other.start - one.start);
}

/** What follows the last place where a response has the study's own marker. */
export function readAfterMarker(text: string, marker: string | undefined): string | undefined {
  const at = marker ? text.lastIndexOf(marker) : -1;
  return (marker && at >= 0 && readAfter(text, at + marker.length, 'mark').text) || undefined;
}

const SENTENCE_END = /(?<!\b(?:approx|ca|[Rr]s|[Nn]o|vs))[.?](?= +[A-Z(*]|$)|(?<![\d)a-z])!|[。।]/;

export function cutSentence(text: string): string {
  const end = text.search(SENTENCE_END);
  return end > 0 ? text.slice(0, end) : text;
}

const SECOND_THOUGHTS = new RegExp(
  '\\b(?:wait|actually|correction|oops|sorry|edit|h(?:old|ang) on|mis(?:read|spoke|calculated)' +
    "|scratch that|i mean|mistake|second thought|(?:that|this)(?:'s| is) (?:wrong|incorrect|not right)" +
    '|or (?:maybe|perhaps|possibly|it)|(?:could|might|may) (?:also |well )?be|no, )',
  'i',
);

/** The response goes on, past its declared answer, to take it back or to offer another. */
export function hasSecondThoughts(text: string, declared: Declared): boolean {
  return declared.how !== 'box' && SECOND_THOUGHTS.test(text.slice(declared.start));
}
