import { isTooDeepJson } from '../../../digest/depth.js';
import { asRecord, asText, isRecord, parseJson } from '../../../digest/json.js';
import type { Question } from '../../../schema/question.js';
import type { Edition } from '../../edition.js';

export const ERROR_TEXT = "The whole reply is a gateway's or a harness's error message.";

const LONGEST = 4000;
const LONGEST_LINE = 600;
const anyOf = (...patterns: string[]): string => `(?:${patterns.join('|')})`;

/** What goes wrong between a caller and a model. */
const TROUBLE = anyOf(
  'timed? ?out',
  'deadline.?exceeded',
  'rate.?limit(?:ed)?',
  'too many requests',
  'overloaded',
  'bad gateway',
  'gateway time-?out',
  '(?:service|server|model)(?: is)?(?: temporarily| currently)? unavailable',
  '(?:internal )?server error',
  'internal error',
  'no healthy upstream',
  '(?:connect(?:ion)?|network) ?(?:error|failure|refused|reset|closed|aborted)',
  'socket hang up',
  'fetch failed',
  'failed to (?:fetch|connect|generate|get a response)',
  'max(?:imum)? retries',
  'something went wrong',
  'quota exceeded',
  'unauthori[sz]ed',
  '(?:invalid|incorrect|missing) api.?key',
);
const SIGN = new RegExp(
  anyOf(
    TROUBLE,
    'upstream|gateway|quota|api.?key|context.(?:length|window)|try again|no response|empty response',
    '\\bE(?:CONN[A-Z]+|NOTFOUND|PIPE)\\b|\\bapi(?:\\b|[a-z]*error)|\\bhttp|(?:litellm|openai|anthropic)\\.\\w',
    '(?:request|generation|inference|completion|call) failed|bad ?request|model.{0,40}not found',
    '(?:status|code)\\W{1,3}[45]\\d\\d\\b|^\\W*error \\(?[45]\\d\\d\\)?:',
  ),
  'i',
);
/** Such as `Error:`, `[ERROR]`, `Error code: 429 -`, `HTTP 502:` and `openai.RateLimitError:`. */
const HEADING = new RegExp(
  `^${anyOf(
    '\\W{0,4}(?:[\\w.]+ ){0,2}[\\w.]*(?:error|exception)(?: code)?(?: \\(?\\d{3}\\)?)?(?:\\*\\*)? ?(?::|\\]|- )',
    '(?:an? (?:\\w+ )?)?error (?:occurred|while|during|calling|generating|communicating)\\b',
    'http(?:/[\\d.]+)? [45]\\d\\d\\b',
    'upstream connect error',
    'request failed with status',
  )}`,
  'i',
);
/** A status line, or a harness's bare marker. A question about errors may have one as its answer. */
const BARE = new RegExp(
  `^\\W{0,3}${anyOf(
    `(?:[45]\\d\\d:? )?(?:(?:the|upstream|request|connection|read|operation) ){0,3}${TROUBLE}(?: exceeded)?`,
    '(?:api.)?error',
  )}(?:\\W+please try again(?: later)?)?\\W{0,3}$`,
  'i',
);
const EXPLAINS =
  /\b(?:means|indicates|occurs when|happens when|is caused|refers to|usually|typically|answer is)\b/i;
const ABOUT_ERRORS = new RegExp(`${TROUBLE}|error|exception|\\bhttp|\\bstatus\\b|\\b[45]\\d\\d\\b`, 'i');
const ERROR_KEYS =
  /^(?:errors?|error_\w+|type|object|code|status|status_?code|message|details?|param|request_?id|success)$/i;

function isErrorObject(text: string): boolean {
  if (!/"(?:errors?|message|detail)"/.test(text) || isTooDeepJson(text)) return false;
  const value = parseJson(text);
  const body = asRecord(Array.isArray(value) && value.length === 1 ? value[0] : value);
  if (!Object.keys(body).every((key) => ERROR_KEYS.test(key))) return false;
  const said = body.error ?? body.errors ?? body.message ?? body.detail;
  if (isRecord(body.error) || body.object === 'error' || body.type === 'error') return true;
  // An `error` that is a number, or says false, is some calculation's.
  if (typeof body.error === 'string' && /[A-Za-z]/.test(body.error)) return true;
  return Boolean(said) && SIGN.test(asText(body));
}

/** One line that a program wrote, perhaps above its stack or the body that it got. */
function isErrorLine(text: string): boolean {
  if (!HEADING.test(text)) return false;
  const [line = '', ...below] = text.split('\n');
  const isAlone = below.every((next) => /^(?:\s|[{}[\]]|$)/.test(next));
  return isAlone && line.length <= LONGEST_LINE && SIGN.test(text) && !EXPLAINS.test(line);
}

function isTraceback(text: string): boolean {
  if (!text.startsWith('Traceback (most recent call last):')) return false;
  const last = text.slice(text.lastIndexOf('\n') + 1);
  return /^[\w.]+(?::|$)/.test(last) && SIGN.test(last);
}

const isErrorPage = (text: string): boolean =>
  /^<(?:!doctype|html)/i.test(text) && /<title>[^<]*\b(?:429|5\d\d)\b[^<]*<\/title>/i.test(text);

/** Whether the whole of a text is a failure's message. With its question, an answer that quotes one is told apart. */
export function isErrorText(whole: string, question?: Question): boolean {
  if (whole.length > LONGEST) return false;
  const text = whole.trim();
  const isPlain = isErrorLine(text) || isErrorObject(text) || isTraceback(text) || isErrorPage(text);
  if (!isPlain && !BARE.test(text)) return false;
  if (!question) return true;
  const expected = [question.reference ?? question.originalReference ?? [], question.choices ?? []].flat();
  if (expected.some((answer) => /[A-Za-z]/.test(answer) && ABOUT_ERRORS.test(answer))) return false;
  if (question.question.includes(text) || question.context?.includes(text)) return false;
  return isPlain || !ABOUT_ERRORS.test(question.question.replace(/\d/g, ''));
}

/** Such a row is a failed call, whether tercet made the call or imported it. */
export function failErrorText(gradeRow: Edition['gradeRow']): Edition['gradeRow'] {
  return (question, row, arm, grader) => {
    const graded = gradeRow(question, row, arm, grader);
    const { text } = graded.reply;
    if (row.error || !isErrorText(text, question)) return graded;
    // A model may report what its tool told it.
    if (row.calls?.some(({ result }) => result.includes(text.trim()))) return graded;
    return gradeRow(question, { ...row, error: { message: ERROR_TEXT } }, arm, grader);
  };
}
