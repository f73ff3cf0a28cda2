import type { AmendmentRecord, History } from '../../ledger/history.js';
import type { Outcome } from '../../schema/outcome.js';
import type { Reference } from '../../schema/question.js';
import { type OutcomeTable, readTable } from '../../sealed/outcome-table.js';
import {
  listRevisions,
  readQuestionSet,
  readRevised,
  type StudyFiles,
} from '../../sealed/question-changes.js';
import type { QuestionSet } from '../../sealed/question-set.js';

/** A question as it stood at an amendment. It may have no page. */
export interface NamedQuestion {
  key: string;
  number: number;
  /** Absent where the questions are private. */
  text?: { id: string; question: string };
}

export interface RevisedQuestion extends NamedQuestion {
  /** `private` stands for a change to a line whose text is not published. */
  reference?: { from: Reference; to: Reference } | 'private';
  /** Where that changed: whether it is excluded from here on. */
  excluded?: boolean;
}

/** The rows of one question that moved alike. */
export interface MovedRows extends NamedQuestion {
  from: Outcome | null;
  to: Outcome | null;
  runs: string[];
}

export interface AmendmentModel extends AmendmentRecord {
  revised: RevisedQuestion[];
  /** In the published runs. The others have only their counts. */
  moves: MovedRows[];
}

function nameQuestion({ commitments, questions }: QuestionSet, index: number): NamedQuestion {
  const stored = questions[index];
  const text = stored && { id: stored.id, question: stored.question };
  return { key: commitments[index]?.key ?? '', number: index + 1, text };
}

async function readMoves(
  history: History,
  { line, runs }: AmendmentRecord,
  files: StudyFiles,
): Promise<MovedRows[]> {
  const sets = new Map<string, Awaited<ReturnType<typeof readQuestionSet>>>();
  const moves = new Map<string, MovedRows>();
  for (const { run } of runs.filter(({ moved }) => moved > 0)) {
    const assessments = history.runs.get(run)?.assessments ?? [];
    const place = assessments.findIndex(({ seq }) => seq === line.seq);
    const paths = assessments.slice(place - 1, place + 1).map(({ folder }) => `${folder}/outcomes.jsonl`);
    const method = assessments[place]?.method;
    if (!method || !paths.every(files.has)) continue;
    // A run of an earlier series is graded again on its own questions.
    const { sha256 } = method.questions.commitments;
    const set = sets.get(sha256) ?? (await readQuestionSet(files, method));
    sets.set(sha256, set);
    if (!set) continue;
    const tables = await Promise.all(paths.map((path) => readTable(files.open(path), set, path)));
    const [before, after] = tables as [OutcomeTable, OutcomeTable];
    for (const index of set.commitments.keys()) {
      const [from, to] = [before.outcome(index) ?? null, after.outcome(index) ?? null];
      if (from === to) continue;
      const name = `${sha256} ${index} ${from} ${to}`;
      const alike = moves.get(name) ?? { ...nameQuestion(set, index), from, to, runs: [] };
      alike.runs.push(run);
      moves.set(name, alike);
    }
  }
  return [...moves.values()].sort((a, b) => a.number - b.number);
}

/** The questions that each line of the ledger revised, by the line's number. */
async function readRevisedQuestions(
  history: History,
  files: StudyFiles,
): Promise<Map<number, RevisedQuestion[]>> {
  const found = new Map<number, RevisedQuestion[]>();
  for (const revision of listRevisions(history, files)) {
    const read = await readRevised(files, revision);
    if (!read) continue;
    const { before, after } = read;
    const revised = read.revised.map((kept): RevisedQuestion => {
      const from = before.questions[kept.before]?.reference ?? null;
      const to = after.questions[kept.after]?.reference ?? null;
      const unseen = kept.hasNewReference === undefined ? 'private' : undefined;
      return {
        ...nameQuestion(after, kept.after),
        reference: kept.hasNewReference ? { from, to } : unseen,
        excluded: kept.hasNewExclusion ? after.commitments[kept.after]?.excluded === true : undefined,
      };
    });
    found.set(revision.line.seq, revised);
  }
  return found;
}

/**
 * Each amendment, and each change that lacks one, with what it did to questions and rows. It reads published
 * files alone.
 */
export async function readAmendments(history: History, files: StudyFiles): Promise<AmendmentModel[]> {
  const revised = await readRevisedQuestions(history, files);
  const records = [...history.amendments, ...history.unamended];
  for (const line of history.ledger.lines) {
    if (line.type !== 'method' || !revised.get(line.seq)?.length) continue;
    if (records.some((record) => record.line === line)) continue;
    records.push({ line, from: line.method.version, reason: '', changes: [], runs: [] });
  }
  const models: AmendmentModel[] = [];
  for (const record of records.sort((a, b) => a.line.seq - b.line.seq)) {
    const moves = await readMoves(history, record, files);
    models.push({ ...record, revised: revised.get(record.line.seq) ?? [], moves });
  }
  return models;
}
