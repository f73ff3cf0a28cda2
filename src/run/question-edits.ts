import { join } from 'node:path';
import { sameValue } from '../digest/canonical.js';
import type { History } from '../ledger/history.js';
import { TercetError } from '../schema/error.js';
import type { Revised } from '../schema/ledger.js';
import type { Method } from '../schema/method.js';
import type { StoredQuestion } from '../schema/run.js';
import { RESTORE } from '../schema/stored.js';
import { listKeptQuestions, readQuestionSet, type StudyFiles } from '../sealed/question-changes.js';
import { buildRoster, commitmentsPath, type QuestionSet, questionSet } from '../sealed/question-set.js';
import { isStored, openIn } from '../store/files.js';

/** How a study's questions differ from those in its ledger. Only `revised` is analytic. */
export interface QuestionEdits {
  added: number;
  removed: number;
  reworded: number;
  revised: Revised;
}

interface Edited {
  runsDir: string;
  runsWhere: string;
  history: History;
  method: Method;
  set: QuestionSet;
  /** The columns that reach an arm. */
  asked: string[];
}

/** The cells that can decide a grade or a claim. A scorer or another kind of study may read any that its arms are not told. */
function pickLabels({ fields = {} }: StoredQuestion, { method, asked }: Edited): unknown {
  const { groupBy, clusterBy } = method.questions;
  const readsCells = method.kind !== 'answers' || method.scorers !== undefined;
  const isLabel = (name: string): boolean =>
    name === groupBy || name === clusterBy || (readsCells && !asked.includes(name));
  return Object.fromEntries(Object.entries(fields).filter(([name]) => isLabel(name)));
}

/** Each set of questions that the ledger has had since its first seal, the latest first. */
function listEarlierMethods({ ledger: { lines } }: History): Method[] {
  const sealedAt = lines.find(({ type }) => type === 'seal')?.seq ?? Number.POSITIVE_INFINITY;
  const methods = lines.filter((line) => line.type === 'method');
  const since = methods.slice(methods.findLastIndex(({ seq }) => seq < sealedAt)).reverse();
  return [...new Map(since.map(({ method }) => [commitmentsPath(method), method])).values()];
}

function selectQuestions(
  { commitments, questions }: QuestionSet,
  isKept: (index: number) => boolean,
): QuestionSet {
  return questionSet(
    buildRoster(commitments.filter((_, index) => isKept(index))),
    questions.filter((_, index) => isKept(index)),
  );
}

/** Undefined where the questions are as the ledger has them. */
export async function findQuestionEdits(edited: Edited): Promise<QuestionEdits | undefined> {
  const { runsDir, runsWhere, history, method, set } = edited;
  if (!history.method || commitmentsPath(history.method) === commitmentsPath(method)) return undefined;
  const files: StudyFiles = { has: (path) => isStored(join(runsDir, path)), open: openIn(runsDir) };
  const revised: Revised = { references: 0, exclusions: 0 };
  let edits: QuestionEdits | undefined;
  // A question that was taken out and comes back is held to what it last was.
  let unseen = set;
  for (const earlier of listEarlierMethods(history)) {
    const before = await readQuestionSet(files, earlier);
    if (!before && !edits) {
      const where = `${runsWhere}/${commitmentsPath(earlier)}`;
      throw new TercetError({
        code: 'damaged-file',
        what: 'The stored questions are missing.',
        where,
        fix: RESTORE,
      });
    }
    if (!before || before.questions.length === 0) continue;
    const kept = listKeptQuestions(before, unseen).filter(({ isReworded }) => !edits || !isReworded);
    for (const one of kept) {
      const pair = [before.questions[one.before], unseen.questions[one.after]] as StoredQuestion[];
      const [was, is] = pair.map((question) => pickLabels(question, edited));
      if (one.hasNewReference || !sameValue(was, is)) revised.references++;
      if (one.hasNewExclusion) revised.exclusions++;
    }
    edits ??= {
      added: set.questions.length - kept.length,
      removed: before.questions.length - kept.length,
      reworded: kept.filter(({ isReworded }) => isReworded).length,
      revised,
    };
    const seen = new Set(kept.map(({ after }) => after));
    unseen = selectQuestions(unseen, (index) => !seen.has(index));
    if (unseen.questions.length === 0) break;
  }
  return edits;
}
