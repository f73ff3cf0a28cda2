import { IGNORABLE } from '../../portable/symbol-tables.js';
import { compose, lowerCase, toClass } from '../../portable/unicode.js';
import { allMatches } from './patterns.js';
import { flattenTables } from './tables.js';

const ANSWER_KEYS = [
  'finalanswer',
  'answer',
  'antwort',
  'respuesta',
  'reponse',
  'réponse',
  'jawab',
  'result',
  'value',
  'response',
  'output',
  'text',
];
const SIDE_KEYS =
  /reason|think|thought|rationale|explan|confiden|source|quote|evidence|citation|page|calculation|step|note/i;
const UNIT_KEYS = ['scale', 'unit', 'units', 'currency'];
const CURRENCY_FIRST = /^([A-Z]{3}(?= )|[$€£]) ?(\w{1,12})$/;
const DEEPEST = 4;
/** What a null answer says. */
const NO_ANSWER = 'No answer given.';

function render(value: unknown, depth: number): string {
  if (value === null) return NO_ANSWER;
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  if (typeof value !== 'object') return String(value);
  if (depth > DEEPEST) return '';
  if (Array.isArray(value)) return value.map((item) => render(item, depth + 1)).join(', ');
  const entries = Object.entries(value);
  const named = new Map(entries.map(([key, item]) => [lowerCase(key).replace(/[_ -]/g, ''), item]));
  const key = ANSWER_KEYS.find((name) => named.has(name));
  if (key === undefined) {
    const main = entries.filter(([name]) => !SIDE_KEYS.test(name));
    return (main.length > 0 ? main : entries)
      .map(([name, item]) => `${name.replaceAll('_', ' ')}: ${render(item, depth + 1)}`)
      .join('\n');
  }
  const answer = render(named.get(key), depth + 1);
  const units = UNIT_KEYS.map((name) => named.get(name))
    .filter((unit) => typeof unit === 'string')
    .map((unit) => unit.replace(CURRENCY_FIRST, '$2 $1'));
  return answer.trim() === '' ? NO_ANSWER : [answer, ...units].join(' ');
}

