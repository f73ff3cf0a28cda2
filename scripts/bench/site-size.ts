// How large a site is, and how near `check` forecasts it. Name cases to run only those.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { weighFolder } from '../../src/release/host-limits.js';
import { LARGEST_PART } from '../../src/schema/data-parts.js';
import { estimatePages } from '../../src/site/explorer/forecast.js';
import { measure, megabytes, print, scratch, TERCET } from './support/measure.js';

const ARM = `import { createHash } from 'node:crypto';
export default ({ question }, { run, options: { skill, length } }) => {
  const item = Number(/\\d+/.exec(question)[0]);
  const luck = createHash('sha512').update([item, skill, run].join()).digest();
  const words = [...luck].map((byte) => ['note', 'table', 'filing', 'segment', 'quarter', 'total'][byte % 6]);
  const working = words.join(' ').repeat(3).slice(0, length - 30);
  if (luck[0] < 25) return 'The report does not say.';
  return working + '.\\nAnswer: ' + (luck[0] < 100 + skill * 3 ? 1000 + item : 9);
};`;

interface Case {
  questions: number;
  arms: number;
  groups: number;
  answerBytes: number;
  isLean: boolean;
  isRanked?: boolean;
  most: { files: number; megabytes?: number };
}

const CASES: Record<string, Case> = {
  groups: {
    questions: 228,
    arms: 30,
    groups: 57,
    answerBytes: 120,
    isLean: true,
    most: { files: 3000, megabytes: 100 },
  },
  leaderboard: {
    questions: 52,
    arms: 45,
    groups: 0,
    answerBytes: 120,
    isLean: false,
    isRanked: true,
    most: { files: 5000 },
  },
  long: { questions: 50_000, arms: 1, groups: 0, answerBytes: 500, isLean: true, most: { files: 3000 } },
};

function writeWorkspace(
  root: string,
  { questions, arms, groups, answerBytes, isLean, isRanked }: Case,
): void {
  const study = join(root, 'content', 'bench');
  mkdirSync(study, { recursive: true });
  const rows = Array.from({ length: questions }, (_, item) => ({
    question:
      `What was the revenue of company ${item} in the last year that it reported? Take the consolidated ` +
      'figure, in thousands of dollars, before any restatement, and leave out what it has since sold.',
    reference: String(1000 + item),
    subject: `subject_of_study_${item % (groups || 1)}`,
  }));
  const arm = { kind: 'module', module: 'arm.mjs', access: 'closed-book', minMsPerRow: 0, concurrency: 64 };
  const settings = {
    dataset: { path: 'questions.json', groupBy: groups > 0 ? 'subject' : undefined },
    comparisons: isRanked ? 'all' : undefined,
    arms: Object.fromEntries(
      Array.from({ length: arms }, (_, skill) => [
        `system-${skill}`,
        { ...arm, options: { skill, length: answerBytes } },
      ]),
    ),
  };
  writeFileSync(join(study, 'questions.json'), JSON.stringify(rows));
  writeFileSync(join(study, 'arm.mjs'), ARM);
  writeFileSync(join(study, 'study.yaml'), JSON.stringify(settings));
  writeFileSync(join(root, 'content', 'site.yaml'), JSON.stringify({ pages: isLean ? 'lean' : 'full' }));
}

const named = process.argv.slice(2);
for (const [name, study] of Object.entries(CASES)) {
  if (named.length > 0 && !named.includes(name)) continue;
  const root = join(scratch, name);
  writeWorkspace(root, study);
  measure([TERCET, 'run'], root);
  const cost = measure([TERCET, 'publish'], root);
  const [all, pages] = [weighFolder(join(root, 'dist')), weighFolder(join(root, 'dist', 'bench'))];
  const { arms, isLean, isRanked, most } = study;
  const comparisons = isRanked ? (arms * (arms - 1)) / 2 : arms - 1;
  const forecast = estimatePages({ ...study, runs: 3, comparisons }, isLean);
  const largest = all.largest?.bytes ?? 0;
  print(name, cost, `${all.files} files, ${megabytes(all.bytes)}, the largest ${megabytes(largest)}`);
  console.log(
    `  Its pages and tables: ${pages.files} files, ${megabytes(pages.bytes)}. ` +
      `Forecast: ${forecast.files} files, ${megabytes(forecast.bytes)}.`,
  );
  if (all.files <= most.files && all.bytes / 1e6 <= (most.megabytes ?? Infinity) && largest <= LARGEST_PART)
    continue;
  console.log(`  Over its target: ${JSON.stringify(most)}, and no file over ${megabytes(LARGEST_PART)}.`);
  process.exitCode = 1;
}
