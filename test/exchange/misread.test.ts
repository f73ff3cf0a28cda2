import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { NEWEST } from '../../src/editions/index.js';
import { ROOT } from '../support/needs.js';
import { jsonLines } from '../support/workspace.js';
import { answers, csv, helmRun, inspectLog, lmEvalSamples, modelEvent, promptfoo } from './sources.js';
import { failures, importing, rightIn } from './support.js';

const sample = (name) => join(ROOT, 'test/fixtures/imports/cases', name);
const a = { arm: 'a' };
const firstRow = (space, run = 'a-1') => space.rows(`runs/s/${run}/responses.jsonl`)[0];
const withCells = (columns, cells, mark = ',') =>
  `${['question', 'reference', 'response', ...columns].join(mark)}\n${['How many?', 7, 7, ...cells].join(mark)}\n`;

describe('numbers in a plain file', () => {
  it('reads thousands as thousands, and says so', async () => {
    const space = importing();
    expect(failures(await space.import([sample('ms.csv')], a))).toEqual(['']);
    expect(firstRow(space)).toMatchObject({ ms: 1250, reply: { usage: { input: 12_400 } } });
    expect(space.notes.join()).toContain('"1,250" in "latency_ms" is 1250 ms');
  });

  it.each([
    ['ms', '"1,250.5"', ',', 1250.5],
    ['ms', '1.250,5', ';', 1250.5],
    ['ms', '1 250', ',', 1250],
    ['ms', '1.2 s', ',', 1200],
    ['ms', '1.25e3', ',', 1250],
    ['seconds', '1.250', ',', 1250],
    ['seconds', '0,75', ';', 750],
    ['seconds', '750ms', ',', 750],
  ])('reads the %s in %s', async (column, cell, mark, ms) => {
    const space = importing({ 'a.csv': withCells([column], [cell], mark) });
    await space.import(undefined, a);
    expect(firstRow(space).ms).toBe(ms);
  });

  it.each([
    ['ms', 'fast'],
    ['ms', '-5'],
    ['ms', '00:01:10'],
    ['input_tokens', '12k'],
    ['output_tokens', '12.5'],
  ])('refuses %s of %s, and names the line', async (column, cell) => {
    const done = importing({ 'a.csv': withCells([column], [cell]) }).import(undefined, a);
    await expect(done).rejects.toMatchObject({
      code: 'bad-number',
      where: expect.stringContaining('line 2'),
    });
  });

  it('asks for the decimal mark where nothing settles it', async () => {
    const space = importing({ 'a.csv': withCells(['seconds'], ['1,250'], ';') });
    await expect(space.import(undefined, a)).rejects.toMatchObject({
      fix: expect.stringContaining('--decimal-mark'),
    });
    await space.import(undefined, { ...a, decimalMark: 'comma' });
    expect(firstRow(space).ms).toBe(1250);
  });

  it('adds the cached tokens that a provider counts apart', async () => {
    const usage = { input_tokens: 10, cache_read_input_tokens: 5000, output_tokens: 3 };
    const space = importing({ 'a.jsonl': jsonLines(answers(0, () => ({ usage }))) });
    await space.import(undefined, a);
    expect(firstRow(space).reply.usage).toEqual({ input: 5010, output: 3 });
  });
});

