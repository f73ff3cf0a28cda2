import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { readQuestions, readTable } from '../../src/dataset/index.js';
import { Question } from '../../src/schema/question.js';
import { DATA, lacksData } from '../support/needs.js';

const count = (questions, test) => questions.filter(test).length;

describe.skipIf(lacksData)("other people's files", () => {
  it.each([
    ['financeqa/test.csv', { total: 148, unanswerable: 0, records: 84, reference: 'answer' }],
    ['simpleqa/sample.csv', { total: 309, unanswerable: 0, records: 0, reference: 'answer' }],
    ['squad2/sample.json', { total: 1003, unanswerable: 508, records: 1003, reference: 'answers' }],
    ['when2call/sample.jsonl', { total: 200, unanswerable: 0, records: 0, reference: 'correct_answer' }],
  ])('reads %s with no settings and no warning', async (name, expected) => {
    const { questions, columns, warnings } = await readQuestions(join(DATA, name), {});
    expect({
      total: new Set(questions.map((question) => Question.parse(question).id)).size,
      unanswerable: count(questions, ({ answerable, reference }) => !answerable && reference === null),
      records: count(questions, ({ context }) => context !== undefined),
      reference: columns.reference,
    }).toEqual(expected);
    expect(warnings).toEqual([]);
  });

  it("relabels FinanceQA's 46 assumption questions, and keeps their references", async () => {
    const unanswerableWhen = { column: 'question_type', equals: 'assumption' };
    const { questions } = await readQuestions(join(DATA, 'financeqa/test.csv'), { unanswerableWhen });
    expect(count(questions, ({ answerable, originalReference }) => !answerable && originalReference)).toBe(
      46,
    );
  });

  it("keeps When2Call's tools with each question", async () => {
    const { questions } = await readQuestions(join(DATA, 'when2call/sample.jsonl'), {});
    expect(count(questions, ({ fields }) => Array.isArray(fields.tools))).toBe(200);
    expect(count(questions, ({ reference }) => reference === 'tool_call')).toBe(66);
  });

  it('reads csv-spectrum', async () => {
    const folder = join(DATA, 'csv-spectrum');
    // The expected file of location_coordinates is wrong at the source.
    const names = readdirSync(join(folder, 'csvs')).filter((name) => !name.startsWith('location'));
    expect(names).toHaveLength(11);
    for (const name of names) {
      const { rows } = await readTable(join(folder, 'csvs', name));
      const expected = JSON.parse(readFileSync(join(folder, 'json', name.replace('.csv', '.json')), 'utf8'));
      expect(
        rows.map(({ cells }) => cells),
        name,
      ).toEqual(expected);
    }
  });
});
