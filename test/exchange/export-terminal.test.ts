import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { answers, csv } from './sources.js';
import { EVERY_CHECK, importing } from './support.js';

const GROUP = 'a\u001b[2J\u009b31m\u202e\u0007b';
const RAW = /[^\P{Cc}\r\n\t]|\u202e/u;

const space = importing();
const files = Object.fromEntries(
  [0, 1, 2].map((run) => [`${run}.csv`, csv(answers(run, () => ({ topic: GROUP })))]),
);
space.put(files);
await space.import(Object.keys(files), { arm: 'one', waive: EVERY_CHECK, groupBy: 'topic' });
space.edit('s', (settings) => Object.assign(settings, { title: GROUP }));

describe('control characters in an export', () => {
  it('never reach standard output, which may be a pipe to a terminal, and JSON still holds them', async () => {
    const formats = ['csv', 'jsonl', 'markdown', 'latex', 'every-eval-ever'];
    const printed = await Promise.all(formats.map((format) => space.tercet('export', '--format', format)));
    for (const { code, all } of printed) expect([code, RAW.exec(all)], all).toEqual([0, null]);
    expect(printed[0].stderr).toContain('--out keeps them');
    expect(
      printed[1].stdout
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line).group),
    ).toContain(GROUP);
  });

  it('are kept in a file', async () => {
    await space.tercet('export', '--out', 'claims.csv');
    expect(parse(space.read('claims.csv'), { columns: true }).map(({ group }) => group)).toContain(GROUP);
  });
});
