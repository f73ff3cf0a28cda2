import type { z } from 'zod';
import { lineBatches } from '../../digest/lines.js';
import { GradeRow } from '../../schema/row.js';
import { StoredQuestion } from '../../schema/run.js';
import { parseStored } from '../../schema/stored.js';
import { questionsPath } from '../../sealed/question-set.js';
import type { OpenStudy } from '../model/study.js';

type Take<Row> = (row: Row, index: number) => void;

async function eachRow<Row>(
  { open }: OpenStudy,
  path: string,
  schema: z.ZodType<Row>,
  take: Take<Row>,
): Promise<void> {
  let index = 0;
  for await (const lines of lineBatches(open(path)))
    for (const line of lines) take(parseStored(schema, line, path, index + 1), index++);
}

/** A private study has none to give. */
export async function eachQuestion(study: OpenStudy, take: Take<StoredQuestion>): Promise<void> {
  const { method } = study.history;
  if (method && study.facts.publish === 'text')
    await eachRow(study, questionsPath(method), StoredQuestion, take);
}

/** As the run was last graded. */
export async function eachGrade(study: OpenStudy, run: string, take: Take<GradeRow>): Promise<void> {
  const folder = study.history.runs.get(run)?.assessments.at(-1)?.folder;
  if (study.facts.publish === 'text') await eachRow(study, `${folder}/grades.jsonl`, GradeRow, take);
}
