import { join } from 'node:path';
import { formatValue } from '../../claims/format.js';
import type { Warning } from '../../claims/report.js';
import { parseJson } from '../../digest/json.js';
import { lineBatches } from '../../digest/lines.js';
import type { GatedStudy } from '../../run/standing.js';
import { GradeRow } from '../../schema/row.js';
import { readStored } from '../../store/files.js';
import { excerpt } from './runs.js';

const MOST_ROWS = 5;
const MOST_WARNINGS = 2;

async function readGrades(path: string, ids: Set<string>): Promise<GradeRow[]> {
  const rows: GradeRow[] = [];
  // A line starts with its id, so most need no parsing.
  const starts = [...ids].map((id) => `{"id":${JSON.stringify(id)},`);
  for await (const lines of lineBatches(readStored(path))) {
    for (const line of lines.filter((one) => starts.some((start) => one.startsWith(start)))) {
      rows.push(GradeRow.parse(parseJson(line)));
    }
    if (rows.length >= ids.size) break;
  }
  return rows;
}

function describeRow({ id, saw, grader, outcome, scores = {} }: GradeRow): string {
  const given = Object.entries(scores).map(([name, { score }]) => `${name} ${formatValue(score, 'score')}`);
  const results = outcome === 'scored' ? given : [outcome, ...given];
  const met = grader === 'gate' ? 'gate withheld' : `${outcome === 'scored' ? 'scorers' : 'grader'} saw`;
  return `${id}: the ${met} ${excerpt(saw, 100)} (${results.join(', ')})`;
}

/** The gate's warnings, with what was graded in the rows that they name. Without `all`, the first few. */
export async function warningTexts({ plan, report }: GatedStudy, all = false): Promise<string[]> {
  const { set, history, runsDir } = plan;
  const texts: string[] = [];
  // Uniform results are often expected, so they are the ones to leave out.
  const isUsual = ({ code }: Warning): number => Number(code === 'uniform');
  const shown = all
    ? report.warnings
    : report.warnings.toSorted((a, b) => isUsual(a) - isUsual(b)).slice(0, MOST_WARNINGS);
  for (const { text, run = '', questions = [] } of shown) {
    const keys = questions.slice(0, MOST_ROWS);
    const ids = new Set(keys.flatMap((key) => set.questions[set.indexOfKey.get(key) ?? -1]?.id ?? []));
    const folder = history.runs.get(run)?.assessments.at(-1)?.folder;
    const rows = folder && ids.size > 0 ? await readGrades(join(runsDir, folder, 'grades.jsonl'), ids) : [];
    const lines = rows.map((row) => `\n  ${describeRow(row)}`);
    texts.push(`${plan.id}: ${text}${lines.join('')}`);
  }
  const left = report.warnings.length - shown.length;
  return left > 0 ? [...texts, `${plan.id}: \`tercet gate ${plan.id} --all\` lists ${left} more.`] : texts;
}
