import { sha256 } from '../digest/sha256.js';
import type { Exchange, ResponseRow } from '../schema/row.js';
import type { ArmSettings, StoredQuestion } from '../schema/run.js';

export const SHORTEST_REMOVED = 1000;
/** More than any request holds. A forged row could otherwise grow without bound. */
const MOST_CHARACTERS = 100_000_000;

type Texts = NonNullable<ResponseRow['texts']>;
type Arm = Pick<ArmSettings, 'system'>;

/** Each is sealed elsewhere, once: with the questions, or in the run's settings. */
const listTexts = (
  { context, question }: StoredQuestion,
  { system }: Arm,
): Record<Texts[string], string | undefined> => ({
  context,
  question,
  system,
});

// The salt keeps a private text from being guessed.
const makeMark = (salt: string, text: string): string => `{{${sha256(salt + text).slice(0, 32)}}}`;

/** The row, with each string in its requests changed. */
function mapRequests<Row extends Exchange>(row: Row, change: (text: string) => string): Row {
  const map = (request: unknown): unknown =>
    request &&
    JSON.parse(JSON.stringify(request, (_, value) => (typeof value === 'string' ? change(value) : value)));
  const turns = row.turns?.map((turn) => ({ ...turn, request: map(turn.request) }));
  return { ...row, request: map(row.request), ...(turns && { turns }) };
}

/** Puts a hash in place of each long text that the requests repeat, and lists those in `texts`. */
export function removeTexts(
  exchange: Exchange,
  question: StoredQuestion,
  arm: Arm,
): Exchange & { texts?: Texts } {
  let row = exchange;
  const texts: Texts = {};
  for (const [name, text] of Object.entries(listTexts(question, arm))) {
    if (!text || text.length < SHORTEST_REMOVED) continue;
    const mark = makeMark(question.salt, text);
    let [isFound, isAmbiguous] = [false, false];
    const shorter = mapRequests(row, (value) => {
      isAmbiguous ||= value.includes(mark);
      isFound ||= value.includes(text);
      return value.replaceAll(text, mark);
    });
    if (!isFound || isAmbiguous) continue;
    row = shorter;
    texts[mark] = name as Texts[string];
  }
  return row === exchange ? exchange : { ...row, texts };
}

/** The row with its requests as they were sent. Undefined where a hash is not that of the text it names. */
export function restoreTexts(
  stored: ResponseRow,
  question: StoredQuestion,
  arm: Arm,
): ResponseRow | undefined {
  if (!stored.texts) return stored;
  let { texts, ...row } = stored;
  let added = 0;
  for (const [mark, name] of Object.entries(texts)) {
    const text = listTexts(question, arm)[name];
    if (text === undefined || makeMark(question.salt, text) !== mark) return undefined;
    row = mapRequests(row, (value) => {
      const pieces = value.split(mark);
      added += (pieces.length - 1) * text.length;
      return added > MOST_CHARACTERS ? value : pieces.join(text);
    });
  }
  return added > MOST_CHARACTERS ? undefined : row;
}
