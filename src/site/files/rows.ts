import { asText } from '../../digest/json.js';
import { type CsvCell, csvLine } from '../../exchange/export/csv.js';
import { OUTCOMES } from '../../schema/outcome.js';
import { MOST_WHOLE_ROWS } from '../explorer/forecast.js';
import { eachGrade, eachQuestion } from '../explorer/stored.js';
import type { OpenStudy } from '../model/study.js';
import type { Download } from '../model/types.js';
import { listScorers } from '../words/values.js';
import type { Output } from './output.js';
import { Parts } from './parts.js';

/** rows.csv: a line for each question in each run that the claims rest on. A private study's holds no text. */
export async function writeRows(study: OpenStudy, output: Output, limit: number): Promise<Download[]> {
  const { facts, roster, measured, slices } = study;
  const count = measured.flatMap(({ runs }) => runs).length * slices[0].indexes.length;
  const isBrief = facts.pages === 'lean' && count > MOST_WHOLE_ROWS;
  const asked: string[][] = [];
  const indexOfId = new Map<string, number>();
  await eachQuestion(study, ({ id, question, reference }, index) => {
    asked.push(isBrief ? [id] : [id, question, asText(reference)]);
    indexOfId.set(id, index);
  });

  const scorers = listScorers(facts).map(([name]) => name);
  const reasons = scorers.map((name) => `reason.${name}`);
  const text = isBrief
    ? ['id', 'answer']
    : ['id', 'question', 'reference', 'answer', 'grader', 'reason', ...reasons];
  const head = csvLine([
    ...['arm', 'run', 'key', 'group', 'answerable', 'outcome'],
    ...scorers.map((name) => `score.${name}`),
    ...(facts.publish === 'text' ? text : []),
  ]);
  const file = new Parts(output, `${facts.folder}/rows.csv`, { head }, limit);
  for (const arm of measured) {
    for (const { id: run, table } of arm.runs) {
      const graded: CsvCell[][] = new Array(asked.length);
      await eachGrade(study, run, ({ id, saw, grader, reason, scores }) => {
        const index = indexOfId.get(id);
        if (index === undefined) return;
        graded[index] = isBrief
          ? [saw]
          : [saw, grader, reason, ...scorers.map((name) => scores?.[name]?.reason)];
      });
      for (const index of slices[0].indexes) {
        const { key, group, answerable } = roster.commitments[index] ?? {};
        const outcome = table.outcome(index);
        // In a ceiling study it depends on the arm's tools, which the outcome knows.
        const side = outcome ? OUTCOMES[outcome].answerable : answerable;
        const scores = scorers.map((name) => table.fact(`score.${name}`, index));
        const words = [...(asked[index] ?? []), ...(graded[index] ?? [])];
        file.add(csvLine([arm.id, run, key, group, side, outcome, ...scores, ...words]));
      }
    }
  }
  return file.end();
}
