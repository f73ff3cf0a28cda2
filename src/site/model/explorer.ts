import type { z } from 'zod';
import { lineBatches, type Open, readText } from '../../digest/lines.js';
import { editionOf } from '../../editions/index.js';
import type { History } from '../../ledger/history.js';
import { allVisible } from '../../prose/visible.js';
import { GradeRow, Judgment, ResponseRow } from '../../schema/row.js';
import { Settings, StoredQuestion } from '../../schema/run.js';
import { parseStored } from '../../schema/stored.js';
import { restoreTexts } from '../../sealed/long-texts.js';
import { differsBetweenRuns, type OutcomeTable } from '../../sealed/outcome-table.js';
import { questionsPath } from '../../sealed/question-set.js';
import type { AnswerModel, ArmAnswers, QuestionModel, ScoreModel } from '../explorer/question.js';
import { listScorers } from '../words/values.js';
import { buildAnswer, clipped, readJudgment, readMessages, type StoredAnswer } from './answer.js';
import type { OpenStudy } from './study.js';

/** Whether one of these values follows the opening, at any depth of the line's JSON. */
function mentions(line: string, opening: string, wanted: ReadonlySet<string>): boolean {
  for (let at = line.indexOf(opening); at >= 0; at = line.indexOf(opening, at + 1)) {
    const start = at + opening.length;
    if (wanted.has(line.slice(start, line.indexOf('"', start)))) return true;
  }
  return false;
}

/** The lines whose `field` has one of these values. Others are not parsed, which keeps a large study quick. */
async function pick<Field extends string, Row extends Record<Field, string>>(
  [open, path]: [Open, string],
  schema: z.ZodType<Row>,
  field: Field,
  wanted: ReadonlySet<string>,
): Promise<Map<string, Row & { line: number }>> {
  const rows = new Map<string, Row & { line: number }>();
  let number = 0;
  if (wanted.size === 0) return rows;
  const opening = `"${field}":"`;
  for await (const lines of lineBatches(open(path))) {
    for (const line of lines) {
      number++;
      if (!mentions(line, opening, wanted)) continue;
      const row = parseStored(schema, line, path);
      rows.set(row[field], Object.assign(row, { line: number }));
    }
  }
  return rows;
}

async function questionsAt(study: OpenStudy, indexes: number[]): Promise<Map<number, StoredQuestion>> {
  const questions = new Map<number, StoredQuestion>();
  if (study.facts.publish === 'hashes' || !study.history.method) return questions;
  const path = questionsPath(study.history.method);
  const wanted = new Set(indexes);
  let index = -1;
  for await (const lines of lineBatches(study.open(path))) {
    for (const line of lines) {
      if (wanted.has(++index)) questions.set(index, parseStored(StoredQuestion, line, path, index + 1));
    }
  }
  return questions;
}

type Told = StoredAnswer & { question: StoredQuestion; line: number };

function findLabel(history: History, { edition: { review }, question, grade }: Told): AnswerModel['review'] {
  const answer = history.reviews.sealings.length > 0 ? review?.showAnswer(grade) : undefined;
  if (!review || answer === undefined) return undefined;
  const { label, voters } = review.decide(history, review.identifyItem(question, answer));
  return label && { label, reviewers: voters };
}

/** What a run said to each of these questions. */
async function readRun(
  { open, history }: OpenStudy,
  run: string,
  questions: Map<number, StoredQuestion>,
): Promise<Map<number, Told>> {
  const told = new Map<number, Told>();
  if (questions.size === 0) return told;
  const assessment = history.runs.get(run)?.assessments.at(-1);
  if (!assessment) return told;
  const { folder } = assessment;
  const edition = editionOf(assessment.method.edition);
  const salts = new Set([...questions.values()].map(({ salt }) => salt));
  const { arm } = parseStored(Settings, await readText(open(`${run}/settings.json`)), `${run}/settings.json`);
  const rows = await pick([open, `${run}/responses.jsonl`], ResponseRow, 'salt', salts);
  const grades = await pick([open, `${folder}/grades.jsonl`], GradeRow, 'salt', salts);
  const rubrics = listScorers(assessment).flatMap(([name, { kind }]) => (kind === 'rubric' ? name : []));
  const keys = new Set(
    [...grades.values()].flatMap(({ judgment, scores }) =>
      [judgment, ...rubrics.map((name) => scores?.[name]?.judgment)].flatMap((key) => key ?? []),
    ),
  );
  const judgments = await pick([open, `${folder}/judgments.jsonl`], Judgment, 'key', keys);
  for (const [index, question] of questions) {
    const [stored, grade] = [rows.get(question.salt), grades.get(question.salt)];
    const row = stored && restoreTexts(stored, question, arm);
    if (row && grade) told.set(index, { question, row, grade, arm, edition, judgments, line: stored.line });
  }
  return told;
}

/** The scores are public even where their reasons are not. */
function listScores(study: OpenStudy, table: OutcomeTable, index: number, told?: Told): ScoreModel[] {
  return listScorers(study.facts).flatMap(([name]) => {
    const score = table.fact(`score.${name}`, index);
    const { reason, judgment } = told?.grade.scores?.[name] ?? {};
    if (score === undefined) return [];
    return { name, score, reason: reason && clipped(reason), exchange: told && readJudgment(told, judgment) };
  });
}

function addAnswer(answers: AnswerModel[], run: string, answer: Omit<AnswerModel, 'runs'>): void {
  const text = JSON.stringify(answer);
  const same = answers.find(({ runs: _, ...other }) => JSON.stringify(other) === text);
  if (same) same.runs.push(run);
  else answers.push({ ...answer, runs: [run] });
}

/** These questions across the clean runs of every arm that passes. */
export async function readExplorer(study: OpenStudy, indexes: number[]): Promise<QuestionModel[]> {
  const questions = await questionsAt(study, indexes);
  const models = new Map<number, QuestionModel>();
  for (const index of indexes) {
    const { key = '', answerable = true, group } = study.roster.commitments[index] ?? {};
    const stored = questions.get(index);
    const text = stored && {
      id: stored.id,
      history: stored.history?.map(({ role, content }) => ({ role, content: clipped(content) })),
      question: stored.question,
      choices: stored.choices,
      context: stored.context && clipped(stored.context),
      reference: stored.reference,
      original: stored.originalReference,
    };
    models.set(index, { key, number: index + 1, answerable, group, text, arms: [] });
  }
  for (const arm of study.measured) {
    const entries = new Map<number, ArmAnswers>();
    for (const [index, model] of models) {
      const entry = {
        arm: arm.id,
        moved: differsBetweenRuns(arm, 'outcomes', index),
        answers: [],
        carried: [],
      };
      entries.set(index, entry);
      model.arms.push(entry);
    }
    for (const { id, table } of arm.runs) {
      const told = await readRun(study, id, questions);
      const { carries, at: carriedAt = '' } = study.history.runs.get(id)?.start ?? {};
      for (const [index, entry] of entries) {
        const one = told.get(index);
        const answer = one && { ...buildAnswer(one), review: findLabel(study.history, one) };
        const scores = listScores(study, table, index, one);
        addAnswer(entry.answers, id, { outcome: table.outcome(index) ?? null, ...answer, scores });
        if (!one) continue;
        const { row } = one;
        entry.prompt ??= readMessages(row.protocol, (row.turns?.[0] ?? row).request);
        if (carries && one.line <= carries.rows) entry.carried.push({ run: id, askedAt: row.at, carriedAt });
      }
    }
  }
  return allVisible([...models.values()]);
}
