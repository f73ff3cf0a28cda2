import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { lacks } from '../support/needs.js';
import { serveByNginx } from '../support/nginx.js';

export function explorerInBrowser(site, getBrowser) {
  describe.skipIf(lacks('nginx'))('behind nginx, under a base path', () => {
    let host;
    beforeAll(async () => {
      host = await serveByNginx(site.space);
    });
    afterAll(() => host?.stop());

    async function open(path, options) {
      const page = await getBrowser().newPage(options);
      const problems = [];
      onTestFinished(async () => {
        await page.close();
        expect(problems).toEqual([]);
      });
      page.setDefaultTimeout(120_000);
      page.on('pageerror', ({ message }) => problems.push(message));
      const response = await page.goto(`${host.url}/${path}`);
      const count = () => page.locator('[data-state=ready] .count').innerText();
      const links = () =>
        page.locator('.questions > li > a').evaluateAll((all) => all.map(({ href }) => href));
      const keys = async () => (await links()).map((address) => /[0-9a-f]{16}/.exec(address)[0]).sort();
      return { page, response, count, links, keys };
    }

    /** Counted from rows.csv, which the explorer does not read. */
    function countRows(holds, among) {
      const rows = parse(site.read('main/rows.csv'), { columns: true }).filter(holds);
      const keys = [...new Set(rows.map(({ key }) => key))].sort();
      return { keys, stated: `${rows.length} answers, in ${keys.length} of ${among} questions.` };
    }

    it('combines filters and a search, and keeps them through a reload, a question and Back', async () => {
      const { page, count, keys } = await open('main/claims/baseline.wrong/');
      const isWrong = ({ arm, outcome }) => arm === 'baseline' && outcome === 'wrong';
      await page.getByRole('link', { name: 'Explore the answers' }).click();
      const wrong = countRows(isWrong, 40);
      expect([await count(), await keys()]).toEqual([wrong.stated, wrong.keys]);

      await page.getByLabel('Group').selectOption('income');
      const inGroup = countRows((row) => isWrong(row) && row.group === 'Income', 20);
      expect([await count(), await keys()]).toEqual([inGroup.stated, inGroup.keys]);

      await page.getByRole('searchbox').pressSequentially('IS 40');
      await page.waitForURL(/q=IS\+40$/);
      await page.getByRole('searchbox').pressSequentially('1');
      await page.waitForURL(/questions\/\?arm=baseline&show=wrong&group=income&q=IS\+401$/);
      const found = countRows(
        (row) => isWrong(row) && row.group === 'Income' && row.answer.includes('401'),
        20,
      );
      expect(found.keys.length).toBeGreaterThan(0);
      expect(found.keys.length).toBeLessThan(inGroup.keys.length);
      await page.reload();
      expect([await count(), await keys()]).toEqual([found.stated, found.keys]);
      expect(await page.getByRole('searchbox').inputValue()).toBe('IS 401');

      await page.locator('.questions > li > a').first().click();
      await page.getByRole('link', { name: 'Back to the list' }).first().waitFor();
      await page.goBack();
      expect(await count()).toBe(found.stated);
      for (const { stated } of [inGroup, wrong]) {
        await page.goBack();
        await expect.poll(count, { timeout: 30_000 }).toBe(stated);
      }
    });

    it("opens a question on the reader's arm, and steps through the reader's list", async () => {
      const { page, count, links } = await open('main/questions/?arm=careful&show=refused_answerable');
      await count();
      const [, second] = await links();
      await page.locator('.questions > li > a').first().click();
      await page
        .getByText(/^1 of \d+ in Careful reader, Refused/)
        .first()
        .waitFor();
      await page.getByRole('link', { name: 'Next question' }).first().click();
      await page
        .getByText(/^2 of \d+ in/)
        .first()
        .waitFor();
      expect(page.url()).toBe(second);
      expect(await page.locator('.of-arm').first().getAttribute('id')).toBe('arm-careful');
    });

    it('pages a search, says when nothing matches, and starts on the first screen of a phone', async () => {
      const { page, count, keys } = await open('main/questions/?q=item', {
        viewport: { width: 375, height: 667 },
      });
      expect(await count()).toBe('360 answers, in 60 of 60 questions.');
      expect((await page.locator('.questions > li > a').first().boundingBox()).y).toBeLessThan(600);
      await page.getByRole('link', { name: 'Next' }).click();
      expect([page.url(), (await keys()).length]).toEqual([`${host.url}/main/questions/?q=item&page=2`, 10]);
      await page.getByLabel('Arm', { exact: true }).selectOption('baseline');
      await page.getByLabel('Outcome').selectOption('correctly_declined');
      expect([await count(), await keys()]).toEqual(['No answers match.', []]);
    });

    it('draws what a model or an address says as text', async () => {
      const { page, count } = await open(`hostile/questions/?q=${encodeURIComponent('<img src=x')}`);
      expect(await count()).toBe('3 answers, in 1 of 3 questions.');
      expect(await page.locator('main q').first().innerText()).toContain('<img src=x onerror=alert(1)>');
      await page.getByRole('link', { name: 'Clear the filters' }).click();
      expect(await page.locator('main img, main #x').count()).toBe(0);
    });

    it('saves each kind of download whole, and finds a run from its hash', async () => {
      const { page } = await open('downloads/');
      await page.locator('summary', { hasText: 'careful-1' }).click();
      for (const path of [
        'SHA256SUMS',
        'claims.json',
        'main/rows.csv',
        'artifacts/main/careful-1/responses.jsonl',
      ]) {
        const saving = page.waitForEvent('download');
        await page.locator(`a[href$="/evals/${path}"]`).click();
        expect(readFileSync(await (await saving).path(), 'utf8')).toBe(site.read(path));
      }
      const seal = site.space
        .rows('runs/main/ledger.jsonl')
        .find((line) => line.sha256 && line.run === 'careful-1');
      await page.getByRole('searchbox').fill(seal.sha256.slice(0, 12).toUpperCase());
      await page.getByRole('link', { name: /The clean run careful-1/ }).click();
      await page.waitForURL(`${host.url}/main/runs/careful-1/`);
    });

    it('gives the size before an audit, cancels one, and audits one study', async () => {
      const { page } = await open('audit/');
      await page.getByText(/This downloads about [\d,]+ files, [\d.]+ MB/).waitFor();
      await page.route('**/release.json', () => {}, { times: 1 });
      const asked = page.waitForRequest('**/release.json');
      await page.click('.checker-start');
      await asked;
      await page.getByRole('button', { name: 'Cancel' }).click();
      expect(await page.locator('.checker-status').innerText()).toContain('cancelled');
      await page.getByLabel('What to audit').selectOption('private');
      await page.click('.checker-start');
      await page.waitForSelector('[data-result]');
      expect(await page.locator('.checker-status').innerText()).toMatch(/^The numbers of private pass/);
    });

    it('answers a wrong address with its own page', async () => {
      const { page, response } = await open('main/no/such/page/');
      expect([response.status(), await page.locator('h1').innerText()]).toEqual([
        404,
        'There is no page at this address',
      ]);
    });
  });
}
