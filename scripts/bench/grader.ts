// How often the rule grader agrees with labels, and how fast it is: npx tsx scripts/bench/grader.ts

import { existsSync } from 'node:fs';
import { table } from '../../src/cli/terminal.js';
import type { Gradable } from '../../src/editions/edition.js';
import { editionOf, NEWEST } from '../../src/editions/index.js';
import { listMisses, readSamples } from '../../test/editions/2/measure.js';
import { isHeldOut, measure, readRows } from '../../test/editions/rules/measure.js';

const DATA = process.env.TERCET_DATA ?? '../shared/data';

/** The least CPU time of five passes, in microseconds for each row. */
function microseconds(rows: Gradable[], { rules } = NEWEST): number {
  const passes = Array.from({ length: 5 }, () => {
    const start = process.cpuUsage();
    for (const row of rows) rules.grade(row);
    const { user, system } = process.cpuUsage(start);
    return (user + system) / rows.length;
  });
  return Math.min(...passes);
}

const short = Array.from({ length: 10_000 }, (_, index) => ({
  question: 'What was revenue?',
  reference: `$${index % 500} million`,
  response: index % 2 ? `About $${index % 499} million.` : String(index),
}));
const sets: [string, Gradable[]][] = [['Short figures', short]];

if (existsSync(DATA)) {
  const tuning = measure(DATA, (row) => !isHeldOut(row));
  const rows = measure(DATA, isHeldOut).map((held, index) =>
    [held.dataset, held.statistic, held.value, held.rows, tuning[index]?.value, tuning[index]?.rows].map(
      String,
    ),
  );
  console.log(table([['data', 'measure', 'held out', 'rows', 'tuning', 'rows'], ...rows]), '\n');
  const samples = readSamples(DATA);
  const misses = Object.entries(samples).map(([name, all]) => {
    const [held, tuned] = [all.filter(isHeldOut), all.filter((row) => !isHeldOut(row))];
    const count = (some: typeof all, { rules } = NEWEST): string =>
      `${listMisses(rules, some).length} of ${some.length}`;
    return [name, count(held), count(tuned), count(all, editionOf(1))];
  });
  console.log(table([['misgraded', 'held out', 'tuning', 'edition 1, both halves'], ...misses]), '\n');
  sets.push(
    ['GSM8K', samples.GSM8K ?? []],
    ['MATH', samples.MATH ?? []],
    ['EVOUNA', readRows(DATA, 'evouna/nq.jsonl')],
    ['FinanceBench', readRows(DATA, 'financebench/answers.jsonl')],
  );
} else
  console.log('Agreement is not measured: set TERCET_DATA to the folder that holds the labelled data.\n');

const speeds = sets.map(([name, rows]) => {
  const length = rows.reduce((sum, { response }) => sum + response.length, 0) / rows.length;
  return [
    name,
    length.toFixed(0),
    ...[NEWEST, editionOf(1)].map((one) => microseconds(rows, one).toFixed(1)),
  ];
});
console.log(table([['answers', 'mean characters', 'µs of CPU each', 'in edition 1'], ...speeds]), '\n');

const working = 'Revenue was $840 million, and 147 / 840 = 17.5%. ';
const timeCopies = (copies: number): number =>
  microseconds([{ question: 'What was the margin?', reference: '17.5%', response: working.repeat(copies) }]);
console.log(
  `  An answer 10 times as long takes ${(timeCopies(10_000) / timeCopies(1_000)).toFixed(1)} times as long.`,
);
