import { cpSync, existsSync, renameSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { scripted, statuses } from '../support/scripted.js';
import { jsonLines, questions } from '../support/workspace.js';

const formerly = (value) => (study) => Object.assign(study, { formerly: value });

/** The study `s`, run twice and then renamed `t`. */
async function renamed() {
  const made = await scripted(undefined, { rows: questions(4), study: { runs: 2 } });
  await made.space.run();
  renameSync(made.space.path('content/s'), made.space.path('content/t'));
  return made;
}

describe('a renamed study', () => {
  it('is refused before any call, by a run and by a trial, even with more questions', async () => {
    const { server, space } = await renamed();
    space.write('content/t/questions.jsonl', jsonLines(questions(12)));
    const fix = expect.stringContaining('`formerly: s`');
    await expect(space.run()).rejects.toMatchObject({ code: 'renamed-study', fix });
    expect(await space.tercet('run', '--limit', '1')).toMatchObject({ code: 2, stderr: fix });
    expect([server.requests.length, existsSync(space.path('runs/t'))]).toEqual([8, false]);
  });

  it.each([
    ['stays where it was', () => {}],
    ['is renamed too', (space) => renameSync(space.path('runs/s'), space.path('runs/t'))],
  ])('goes on with its ledger, which %s, and makes no call again', async (_, move) => {
    const { server, space } = await renamed();
    move(space);
    space.edit('t', (study) => Object.assign(study, { formerly: 's', runs: 3 }));
    expect(statuses(await space.run())).toEqual(['a-3 clean']);
    expect([server.requests.length, (await space.gate('t')).published]).toEqual([12, true]);
  });

  it('is told the right name when `formerly` is mistyped', async () => {
    const { space } = await renamed();
    await expect(space.edit('t', formerly('ss')).run()).rejects.toMatchObject({
      code: 'unknown-study',
      fix: expect.stringMatching(/\bs\b/),
    });
  });

  it('never shares its ledger with a copy, or with a new study of its old name', async () => {
    const { space } = await renamed();
    cpSync(space.path('content/t'), space.path('content/s'), { recursive: true });
    space.edit('t', formerly('s'));
    for (const id of ['s', 't'])
      await expect(space.run({}, id)).rejects.toMatchObject({ code: 'shared-ledger' });
  });
});

describe('a new study beside a ledger that has none', () => {
  it('runs when it asks other questions', async () => {
    const { space } = await renamed();
    space.write('content/t/questions.jsonl', jsonLines(questions(8).slice(4)));
    expect(statuses(await space.run())).toEqual(['a-1 clean', 'a-2 clean']);
  });

  it('runs when it says that it is no renamed study, and cannot then take the other ledger', async () => {
    const { space } = await renamed();
    expect(statuses(await space.edit('t', formerly(false)).run())).toEqual(['a-1 clean', 'a-2 clean']);
    await expect(space.edit('t', formerly('s')).run()).rejects.toMatchObject({ code: 'two-ledgers' });
  });
});
