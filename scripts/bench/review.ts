// How often a review's interval holds the rate that people gave, beside the grader's own interval.
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { formatRate } from '../../src/claims/format.js';
import { table } from '../../src/cli/terminal.js';
import { DATASETS, replay } from '../../test/review/replay.js';

const DATA = process.env.TERCET_DATA ?? '../shared/data';
const DRAWS = 400;

const rows = [['data', 'systems', "the grader's holds for", 'the reviewed holds', 'at worst']];
for (const [name, path] of existsSync(DATA) ? Object.entries(DATASETS) : []) {
  const root = mkdtempSync(join(tmpdir(), 'tercet-bench-'));
  const arms = await replay(root, DATA, path, DRAWS).finally(() => rmSync(root, { recursive: true }));
  const shares = arms.map(({ byDraws }) => byDraws);
  const mean = shares.reduce((sum, share) => sum + share) / shares.length;
  const byGrader = arms.filter((arm) => arm.byGrader).length;
  rows.push([name, String(arms.length), String(byGrader), formatRate(mean), formatRate(Math.min(...shares))]);
}
console.log(rows.length > 1 ? table(rows) : `This needs the labelled data in ${DATA}.`);
