import { describe, expect, it } from 'vitest';
import { jsonLines } from '../support/workspace.js';
import { answers, csv } from './sources.js';
import { claim, EVERY_CHECK, failures, importing, rightIn, runsOf } from './support.js';

const mine = { arm: 'mine' };
const imported = (rows, options = {}) =>
  importing({ 'a.csv': csv(rows) }).import(undefined, { ...mine, ...options });

describe('plain files of answers', () => {
  it.each([
    ['csv', csv],
    ['jsonl', jsonLines],
  ])("makes a run of each .%s file, graded by tercet's rules", async (ending, write) => {
    const space = importing(
      Object.fromEntries([0, 1, 2].map((run) => [`${run}.${ending}`, write(answers(run))])),
    );
    const verdict = await space.import(undefined, { ...mine, waive: EVERY_CHECK });
    expect(claim(verdict, 'mine.correct')).toMatchObject({ count: 9, of: 12, published: true });
    expect(runsOf(verdict)[0].waived).toEqual([
      'registered',
      'not-truncated',
      'time-floor',
      'tool-policy',
      'no-leak',
      'one-model',
    ]);
  });

  it('needs no waiver for what the columns show', async () => {
    const verdict = await imported(
      answers(0, () => ({ latency_ms: 400, finish_reason: 'stop', model: 'small' })),
    );
    expect(runsOf(verdict)[0].unwaived).toEqual(['registered', 'tool-policy', 'no-leak']);
  });

  it.each([
    [['Question', 'Answer', 'Model Response'], {}],
    [['prompt', 'expected', 'output'], {}],
    [['input', 'ground_truth', 'answer'], {}],
    [['x', 'y', 'z'], { question: 'x', reference: 'y', response: 'z' }],
  ])('finds the columns %j', async (names, columns) => {
    const rows = answers(0).map(({ question, reference, response }) => ({
      [names[0]]: question,
      [names[1]]: reference,
      [names[2]]: response,
    }));
    expect(rightIn(await imported(rows, { columns }))).toEqual([3]);
  });

  it("keeps the file's own grades, even with no reference", async () => {
    const rows = answers(0, (index) => ({ correct: index === 0 ? 'TRUE' : 'FALSE' })).map(
      ({ reference, ...row }) => row,
    );
    expect(rightIn(await imported(rows))).toEqual([1]);
  });

  it('tells an invented answer from a declined one on unanswerable questions', async () => {
    const rows = answers(0, (index) => ({ answerable: index < 2 }));
    rows[3].response = "I don't know.";
    expect(runsOf(await imported(rows))[0].counts).toMatchObject({ invented: 1, correctly_declined: 1 });
  });

  it.each([
    ['no-blanks', (index) => (index === 1 ? { response: '' } : {})],
    ['no-errors', (index) => ({ error: index === 1 ? 'timeout' : '' })],
    ['not-truncated', (index) => ({ finish_reason: index === 1 ? 'length' : 'stop' })],
    ['fresh', (index) => ({ cached: index === 1 })],
    ['time-floor', () => ({ ms: 1 })],
    ['one-model', (index) => ({ model: `small-${index}` })],
  ])('voids a run that fails %s', async (check, columns) => {
    expect(failures(await imported(answers(0, columns)))).toEqual([check]);
  });

  it('voids a file that lacks a row or has one twice, whichever comes first', async () => {
    const files = {
      'a.csv': csv(answers(0).slice(1)),
      'b.csv': csv(answers(1)),
      'c.csv': csv([...answers(2), answers(2)[0]]),
    };
    expect(failures(await importing(files).import(undefined, mine))).toEqual(['complete', '', 'complete']);
  });

  it('voids two runs in one file, even where no id shows it', async () => {
    expect(failures(await imported([...answers(0), ...answers(1)].map(({ id, ...row }) => row)))).toEqual([
      'complete',
    ]);
  });

  it('counts one reply put through two filters once', async () => {
    const rows = ['strict', 'loose'].flatMap((filter) => answers(0, () => ({ filter })));
    expect(claim(await imported(rows), 'mine.correct')).toMatchObject({ count: 3, of: 4 });
  });

  it('knows a question by its text when the files number their rows differently', async () => {
    const renumbered = answers(1)
      .reverse()
      .map((row, index) => ({ ...row, id: `q${index}` }));
    const verdict = await importing({ 'a.csv': csv(answers(0)), 'b.csv': csv(renumbered) }).import(
      undefined,
      mine,
    );
    expect([failures(verdict), rightIn(verdict)]).toEqual([
      ['', ''],
      [3, 3],
    ]);
  });

  it('takes the questions from the study when a file has only ids and replies', async () => {
    const space = importing({
      'a.csv': csv(answers(0)),
      'b.csv': csv(answers(9).map(({ id, response }) => ({ id, response }))),
    });
    await expect(space.import(['b.csv'], mine)).rejects.toMatchObject({ code: 'no-question-column' });
    await space.import(['a.csv'], mine);
    expect(rightIn(await space.import(['b.csv'], mine))).toEqual([3, 4]);
  });

  it('keeps no other column but the one that groups', async () => {
    const space = importing({
      'a.csv': csv(answers(0, (index) => ({ side: index % 2 ? 'odd' : 'even', trace: '/home/ada/x' }))),
    });
    const verdict = await space.import(undefined, { ...mine, groupBy: 'side' });
    expect(claim(verdict, 'mine.correct.odd')).toMatchObject({ count: 2, of: 2 });
    expect(JSON.stringify(space.snapshot())).not.toContain('/home/ada');
  });
});
