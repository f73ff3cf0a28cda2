import { canonical } from '../digest/canonical.js';
import { asText } from '../digest/json.js';
import { type Chunks, lineBatches } from '../digest/lines.js';
import { createHasher, sha256, short } from '../digest/sha256.js';
import type { Method } from '../schema/method.js';
import { Commitment, StoredQuestion } from '../schema/run.js';
import { parseStored } from '../schema/stored.js';

/** What is public of a study's questions. A question's place in the list is its index everywhere. */
export interface Roster {
  commitments: Commitment[];
  indexOfKey: Map<string, number>;
}

export interface QuestionSet extends Roster {
  questions: StoredQuestion[];
  indexOfId: Map<string, number>;
}

export const questionsPath = ({ questions }: Method): string =>
  `questions/${short(questions.text.sha256)}.jsonl`;
export const commitmentsPath = ({ questions }: Method): string =>
  `questions/${short(questions.commitments.sha256)}.commitments.jsonl`;

export function buildRoster(commitments: Commitment[]): Roster {
  return { commitments, indexOfKey: new Map(commitments.map(({ key }, index) => [key, index])) };
}

export function questionSet(roster: Roster, questions: StoredQuestion[]): QuestionSet {
  return { ...roster, questions, indexOfId: new Map(questions.map(({ id }, index) => [id, index])) };
}

/** The places of the questions that are not excluded. */
export const countedIndexes = ({ commitments }: Roster): number[] =>
  [...commitments.keys()].filter((index) => !commitments[index]?.excluded);

export const countedQuestions = ({ questions, commitments }: QuestionSet): StoredQuestion[] =>
  questions.filter((_, index) => !commitments[index]?.excluded);

/** Makes each question's commitment, in order: clusters are numbered as they first appear. */
export function committer(
  by: { groupBy?: string; clusterBy?: string },
  excluded: (question: StoredQuestion) => boolean,
): (question: StoredQuestion, line?: string) => Commitment {
  const clusters = new Map<string, number>();
  const cell = (question: StoredQuestion, column: string): string =>
    asText(question.fields?.[column] ?? (column === 'context' ? question.context : undefined)).trim();
  const clusterOf = (question: StoredQuestion, column: string): number => {
    // A question with an empty cell is a cluster of its own.
    const name = cell(question, column) || `\n${question.id}`;
    if (!clusters.has(name)) clusters.set(name, clusters.size);
    return clusters.get(name) ?? 0;
  };
  return (question, line = canonical(question)) => ({
    key: sha256(question.salt + question.id).slice(0, 16),
    sha256: sha256(line),
    answerable: question.answerable,
    choices: question.choices?.length,
    relabelled: question.originalReference ? true : undefined,
    group: by.groupBy === undefined ? undefined : cell(question, by.groupBy),
    cluster: by.clusterBy === undefined ? undefined : clusterOf(question, by.clusterBy),
    excluded: excluded(question) ? true : undefined,
  });
}

export async function readRoster(chunks: Chunks, where: string): Promise<Roster> {
  const commitments: Commitment[] = [];
  for await (const lines of lineBatches(chunks)) {
    for (const line of lines) commitments.push(parseStored(Commitment, line, where, commitments.length + 1));
  }
  return buildRoster(commitments);
}

export async function readStoredQuestions(chunks: Chunks, where: string): Promise<StoredQuestion[]> {
  const questions: StoredQuestion[] = [];
  for await (const lines of lineBatches(chunks)) {
    for (const line of lines) questions.push(parseStored(StoredQuestion, line, where, questions.length + 1));
  }
  return questions;
}

/**
 * A hash of all that an arm can be told of the questions, and of the record that its answers are verified
 * against. References are no part of it, nor is the order.
 */
export function askedHash(questions: StoredQuestion[], columns: string[] = []): string {
  const hasher = createHasher();
  for (const { salt, id, question, context, choices, history, fields } of questions.toSorted((a, b) =>
    a.id < b.id ? -1 : 1,
  )) {
    const cells = columns.map((name) => fields?.[name] ?? null);
    // A question with no options or earlier turns is hashed as it was before any had them.
    const asked: unknown[] = [salt, id, question, context ?? null, cells, ...(choices ? [choices] : [])];
    if (history) asked.push({ history });
    hasher.update(`${canonical(asked)}\n`);
  }
  return hasher.hex();
}