describe('the columns of a plain file', () => {
  it('asks where two could be the reply, prints those that it takes, and knows the file again', async () => {
    const space = importing();
    const paths = [sample('which-column.jsonl')];
    await expect(space.import(paths, a)).rejects.toMatchObject({
      fix: 'Name the one to use: --response pred or --response model_outputs.',
    });
    expect(rightIn(await space.import(paths, { ...a, columns: { response: 'model_outputs' } }))).toEqual([2]);
    expect(space.notes.join()).toMatch(
      /reference from "answer", response from "model_outputs". Not used: "pred"/,
    );
    expect(rightIn(await space.import(paths, a))).toEqual([2]);
  });

  it("does not take the model's own answer for the reference", async () => {
    const space = importing({ 'a.csv': 'question,answer,target,response\nHow many?,8,7,It is 8\n' });
    await expect(space.import(undefined, a)).rejects.toMatchObject({ code: 'ambiguous-column' });
  });

  it('asks where two columns of grades disagree', async () => {
    const space = importing({ 'a.csv': withCells(['passed', 'exact_match'], [1, 0]) });
    await expect(space.import(undefined, a)).rejects.toMatchObject({ code: 'ambiguous-scorer' });
  });

  it('takes the words of a reply that is a chat', async () => {
    const rows = answers(0).map((row) => ({
      ...row,
      response: [
        { role: 'user', content: row.question },
        { role: 'assistant', content: [{ type: 'text', text: row.response }] },
      ],
    }));
    const space = importing({ 'a.jsonl': jsonLines(rows) });
    await space.import(undefined, a);
    expect(firstRow(space).reply.answer).toBe('Atlantis');
  });

  it("keeps the passages that each run retrieved as that run's record", async () => {
    const run = (n) => jsonLines(answers(n, () => ({ retrieved_contexts: [`Lima, page ${n}`] })));
    const verdict = await importing({ 'a.jsonl': run(0), 'b.jsonl': run(2) }).import(undefined, a);
    expect(verdict.arms[0].runs.map(({ counts }) => counts.correct_verified)).toEqual([1, 1]);
  });

  it('names lighteval, with options that import its file', async () => {
    const space = importing();
    const paths = [sample('lighteval-shape.jsonl')];
    const { message, fix } = await space.import(paths, a).catch((error) => error);
    expect(message).toContain('lighteval');
    const [question, response, scorer] = [...fix.matchAll(/--\w+ (\w+\.\w+)/g)].map((found) => found[1]);
    expect(rightIn(await space.import(paths, { ...a, scorer, columns: { question, response } }))).toEqual([
      1,
    ]);
    expect(firstRow(space).reply.answer).toBe('Cod');
  });
});

describe('lists of replies', () => {
  it('are a run each, though two agree, and a saved copy is still void', async () => {
    const space = importing();
    cpSync(sample('list-replies.jsonl'), space.path('a.jsonl'));
    const verdict = await space.import(['a.jsonl'], a);
    expect([rightIn(verdict), failures(verdict)]).toEqual([
      [1, 1, 1],
      ['', '', ''],
    ]);
    space.put({ 'b.jsonl': `${space.read('a.jsonl')}\n` });
    expect(failures(await space.import(['a.jsonl', 'b.jsonl'], a)).slice(3)).toEqual([
      'fresh',
      'fresh',
      'fresh',
    ]);
  });

  it('are read as pandas prints them', async () => {
    const text = withCells(['correct'], ['"[True, False]"']).replace(',7,7,', `,7,"['7', '8']",`);
    expect(rightIn(await importing({ 'a.csv': text }).import(undefined, a))).toEqual([1, 0]);
  });

  it('are asked about where the list could be the answer', async () => {
    const space = importing({
      'a.jsonl': jsonLines([{ question: 'Which?', response: ['a', 'b'], correct: true }]),
    });
    await expect(space.import(undefined, a)).rejects.toMatchObject({ code: 'ambiguous-replies' });
    expect(rightIn(await space.import(undefined, { ...a, replyLists: 'text' }))).toEqual([1]);
  });
});

