import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { readQuestions } from '../../../src/dataset/index.js';
import { isBlank } from '../../../src/editions/1/rules/text/reasoning.js';
import { AGREEMENT } from '../../../src/grading/agreement.js';
import { DATA, lacksData } from '../../support/needs.js';
import { isEssay } from '../../support/rules.js';
import { brokenInvariants } from './invariants.js';
import { isHeldOut, measure, readRows } from './measure.js';

describe.skipIf(lacksData)('on public data', () => {
  it('the published agreement is what the held-out half gives', () => {
    expect(AGREEMENT).toMatchObject(measure(DATA, isHeldOut));
  });

  it('every reference passes the probes', async () => {
    const datasets = await Promise.all(
      ['financeqa/test.csv', 'simpleqa/sample.csv', 'squad2/sample.json'].map((path) =>
        readQuestions(join(DATA, path), {}),
      ),
    );
    const labelled = ['financebench/answers.jsonl', 'evouna/nq.jsonl'].flatMap((path) =>
      readRows(DATA, path),
    );
    const questions = [
      ...datasets.flatMap((dataset) => dataset.questions),
      ...new Map(labelled.map((row) => [row.question, row])).values(),
    ]
      .filter(({ reference }) => reference !== null)
      .map(({ question, reference }) => ({
        question,
        reference: [reference].flat().filter((alias) => !isBlank(alias)),
      }));
    expect(questions.length).toBeGreaterThan(4000);
    expect(questions.flatMap((question) => brokenInvariants(question))).toEqual([]);
  });

  it("only FinanceQA's questions without a record have essays for references", async () => {
    const { questions } = await readQuestions(join(DATA, 'financeqa/test.csv'), {});
    const essays = questions.filter(({ reference }) => isEssay(reference));
    expect(essays.length).toBeGreaterThan(10);
    expect(essays.filter(({ context }) => context)).toEqual([]);
  });
});
