// How publishing scales with the number of questions: 3 arms × 3 runs. `--large` adds 100,000 questions.
// A publish is two processes, and the CPU time and memory are the larger one's.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { type Cost, measure, print, scratch, TERCET } from './support/measure.js';

const ARM = `export default ({ question }, { run, options }) => {
  const item = Number(/\\d+/.exec(question)[0]);
  const luck = (item * 7 + options.skill + (item % 5 ? 0 : run)) % 10;
  if (luck < 2) return 'The report does not say (run ' + 'i'.repeat(run) + ').';
  return 'Revenue was ' + (luck < 7 ? 1000 + item : 9) + ' dollars (run ' + 'i'.repeat(run) + ').';
};`;

function publishing(questions: number): Cost {
  const root = join(scratch, String(questions));
  const study = join(root, 'content', 'bench');
  mkdirSync(study, { recursive: true });
  const rows = Array.from({ length: questions }, (_, item) => ({
    question: `What was the revenue of company ${item}?`,
    context:
      'The company files a report each year. ' +
      (item % 3 ? `Revenue was ${1000 + item} dollars.` : 'It had 40 staff.'),
    answerable: item % 3 !== 0,
    reference: item % 3 ? String(1000 + item) : null,
  }));
  const arm = (skill: number) => ({
    kind: 'module',
    module: 'arm.mjs',
    access: 'context',
    minMsPerRow: 0,
    concurrency: 64,
    options: { skill },
  });
  const settings = { dataset: { path: 'questions.json' }, arms: { a: arm(0), b: arm(1), c: arm(2) } };
  writeFileSync(join(study, 'questions.json'), JSON.stringify(rows));
  writeFileSync(join(study, 'arm.mjs'), ARM);
  writeFileSync(join(study, 'study.yaml'), JSON.stringify(settings));
  measure([TERCET, 'run'], root);
  return measure([TERCET, 'publish'], root);
}

let first: Cost | undefined;
for (const questions of [148, 1480, ...(process.argv.includes('--large') ? [100_000] : [])]) {
  const cost = publishing(questions);
  first ??= cost;
  const dist = join(scratch, String(questions), 'dist');
  const pages = readdirSync(dist, { recursive: true }).filter((path) =>
    String(path).endsWith('.html'),
  ).length;
  const loaded = ['bench/index.html', 'assets/site.css'].map(
    (path) => gzipSync(readFileSync(join(dist, path))).length,
  );
  const weight = Math.round(loaded.reduce((sum, bytes) => sum + bytes) / 1000);
  print(
    `${questions} questions`,
    cost,
    `${(cost.seconds / first.seconds).toFixed(1)} times the first; ${pages} pages; study page ${weight} KB compressed`,
  );
}
