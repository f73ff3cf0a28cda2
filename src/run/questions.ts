import { randomBytes } from 'node:crypto';
import { join, relative, resolve } from 'node:path';
import { type Dataset, readQuestions } from '../dataset/index.js';
import { canonical } from '../digest/canonical.js';
import { parseJson } from '../digest/json.js';
import { type FileDigest, hashing, lineBatches } from '../digest/lines.js';
import { createHasher } from '../digest/sha256.js';
import type { Edition } from '../editions/edition.js';
import { editionOf, NEWEST } from '../editions/index.js';
import { TercetError } from '../schema/error.js';
import type { Method } from '../schema/method.js';
import type { Question } from '../schema/question.js';
import type { StoredQuestion } from '../schema/run.js';
import { RESTORE } from '../schema/stored.js';
import { makeCommitter } from '../sealed/posed.js';
import {
  buildRoster,
  commitmentsPath,
  type QuestionSet,
  questionSet,
  questionsPath,
} from '../sealed/question-set.js';
import { isStored, readStored } from '../store/files.js';
import { suggestName } from '../store/nearest.js';
import { PartedDraft } from '../store/parted-files.js';
import { type LoadedStudy, openLedger } from '../store/workspace.js';

const SALT_BYTES = 12;

/** The edition that the study names, or else its ledger's, or else the newest. */
export function chooseEdition(loaded: LoadedStudy, history = openLedger(loaded).history): Edition {
  const named = loaded.study.grader.edition;
  const where = named ? loaded.file.place(['grader', 'edition']) : history.ledger.where;
  return editionOf(named ?? history.method?.edition ?? NEWEST.number, where);
}

export function readDataset(loaded: LoadedStudy, edition = chooseEdition(loaded)): Promise<Dataset> {
  const { root, dir, study } = loaded;
  const path = resolve(dir, study.dataset.path);
  const shown = relative(root, path);
  return readQuestions(
    path,
    {
      ...study.dataset,
      edition: edition.number,
      needsNoReference: ['none', 'scorer'].includes(study.grader.kind),
    },
    shown.startsWith('..') ? study.dataset.path : shown,
  );
}

/** The salt of each stored question, by id, in the stored order. */
async function storedSalts(
  { runsDir, runsWhere }: LoadedStudy,
  method: Method,
): Promise<Map<string, string>> {
  const path = questionsPath(method);
  const salts = new Map<string, string>();
  const file = hashing(isStored(join(runsDir, path)) ? readStored(join(runsDir, path)) : []);
  for await (const lines of lineBatches(file.chunks)) {
    for (const line of lines) {
      const question = parseJson(line) as StoredQuestion | undefined;
      if (question) salts.set(question.id, question.salt);
    }
  }
  if (file.digest().sha256 === method.questions.text.sha256) return salts;
  const what = "The stored questions are missing, or do not match the ledger's hash.";
  throw new TercetError({ code: 'damaged-file', what, where: `${runsWhere}/${path}`, fix: RESTORE });
}

/** Throws unless some question has the column. */
export function requireColumn(
  { file }: LoadedStudy,
  questions: Question[],
  name: string,
  key: string[],
): void {
  if (questions.some(({ fields }) => fields && Object.hasOwn(fields, name))) return;
  const names = [...new Set(questions.slice(0, 1000).flatMap(({ fields }) => Object.keys(fields ?? {})))];
  const options = questions.some(({ choices }) => choices)
    ? ' Options are no further column: every arm gets them, and `{{choices}}` places them in a prompt.'
    : '';
  throw file.error(key, {
    code: 'unknown-column',
    what: `The dataset has no further column "${name}".${options}`,
    fix: names.length > 0 ? suggestName(name, names) : 'Add the column to the dataset, or remove it here.',
  });
}

function checkSelection(loaded: LoadedStudy, questions: Question[]): void {
  const { dataset } = loaded.study;
  for (const key of ['groupBy', 'clusterBy'] as const) {
    const name = dataset[key];
    if (name !== undefined && name !== 'context') requireColumn(loaded, questions, name, ['dataset', key]);
  }
  if (dataset.exclude.length === 0) return;
  const ids = new Set(questions.map(({ id }) => id));
  const unknown = dataset.exclude.find((id) => !ids.has(id));
  if (unknown === undefined && new Set(dataset.exclude).size < ids.size) return;
  throw loaded.file.error(['dataset', 'exclude'], {
    code: 'bad-exclusion',
    what: unknown === undefined ? 'Every question is excluded.' : `No question has the id "${unknown}".`,
    fix: `List only the ids to leave out. \`tercet dataset ${loaded.where}\` prints them all.`,
  });
}

class Digester {
  private readonly hasher = createHasher();
  private bytes = 0;

  add(line: string): void {
    this.hasher.update(`${line}\n`);
    this.bytes += Buffer.byteLength(line) + 1;
  }

  digest(): FileDigest {
    return { sha256: this.hasher.hex(), bytes: this.bytes };
  }
}

/** The questions as they would be stored. Salts and order carry over, so an unchanged set has the same hash. */
export async function planQuestions(
  loaded: LoadedStudy,
  dataset: Dataset,
  before: Method | undefined,
  edition: number,
): Promise<{ set: QuestionSet; summary: Method['questions'] }> {
  checkSelection(loaded, dataset.questions);
  const salts = before ? await storedSalts(loaded, before) : new Map<string, string>();
  const fresh = randomBytes(SALT_BYTES * dataset.questions.length);
  let questions = dataset.questions.map((question, index): StoredQuestion => {
    const salt =
      salts.get(question.id) ?? fresh.toString('base64url', index * SALT_BYTES, (index + 1) * SALT_BYTES);
    return Object.assign(question, { salt });
  });
  if (salts.size === questions.length && questions.every(({ id }) => salts.has(id))) {
    const byId = new Map(questions.map((question) => [question.id, question]));
    questions = [...salts.keys()].flatMap((id) => byId.get(id) ?? []);
  }

  const { groupBy, clusterBy, unanswerableWhen, sample, exclude } = loaded.study.dataset;
  const excluded = new Set(exclude);
  const commit = makeCommitter(edition, { groupBy, clusterBy }, ({ id }) => excluded.has(id));
  const [text, committed] = [new Digester(), new Digester()];
  const commitments = questions.map((question) => {
    const line = canonical(question);
    const commitment = commit(question, line);
    text.add(line);
    committed.add(canonical(commitment));
    return commitment;
  });
  const summary = {
    count: questions.length,
    text: text.digest(),
    commitments: committed.digest(),
    groupBy,
    clusterBy,
    unanswerableWhen,
    sample: sample && { ...sample, of: dataset.total },
  };
  return { set: questionSet(buildRoster(commitments), questions), summary };
}

export function storeQuestions(runsDir: string, method: Method, set: QuestionSet): void {
  const files = { [questionsPath(method)]: set.questions, [commitmentsPath(method)]: set.commitments };
  for (const [path, values] of Object.entries(files)) {
    if (isStored(join(runsDir, path))) continue;
    const draft = new PartedDraft(join(runsDir, path));
    try {
      for (const value of values) draft.write(canonical(value));
      draft.commit();
    } finally {
      draft.discard();
    }
  }
}
