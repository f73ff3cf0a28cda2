import { asText } from '../../digest/json.js';
import { lineBatches } from '../../digest/lines.js';
import { csvLine } from '../../exchange/export/csv.js';
import { GradeRow } from '../../schema/row.js';
import { StoredQuestion } from '../../schema/run.js';
import { parseStored } from '../../schema/stored.js';
import { questionsPath } from '../../sealed/question-set.js';
import type { OpenStudy } from '../model/study.js';
import type { Download } from '../model/types.js';
import type { Output } from './output.js';

const BATCH = 2000;

async function eachLine(
  { open }: OpenStudy,
  path: string,
  take: (line: string, index: number) => void,
): Promise<void> {
  let index = 0;
  for await (const lines of lineBatches(open(path))) for (const line of lines) take(line, index++);
}

/** rows.csv: a line for each question in each run that the claims rest on. A private study's holds no text. */
export async function writeRows(study: OpenStudy, output: Output): Promise<Download> {
  const { facts, history, roster, measured } = study;
  const method = facts.publish === 'text' ? history.method : undefined;
  const asked: string[][] = [];
  const indexOfId = new Map<string, number>();
  if (method) {
    const path = questionsPath(method);
    await eachLine(study, path, (line, index) => {
      const { id, question, reference } = parseStored(StoredQuestion, line, path, index + 1);
      asked.push([id, question, asText(reference)]);
      indexOfId.set(id, index);
    });
  }

  const file = output.begin(`${facts.folder}/rows.csv`);
  const textColumns = method ? ['id', 'question', 'reference', 'answer', 'grader', 'reason'] : [];
  file.add(csvLine(['arm', 'run', 'key', 'group', 'answerable', 'outcome', ...textColumns]));
  const [{ indexes }] = study.slices;
  for (const arm of measured) {
    for (const { id: run, table } of arm.runs) {
      const graded: string[][] = new Array(asked.length);
      if (method) {
        const path = `${history.runs.get(run)?.assessments.at(-1)?.folder}/grades.jsonl`;
        await eachLine(study, path, (line, at) => {
          const { id, saw, grader, reason } = parseStored(GradeRow, line, path, at + 1);
          const index = indexOfId.get(id);
          if (index !== undefined) graded[index] = [saw, grader, reason];
        });
      }
      for (let from = 0; from < indexes.length; from += BATCH) {
        const lines = indexes.slice(from, from + BATCH).map((index) => {
          const { key, group, answerable } = roster.commitments[index] ?? {};
          const text = [...(asked[index] ?? []), ...(graded[index] ?? [])];
          return csvLine([arm.id, run, key, group, answerable, table.outcome(index), ...text]);
        });
        file.add(lines.join(''));
      }
    }
  }
  return file.end();
}
