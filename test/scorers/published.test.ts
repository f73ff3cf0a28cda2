import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { Forger } from '../audit/forger.js';
import { audited, faultsOf, filesIn, hosted } from '../audit/site.js';
import { BROWSERS, launchBrowser } from '../support/browser.js';
import { followGuide } from '../support/guide.js';
import { lacks } from '../support/needs.js';
import { serve } from '../support/server.js';
import { reworded } from '../support/workspace.js';

describe.skipIf(lacks('python3'))('the guide to scorers', () => {
  let files;
  let stdout;
  beforeAll(async () => {
    const script = ({ model }, { prompt }) => {
      if (model === 'your-judge')
        return JSON.stringify({ reason: '<b>Short.</b>', score: prompt.includes('year') ? 5 : 2 });
      return `${/year/.test(prompt) ? '\\d{4}' : '.+'}${reworded()}`;
    };
    const server = await serve(script, { delayMs: 60 });
    const followed = await followGuide('docs/guides/own-scorer.md', server).finally(() => server.close());
    files = filesIn(followed.space.path('my-evals/dist'));
    stdout = followed.stdout;
  });

  /** Changes a run's scores in every file that has them, so that only the module can tell. */
  function forge() {
    const forger = new Forger(files);
    const raise = (name, read, write) =>
      forger.rows(`artifacts/patterns/model-1/${name}.jsonl`, (rows) => {
        for (const row of rows) if (read(row) !== undefined) write(row, read(row) + 1);
      });
    raise(
      'judgments',
      (row) => (row.scorer === 'length' ? row.reply : undefined),
      (row, reply) => Object.assign(row, { reply }),
    );
    raise(
      'grades',
      (row) => row.scores.length.score,
      (row, score) => Object.assign(row.scores.length, { score }),
    );
    raise(
      'outcomes',
      (row) => row.facts['score.length'],
      (row, score) => Object.assign(row.facts, { 'score.length': score }),
    );
    return forger.reseal().files;
  }

  it("gives a site that passes the audit, which says whose scores are the publisher's word", async () => {
    const report = await audited(files);
    const means = Object.fromEntries(report.studies[0].claims.map(({ id, mean }) => [id, mean]));
    expect(means).toMatchObject({ 'model.correct': 1 / 3, 'model.tests': 2 / 3, 'model.clear': 3 });
    expect(stdout).toMatch(/scores of clear, tests are right: they are the publisher's word/);
    expect(faultsOf(report)).toBe('');
    expect(String(files.get('patterns/index.html')).match(/publisher\S+s word/)).not.toBeNull();
  });

  it("does not take rubric.md for the study's prose", () => {
    expect(String(files.get('patterns/index.html'))).not.toContain('a beginner could read');
    expect([...files.keys()].filter((path) => path.startsWith('source/patterns/'))).toEqual([]);
  });

  it('fails the audit once a stored score is changed, with every hash made anew', async () => {
    const report = await audited(forge());
    expect(faultsOf(report)).toMatch(
      /^wrong-score \S+judgments.jsonl: The scorer length gives \S+ another score/,
    );
    expect(faultsOf(report)).not.toMatch(/wrong-grade|broken-seal/);
  });

  it.skipIf(lacks(...BROWSERS))('has its module run again in a browser', async () => {
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const check = async (served) => {
      const page = await browser.newPage();
      await page.goto(`${(await hosted(served)).url}audit/`);
      await page.click('.checker-start');
      const checker = await page.waitForSelector('[data-checker][data-result]', { timeout: 150_000 });
      return `${await checker.getAttribute('data-result')} ${await checker.innerText()}`;
    };
    expect(await check(files)).toMatch(/^passed/);
    expect(await check(forge())).toMatch(/^failed[\s\S]*The scorer length gives/);
  });
});
