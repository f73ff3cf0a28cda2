import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { promisify } from 'node:util';
import { buildSync } from 'esbuild';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { BROWSERS, launchBrowser } from '../support/browser.js';
import { lacks, ROOT } from '../support/needs.js';
import { workspace } from '../support/workspace.js';
import { CASES, VERIFICATIONS } from './rules/cases.js';
import { SYMBOL_CASES } from './symbol-cases.js';

const OTHER_NODE = process.env.TERCET_OTHER_NODE;
const LATER = new URL('./2/cases.ts', import.meta.url);
const NEW_CASES = existsSync(LATER) ? (await import(LATER.href)).NEW_CASES : [];
const ROWS = [...CASES.flatMap(({ rows }) => rows), ...NEW_CASES, ...SYMBOL_CASES];

// Every edition grades and traces every case, and works out a difference among 1 to 40 comparisons.
const PROGRAM = `
  import { EDITIONS } from './src/editions/index.js';
  const [rows, traces] = ${JSON.stringify([ROWS, VERIFICATIONS])};
  const toSample = (values) => ({ values, weights: values.map((run) => run.map(() => 1)) });
  const runs = [[1, 0, 1, 1, 0], [1, 1, 1, 0, 0], [1, 0, 0, 1, 1]];
  globalThis.results = EDITIONS.flatMap((one) => [one, one.variant?.edition ?? []].flat())
    .flatMap(({ rules, statistics }) => {
      const [a, b] = [runs, runs.map((run) => run.map((x, at) => x * (at % 2)))]
        .map((values) => statistics.computeSpread(toSample(values)));
      return [
        ...rows.map((row) => [row.response, rules.grade(row)]),
        ...traces.map(({ row, passages }) => [row.answer, rules.traceToRecord(row, passages)]),
        ...Array.from({ length: 40 }, (_, k) => statistics.difference(a, b, k + 1)),
        statistics.scoreInterval(a, [0, 1]),
      ];
    })
    .map((result) => JSON.stringify(result));
`;

const space = workspace();
let here;

async function runOn(node) {
  const print =
    "require('./graded.cjs'); process.stdout.write(JSON.stringify([process.versions.unicode, results]))";
  const { stdout } = await promisify(execFile)(node, ['-e', print], { cwd: space.root, maxBuffer: 2 ** 28 });
  const [unicode, results] = JSON.parse(stdout);
  return { unicode, results };
}

const findDiffering = (results) => here.results.filter((result, at) => result !== results[at]);

describe('every edition gives the same verdicts, reasons, traces and intervals', () => {
  beforeAll(async () => {
    buildSync({
      stdin: { contents: PROGRAM, resolveDir: ROOT },
      bundle: true,
      outfile: space.path('graded.cjs'),
    });
    here = await runOn(process.execPath);
    expect(here.results.length).toBeGreaterThan(3 * ROWS.length);
  });

  it.skipIf(!OTHER_NODE && !process.env.TERCET_TEST_ALL)('on a Node with other Unicode tables', async () => {
    const { unicode, results } = await runOn(OTHER_NODE);
    expect(unicode, 'TERCET_OTHER_NODE must have another version of Unicode').not.toBe(here.unicode);
    expect(findDiffering(results)).toEqual([]);
  });

  it.skipIf(lacks(...BROWSERS))('in Chromium', async () => {
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    await page.evaluate(space.read('graded.cjs'));
    expect(findDiffering(await page.evaluate('results'))).toEqual([]);
  });
});