describe('multiple choice', () => {
  const options = (replies) =>
    jsonLines([
      { question: 'Which is a fish?', choices: ['Cod', 'Owl', 'Ant'], answer: 0, prediction: replies[0] },
      { question: 'Which is a bird?', choices: ['Elm', 'Wren', 'Bee'], answer: 1, prediction: replies[1] },
    ]);

  it('turns the index of the right option into its letter', async () => {
    const space = importing();
    expect(rightIn(await space.import([sample('index-answer.csv')], a))).toEqual([2]);
    expect(space.rows('content/s/questions.jsonl')[1]).toMatchObject({
      choices: ['Elm', 'Wren', 'Bee'],
      reference: 'B',
    });
  });

  it('counts replies that are numbers as the references are counted', async () => {
    expect(rightIn(await importing({ 'a.jsonl': options([2, 1]) }).import(undefined, a))).toEqual([1]);
  });

  it.each([false, true])('joins runs whose options were shuffled, with regrade %s', async (regrade) => {
    const space = importing();
    const verdict = await space.import([sample('shuffled')], { regrade });
    expect([rightIn(verdict), failures(verdict)]).toEqual([
      [3, 3, 3],
      ['', '', ''],
    ]);
    expect(space.notes.join()).not.toContain('other references');
    const shown = ['1', '2', '3'].flatMap((n) =>
      space.rows(`runs/s/${verdict.arms[0].id}-${n}/grades.jsonl`),
    );
    expect(shown.map(NEWEST.review.showAnswer).join()).toMatch(/options in this order:\nA\. /);
  });

  it("gives no credit for the study's letter where the run showed another option under it", async () => {
    const other = options(['A', 'B']).replace(
      '"Cod","Owl","Ant"],"answer":0',
      '"Owl","Ant","Cod"],"answer":2',
    );
    const files = { 'a.jsonl': options(['A', 'C']), 'b.jsonl': other };
    expect(rightIn(await importing(files).import(undefined, { ...a, referenceAs: 'from-0' }))).toEqual([
      1, 1,
    ]);
  });

  it('adds a log to a study that has the options in the text of its questions', async () => {
    const space = importing();
    const questions = [
      ['fish?\nA) Cod\nB) Owl\nC) Ant', 'A'],
      ['bird?\nA) Elm\nB) Wren\nC) Bee', 'B'],
      ['tree?\nA) Eel\nB) Fly\nC) Oak', 'C'],
    ].map(([text, reference], index) => ({ id: `${index + 1}`, question: `Which is a ${text}`, reference }));
    space.study('s', { grader: { edition: 1 }, arms: { old: { kind: 'imported' } } }, questions);
    expect(rightIn(await space.import([sample('shuffled/run1.json')]))).toEqual([3]);
    await expect(space.import([sample('shuffled/run2.json')])).rejects.toThrow('another order');
  });

  it("keeps HELM's options apart", async () => {
    const space = importing(
      helmRun(1, (state) => {
        state.output_mapping = { A: 'Atlantis', B: state.instance.references[0].output.text };
      }),
    );
    await space.import();
    expect(space.rows('content/s/questions.jsonl')[0]).toMatchObject({
      choices: ['Atlantis', 'Paris'],
      reference: 'B',
    });
  });
});

