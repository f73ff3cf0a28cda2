import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { audit } from '../../src/audit/node/index.js';
import { listLimitsPassed } from '../../src/release/host-limits.js';
import { BROWSERS, launchBrowser } from '../support/browser.js';
import { lacks, ROOT } from '../support/needs.js';
import { serveByNginx } from '../support/nginx.js';
import { questions, workspace } from '../support/workspace.js';
import { Forger } from './forger.js';
import { audited, faultsOf, filesIn, written } from './site.js';

const ARM = `export default ({ question }, { run }) =>
  1000 + Number(/\\d+/.exec(question)[0]) + ' (' + 'i'.repeat(run) + ')';`;
const PART = 'artifacts/large/a-2/responses.001.jsonl.gz';

const python = (site) =>
  new Promise((resolve) => {
    execFile('python3', ['-I', join(ROOT, 'src/audit/check.py'), site], (_, stdout) => resolve(stdout));
  });

describe('a site whose runs are in parts', () => {
  const space = workspace();
  let files;
  beforeAll(async () => {
    const arms = { a: { kind: 'module', module: 'arm.mjs', access: 'context', minMsPerRow: 0 } };
    const rows = questions(1500).map((row, at) => ({
      ...row,
      context: row.context + ' Long.'.repeat(at < 2 ? 300 : 0),
    }));
    space
      .study('large', { arms }, rows)
      .write('content/large/arm.mjs', ARM)
      .write('content/site.yaml', 'pages: lean\n');
    for (const args of [['run'], ['publish', '--base', '/lab/evals/']])
      expect(await space.tercet(...args)).toMatchObject({ code: 0 });
    files = filesIn(space.path('dist'));
  });

  it.skipIf(lacks('nginx') || lacks('python3') || lacks(...BROWSERS))(
    'is served unchanged by nginx, and passes in Node, in Python and in a browser',
    async () => {
      const { url, stop } = await serveByNginx(space);
      onTestFinished(stop);
      const report = await audit(url);
      expect([faultsOf(report), report.checked.rowsRegraded]).toEqual(['', 4500]);
      expect(await python(url)).toMatch(/Passed: .* [1-9]\d* claims recomputed/);
      const browser = await launchBrowser();
      onTestFinished(() => browser.close());
      const page = await browser.newPage();
      await page.goto(`${url}/audit/`);
      await page.click('.checker-start');
      const checker = await page.waitForSelector('[data-checker][data-result]', { timeout: 150_000 });
      expect(await checker.getAttribute('data-result')).toBe('passed');
    },
  );

  it('gives a request with its record', async () => {
    const { stdout } = await space.tercet(
      'rows',
      'large',
      'a-1',
      '--id',
      'q2',
      '--request',
      '--site',
      'dist',
    );
    expect(JSON.parse(stdout).context).toBe(`The figure of item 2 is 1002.${' Long.'.repeat(300)}`);
  });

  it.each([
    [
      'changed',
      (text) => gzipSync(text.replace('"ms":', '"ms":1')),
      /broken-seal .*Its parts are not the file/,
    ],
    ['made to grow', (text) => gzipSync(text + '\n'.repeat(5e7)), /broken-seal .*Its parts are not the file/],
    ['not compressed', (text) => text, /damaged-file .*cannot be decompressed/],
  ])('fails with a part that was %s', async (_, forge, fault) => {
    const forged = new Forger(files).write(PART, forge(String(gunzipSync(files.get(PART))))).reseal().files;
    expect(faultsOf(await audited(forged))).toMatch(fault);
    if (!lacks('python3'))
      expect(await python(written(forged).root)).toMatch(/FAILED. artifacts\/large\/a-2/);
  });

  it('is forecast by check to within a factor of two', async () => {
    const { stdout } = await space.tercet('check');
    const [, megabytes, count] = /and ([\d.]+) MB in ([\d,]+) files on the site/.exec(stdout);
    const bytes = [...files.values()].reduce((sum, { length }) => sum + length, 0);
    for (const ratio of [(megabytes * 1e6) / bytes, count.replace(',', '') / files.size])
      expect(Math.abs(Math.log2(ratio))).toBeLessThan(1);
  });
});

describe("a host's limits", () => {
  const size = { files: 20_001, bytes: 1.2e9, largest: { path: 's/rows.csv', bytes: 111e6 } };

  it('are named, with the setting that mends them', () => {
    expect(listLimitsPassed(size, false)).toEqual([
      expect.stringMatching(/s\/rows.csv is 111 MB.*Cloudflare.*25 MiB.*GitHub.*100 MiB.*pages: lean/),
      expect.stringMatching(/20,001 files.*Cloudflare.*pages: lean/),
      expect.stringMatching(/1.2 GB.*GitHub Pages.*pages: lean/),
    ]);
    expect(listLimitsPassed(size, true).join()).not.toContain('pages: lean');
    expect(
      listLimitsPassed({ files: 20_000, bytes: 1e9, largest: { path: 'x', bytes: 25 * 2 ** 20 } }, false),
    ).toEqual([]);
  });
});
