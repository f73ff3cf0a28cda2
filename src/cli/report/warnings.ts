import { join } from 'node:path';
import { parseJson } from '../../digest/json.js';
import { lineBatches } from '../../digest/lines.js';
import type { GatedStudy } from '../../run/standing.js';
import { GradeRow } from '../../schema/row.js';
import { readChunks } from '../../store/files.js';
import { excerpt } from './runs.js';

const MOST_ROWS = 5;

async function readGrades(path: string, ids: Set<string>): Promise<GradeRow[]> {
  const rows: GradeRow[] = [];
  // A line starts with its id, so most need no parsing.
  const starts = [...ids].map((id) => `{"id":${JSON.stringify(id)},`);
  for await (const lines of lineBatches(readChunks(path))) {
    for (const line of lines.filter((one) => starts.some((start) => one.startsWith(start)))) {
      rows.push(GradeRow.parse(parseJson(line)));
    }
    if (rows.length >= ids.size) break;
  }
  return rows;
}

/** Each of the gate's warnings, with what the grader saw in the rows that it names. */
export async function warningTexts({ plan, report }: GatedStudy): Promise<string[]> {
  const { set, history, runsDir } = plan;
  const texts: string[] = [];
  for (const { text, run = '', questions = [] } of report.warnings) {
    const keys = questions.slice(0, MOST_ROWS);
    const ids = new Set(keys.flatMap((key) => set.questions[set.indexOfKey.get(key) ?? -1]?.id ?? []));
    const folder = history.runs.get(run)?.assessments.at(-1)?.folder;
    const rows = folder && ids.size > 0 ? await readGrades(join(runsDir, folder, 'grades.jsonl'), ids) : [];
    const lines = rows.map(
      ({ id, saw, outcome }) => `\n  ${id}: the grader saw ${excerpt(saw, 100)} (${outcome})`,
    );
    texts.push(`${plan.id}: ${text}${lines.join('')}`);
  }
  return texts;
}