describe("a source's grades", () => {
  it("voids runs in which promptfoo's grader failed, and gives no rate for them", async () => {
    const done = await importing().tercet('import', sample('promptfoo-grader-error.json'), '--study', 's');
    expect(done.code).toBe(1);
    expect(done.stdout).toMatch(/was not scored[\s\S]*promptfoo's grader/);
    expect(done.stdout).not.toMatch(/\b50\b|ended in an error/);
  });

  it('voids a run in which the grader failed on every row', async () => {
    const output = promptfoo({ repeats: 1 });
    for (const result of output.results.results)
      result.gradingResult = { pass: false, reason: 'API error: 429' };
    expect(failures(await importing({ 'a.json': output }).import())).toEqual(['no-errors']);
  });

  it('voids only the epoch that has a sample without a score', async () => {
    const verdict = await importing().import([sample('unscored.json')]);
    expect(failures(verdict)).toEqual(['', 'no-errors', '']);
    const check = verdict.arms[0].runs[1].checks.find(({ id }) => id === 'no-errors');
    expect(check.evidence).toEqual([{ row: '1', found: 'was not scored' }]);
  });

  it("asks which of HELM's metrics counts where they disagree", async () => {
    const space = importing();
    await expect(space.import([sample('helm-gsm')])).rejects.toThrow('"final_number_exact_match" (4 of 4)');
    expect(rightIn(await space.import([sample('helm-gsm')], { scorer: 'final_number_exact_match' }))).toEqual(
      [4],
    );
  });

  it('grades a further run by the score that its arm has', async () => {
    const run = (n) => csv(answers(n, () => ({ passed: 0, exact_match: 1 })));
    const space = importing({ 'a.csv': run(0), 'b.csv': run(1) });
    await space.import(['a.csv'], { ...a, scorer: 'exact_match' });
    expect(rightIn(await space.import(['b.csv'], a))).toEqual([4, 4]);
  });
});

describe('what a tool records', () => {
  it.each([
    [
      { input_tokens: 10, input_tokens_cache_read: 4000, input_tokens_cache_write: 1000, total_tokens: 5015 },
      5,
    ],
    [{ input_tokens: 10, input_tokens_cache_read: 5000 }, 5],
    [{ input_tokens: 5010, input_tokens_cache_read: 4000, total_tokens: 5015 }, 5],
    [{ input_tokens: 5010, reasoning_tokens: 100, total_tokens: 5115 }, 105],
  ])("counts each of Inspect's tokens once, in %j", async (usage, output) => {
    const log = inspectLog(({ samples }) => {
      for (const one of samples) modelEvent(one).output.usage = { ...usage, output_tokens: 5 };
    });
    const space = importing({ 'log.json': log });
    await space.import();
    expect(firstRow(space, 'model-1').reply.usage).toEqual({ input: 5010, output });
  });

  it.each([(text) => text, (text) => [text]])(
    'stores the chat of lm-evaluation-harness as messages (%#)',
    async (wrap) => {
      const chat = (content) => [
        { role: 'system', content: 'Be brief.' },
        { role: 'user', content },
      ];
      const samples = lmEvalSamples(0).map(({ doc, ...line }) => ({
        ...line,
        doc: {},
        arguments: { gen_args_0: { arg_0: wrap(JSON.stringify(chat(doc.question))), arg_1: {} } },
      }));
      const space = importing({ 'samples.jsonl': jsonLines(samples) });
      await space.import(undefined, a);
      expect(firstRow(space).request.messages).toEqual(chat('What is the capital of France?'));
      expect(space.rows('content/s/questions.jsonl')[0].question).toBe('What is the capital of France?');
    },
  );

  it('says how the tool makes three runs and mends a void one, and offers no waiver before that', async () => {
    const output = promptfoo({ repeats: 2 });
    output.results.results[0].response.finishReason = 'length';
    const space = importing({ 'a.json': output });
    for (const command of [['import', 'a.json', '--study', 's'], ['gate'], ['publish']]) {
      const { stdout } = await space.tercet(...command);
      expect(stdout).toContain('promptfoo eval --repeat 3');
      expect(stdout.includes('Raise `max_tokens`')).toBe(command[0] !== 'publish');
      expect(stdout).not.toMatch(/--waive|tercet run|maxOutputTokens/);
    }
  });
});

it('adds a run to the arm and series of a workspace that the first release imported', async () => {
  const space = importing();
  cpSync(join(ROOT, 'test/fixtures/format-1/import/workspace'), space.root, { recursive: true });
  const grader = space.rows('runs/import/ledger.jsonl').find(({ source }) => source).source.grader;
  const rows = space
    .rows('content/import/questions.jsonl')
    .map(({ id }) => ({ id, response: 'Atlantis', [grader]: 0 }));
  space.put({ 'a.csv': csv(rows) });
  expect((await space.tercet('import', 'a.csv', '--study', 'import', '--arm', 'scripted')).code).toBe(0);
  const { runs } = (await space.gate('import')).arms[0];
  expect(runs.map(({ series, status }) => `${series} ${status}`)).toEqual(Array(4).fill('1 clean'));
});
