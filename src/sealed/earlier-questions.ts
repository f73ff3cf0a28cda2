import { canonical, sameValue } from '../digest/canonical.js';
import type { FileDigest } from '../digest/lines.js';
import { createHasher } from '../digest/sha256.js';
import type { EarlierQuestions } from '../schema/ledger.js';
import type { Method } from '../schema/method.js';
import type { StoredQuestion } from '../schema/run.js';
import { makeCommitter } from './posed.js';
import { buildRoster, type QuestionSet, questionSet } from './question-set.js';

const getAsked = ({ reference, answerable, originalReference, fields, ...asked }: StoredQuestion): unknown =>
  asked;

/** The present question, with the cells that the series was told. Undefined where it was asked something else. */
function share(
  own: StoredQuestion,
  now: StoredQuestion,
  columns: string[],
  gone: string[],
): StoredQuestion | undefined {
  const isKept = (name: string): boolean =>
    gone.includes(name) || sameValue(own.fields?.[name] ?? null, now.fields?.[name] ?? null);
  if (!sameValue(getAsked(own), getAsked(now)) || !columns.every(isKept)) return undefined;
  const told = Object.entries(own.fields ?? {}).filter(([name]) => gone.includes(name));
  return told.length > 0 ? { ...now, fields: { ...now.fields, ...Object.fromEntries(told) } } : now;
}

/**
 * An earlier series' questions under an amendment. One that it shares takes the present reference, labels and
 * exclusion. No exclusion is lifted, since the series may hold no answer to that question.
 */
export function amendQuestions(
  own: QuestionSet,
  now: QuestionSet,
  method: Method,
  columns: string[] = [],
): QuestionSet {
  const gone = columns.filter(
    (name) => !now.questions.some(({ fields }) => fields && Object.hasOwn(fields, name)),
  );
  const excluded = new Set<string>();
  const questions = own.questions.map((question, index) => {
    const place = now.indexOfId.get(question.id) ?? -1;
    const present = now.questions[place];
    const shared = present && share(question, present, columns, gone);
    if (own.commitments[index]?.excluded || (shared && now.commitments[place]?.excluded))
      excluded.add(question.id);
    return shared ?? question;
  });
  const commit = makeCommitter(method.edition, method.questions, ({ id }) => excluded.has(id));
  return questionSet(buildRoster(questions.map((question) => commit(question))), questions);
}

function digestLines(values: unknown[]): FileDigest {
  const hasher = createHasher();
  const encoder = new TextEncoder();
  let bytes = 0;
  for (const value of values) {
    const line = encoder.encode(`${canonical(value)}\n`);
    hasher.update(line);
    bytes += line.length;
  }
  return { sha256: hasher.hex(), bytes };
}

export const digestQuestions = ({ questions, commitments }: QuestionSet): EarlierQuestions => ({
  text: digestLines(questions),
  commitments: digestLines(commitments),
});