const ANSWER_FIELD =
  /["'](?:final_?)?answer["'] ?: {0,3}(?:"((?:[^"\\]|\\.){0,2000})"|'([^']{0,2000})'|(-?[\d.]{1,30}|null|None))/gi;

function fromJson(text: string): string | undefined {
  const open = text.indexOf('{');
  const close = text.lastIndexOf('}');
  if (open < 0) return undefined;
  const around = (text.slice(0, open) + text.slice(close + 1)).replace(/```(?:json)?|[[\]]/gi, '');
  try {
    if (around.trim() === '' || /"(?:final_?)?answer"/i.test(text)) {
      return render(JSON.parse(text.slice(open, close + 1)), 0) || undefined;
    }
  } catch {
    // Models often write almost-JSON, whose answer field can still be read.
  }
  const field = allMatches(ANSWER_FIELD, text).at(-1);
  if (!field) return undefined;
  return (field[1] ?? field[2] ?? field[3]?.replace(/null|None/, '')) || NO_ANSWER;
}

const BOX = new RegExp(
  '\\\\(?:boxed|fbox) ?\\{((?:[^{}]|\\{(?:[^{}]|\\{[^{}]{0,80}\\}){0,80}\\}){1,300})\\}' +
    '(?:\\$|\\\\\\))?( (?:thousand|million|billion|percent)\\b|\\\\?%)?',
  'g',
);

function fromBox(text: string): string | undefined {
  const boxes = allMatches(BOX, text);
  const [last, previous] = [boxes.at(-1), boxes.at(-2)];
  if (!last) return undefined;
  const between = previous ? text.slice(previous.index + previous[0].length, last.index) : '';
  return `${/^\W{0,6}or\W{0,6}$/.test(between) ? `${previous?.[1]} or ` : ''}${last[1]}${last[2] ?? ''}`;
}

function fromTag(text: string): string | undefined {
  const open = allMatches(/<(?:final_?)?answer>/gi, text).at(-1);
  if (!open) return /(?:^|\n)#### ?(-?\$?\d[\d,.]{0,30})$/.exec(text)?.[1];
  return (
    text
      .slice(open.index + open[0].length)
      .split(/<\/(?:final_?)?answer>/i, 1)[0]
      ?.trim() || undefined
  );
}

const SYMBOLS: Record<string, string> = {
  times: ' × ',
  cdot: ' × ',
  div: ' / ',
  approx: ' ≈ ',
  euro: '€',
  pounds: '£',
};

const grouped = (term: string): string => (/.[-+−×*/]|\\times/.test(term) ? `(${term})` : term);

function withoutLatex(text: string): string {
  return text
    .replace(/\{([,.])\}/g, '$1')
    .replace(/\$(\\\$[\d,.]{1,30})\$/g, '$1')
    .replace(/\\(?:text(?:bf|it|rm)?|math(?:bf|rm|it)|mbox) ?\{([^{}]{0,200})\}/g, '$1')
    .replace(/\\[dt]?frac\{(\d{1,3})\}\{(\d{1,3})\}/g, '$1/$2')
    .replace(
      /\\[dt]?frac\{([^{}]{0,200})\}\{([^{}]{0,200})\}/g,
      (_, top: string, bottom: string) => `${grouped(top)} / ${grouped(bottom)}`,
    )
    .replace(/\^\{(-?\d{1,3})\}/g, '^$1')
    .replace(/\\(times|cdot|div|approx|euro|pounds)\b ?/g, (_, name: string) => SYMBOLS[name] ?? '')
    .replace(/\\(?:left|right|quad|[[\]()!])|\$\$/g, '')
    .replace(/\\[,; ]/g, ' ')
    .replace(/\\([%$&_#])/g, '$1');
}

const MARKED_UP = /[^ a-zA-Z0-9.,'$%?;:()-]| {2}|^- /;
const NUMBERED = /^ ?\d{1,2}[.)] (?=\S)/gm;
const INVISIBLE = new RegExp(`[${toClass(IGNORABLE)}\\r]`, 'gu');
const ENTITIES: Record<string, string> = { amp: '&', nbsp: ' ', quot: '"', lt: '<', gt: '>' };

function withoutMarkdown(text: string): string {
  return (text.includes('|') ? flattenTables(text) : text)
    .replace(/```[a-z]{0,12}\n|`|\*\*|__|<\/?(?:b|i|u|em|strong|p|span|code|div)>/g, '')
    .replace(
      /~~[^~\n]{1,200}~~|(?<=\S ?)\[\^?\d{1,3}\^?\]|【[^】]{0,60}】|(?<![m\d])[⁰¹²³⁴-⁹]|(?<=\d{4})[⁰¹²³⁴-⁹]/g,
      '',
    )
    .replace(/\[([^\][\n]{1,200})\]\([^()\s]{1,400}\)/g, '$1')
    .replace(/(?<![\w*)])[*_]([^\s*_][^*_\n]{0,200})(?<! )[*_](?![\w(])/g, '$1')
    .replace(/&(amp|nbsp|quot|lt|gt);/g, (_, name: string) => ENTITIES[name] ?? '')
    .replace(/[ \t]+/g, ' ')
    .replace(/(?<=^|[:=] |\b(?:is|was) )− (?=[\d$€£])/g, '−')
    .replace(/^ ?(?:#{1,6}|>) /gm, '')
    .replace(/^ ?[-*+•●] (?=\S)/gm, '• ');
}

/** The same text with no Markdown, LaTeX or footnote marks. List items start with a bullet. */
export function plainText(text: string): string {
  if (!MARKED_UP.test(text)) return text;
  const visible = compose(text).replace(INVISIBLE, '');
  const plain = withoutMarkdown(visible.includes('\\') ? withoutLatex(visible) : visible).trim();
  // One "7." alone is an answer or a day of the month.
  return allMatches(NUMBERED, plain).length > 1 ? plain.replace(NUMBERED, '• ') : plain;
}

/** The answer field, box or tag of a reply that has one; otherwise the whole reply. As plain text. */
export function unwrap(text: string): string {
  if (!MARKED_UP.test(text)) return text;
  const tagged = fromTag(text) ?? text;
  const field = fromJson(tagged) ?? tagged;
  return plainText(fromBox(field) ?? field) || text;
}
