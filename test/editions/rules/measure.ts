import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '../../../src/digest/sha256.js';
import type { Gradable, Verdict } from '../../../src/editions/edition.js';
import { type Share, Tally } from '../../../src/grading/label-tally.js';
import { gradeByRules } from '../../support/rules.js';

type Labelled = Gradable & { question: string; label: Verdict; questionType?: string };

export const readRows = (folder: string, path: string): Labelled[] =>
  readFileSync(join(folder, path), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

/** A question is held out when the first byte of its SHA-256 is odd, so its answers all fall in one half. */
export const isHeldOut = ({ question }: Labelled) =>
  Number.parseInt(sha256(question).slice(0, 2), 16) % 2 === 1;

function tally(rows: Labelled[]) {
  const counts = new Tally();
  for (const row of rows) counts.add(row.label, gradeByRules(row).verdict);
  return counts;
}

/** The published measures, over the rows that `keep` lets through. */
export function measure(folder: string, keep: typeof isHeldOut) {
  const finance = readRows(folder, 'financebench/answers.jsonl').filter(keep);
  const all = tally(finance);
  const numeric = tally(finance.filter((row) => row.questionType === 'metrics-generated'));
  const open = tally(readRows(folder, 'evouna/nq.jsonl').filter(keep));
  const share = ({ count, of }: Share) => ({ rows: of, value: count / of });
  return [
    { statistic: 'F1 for declined', dataset: 'FinanceBench', rows: all.count(), value: all.declinedF1 },
    {
      statistic: 'Three-way agreement',
      dataset: 'FinanceBench, numeric questions',
      ...share(numeric.agreement),
    },
    { statistic: 'Three-way agreement', dataset: 'FinanceBench', ...share(all.agreement) },
    {
      statistic: 'Agreement on correct or not',
      dataset: 'EVOUNA Natural Questions',
      ...share(open.agreementOnCorrect),
    },
    {
      statistic: 'Wrong answers given credit',
      dataset: 'EVOUNA Natural Questions',
      ...share(open.wrongCredited),
    },
    ...Object.entries({ GSM8K: 'gsm8k', MATH: 'math' }).map(([dataset, name]) => ({
      statistic: 'Agreement on correct or not',
      dataset,
      ...share(tally(readRows(folder, `${name}/answers.jsonl`).filter(keep)).agreementOnCorrect),
    })),
  ].map((row) => ({ ...row, value: Number(row.value?.toFixed(4)) }));
}
