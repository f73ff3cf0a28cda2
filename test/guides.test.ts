import { beforeAll, describe, expect, it } from 'vitest';
import { filesIn, hosted } from './audit/site.js';
import { followGuide, readPart } from './support/guide.js';
import { lacks } from './support/needs.js';

const squeeze = (text) => text.replace(/ +/g, ' ');

describe.skipIf(lacks('python3') || lacks('curl'))('the guide', () => {
  let space;
  let stdout;
  beforeAll(async () => {
    ({ space, stdout } = await followGuide('docs/guides/retrieval.md'));
  });

  it('to a retrieval pipeline prints what it shows, and publishes its finding', () => {
    const [, shown] = /```text\n(.*?)\n```/s.exec(readPart('docs/guides/retrieval.md'));
    for (const line of shown.split('\n')) expect(squeeze(stdout)).toContain(squeeze(line));
    expect(space.read('dist/rag/index.html')).toMatch(/it answered anyway in <.*?>9 of 27/s);
  });

  it('to auditing recomputes that finding from an address, and saves the ledger', async () => {
    const host = await hosted(filesIn(space.path('dist')), { base: '/evals/' });
    const audited = await followGuide('docs/guides/auditing.md', { site: host.url });
    expect(audited.stdout).toMatch(/Audit passed.*9 of 27.*The numbers pass, and the pages are unchecked/s);
    expect(audited.space.read('ledger.jsonl')).toBe(space.read('runs/rag/ledger.jsonl'));
  });

  it('to reviewing corrects the rate by the labels of a sheet', async () => {
    await followGuide('docs/guides/reviewing.md#Or send a sheet', undefined, space);
    // A reviewer who finds every answer to be a refusal.
    space.write('sample.csv', space.read('sample.csv').replace(/,,(?=\r?$)/gm, ',declined,'));
    const labelled = await followGuide('docs/guides/reviewing.md#Take the labels in', undefined, space);
    expect(labelled.stdout).toMatch(/extractive\.reviewed_correct +0(\.0)?%/);
  });
});
