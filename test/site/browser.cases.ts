import axe from 'axe-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { BROWSERS, launchBrowser } from '../support/browser.js';
import { lacks } from '../support/needs.js';
import { explorerInBrowser } from './explorer-browser.cases.js';

const VIEWS = [360, 1280].flatMap((width) =>
  ['light', 'dark'].map((colorScheme) => ({ width, colorScheme })),
);
const RULES = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa', 'best-practice'];

export function browserCases(site, served) {
  const PAGES = {
    home: () => '',
    study: () => 'main/',
    'study with figures': () => 'tools/',
    methodology: () => 'methodology/',
    claim: () => 'main/claims/careful-vs-baseline.invented/',
    run: () => 'hostile/runs/constructor-1/',
    ledger: () => 'partial/ledger/',
    group: () => 'main/groups/income/',
    explorer: () => 'main/questions/page-2/',
    question: () => site.question('tools', 'item 1?'),
    'question with long words': () => site.question('hostile', 'item 3?'),
    downloads: () => 'downloads/',
    audit: () => 'audit/',
    'not found': () => '404.html',
  };

  describe.skipIf(lacks(...BROWSERS))('in Chromium', () => {
    let browser;
    beforeAll(async () => {
      browser = await launchBrowser();
    });
    afterAll(() => browser?.close());

    async function open(path, options) {
      const page = await browser.newPage(options);
      const problems = [];
      page.setDefaultTimeout(120_000);
      page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
      page.on('pageerror', ({ message }) => problems.push(message));
      page.on('request', (request) => request.url().startsWith(served().url) || problems.push(request.url()));
      await page.goto(served().url + path);
      if (/questions\/page/.test(path)) await page.waitForSelector('[data-state=ready]');
      return { page, problems };
    }

    it.each(Object.keys(PAGES))(
      'the %s page is accessible and fits, light and dark, narrow and wide',
      async (name) => {
        const { page, problems } = await open(PAGES[name]());
        // Axe itself would fetch style sheets and set styles that the page's policy refuses.
        const own = [...problems];
        await page.evaluate(axe.source);
        for (const { width, colorScheme } of VIEWS) {
          await page.setViewportSize({ width, height: 800 });
          await page.emulateMedia({ colorScheme });
          const found = await page.evaluate(async (runOnly) => {
            const { violations } = await window.axe.run({
              runOnly,
              preload: false,
              resultTypes: ['violations'],
            });
            const { scrollWidth, clientWidth } = document.documentElement;
            return [
              ...violations.map(
                ({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)} ${nodes[0].failureSummary}`,
              ),
              ...(scrollWidth > clientWidth ? ['it scrolls sideways'] : []),
            ];
          }, RULES);
          own.push(...found.map((one) => `${width} px, ${colorScheme}: ${one}`));
        }
        await page.close();
        expect(own).toEqual([]);
      },
    );

    it('reads without JavaScript, with chart labels of 12 px on a phone', async () => {
      const { page } = await open('main/', {
        javaScriptEnabled: false,
        viewport: { width: 360, height: 800 },
      });
      expect(await page.locator('.big').innerText()).toBe('60 / 60');
      const chart = page.locator('#outcomes svg:visible');
      const [, , drawn] = (await chart.getAttribute('viewBox')).split(' ');
      const font = Number.parseFloat(await chart.locator('text').first().getAttribute('font-size'));
      expect((font * (await chart.boundingBox()).width) / drawn).toBeGreaterThanOrEqual(12);
      await page.close();
    });

    it('skips to the content by keyboard', async () => {
      const { page, problems } = await open('main/questions/');
      await page.waitForSelector('[data-state=ready]');
      await page.keyboard.press('Tab');
      await page.keyboard.press('Enter');
      await page.keyboard.press('Tab');
      expect(await page.evaluate(() => document.activeElement.name)).toBe('arm');
      expect(problems).toEqual([]);
      await page.close();
    });

    explorerInBrowser(site, () => browser);

    it('prints in the light palette, with whole hashes and its address, and no navigation', async () => {
      const { page } = await open('main/runs/careful-1/', { colorScheme: 'dark' });
      await page.emulateMedia({ media: 'print' });
      expect(await page.evaluate(() => getComputedStyle(document.body).color)).toBe('rgb(28, 30, 33)');
      const text = await page.locator('body').innerText();
      expect(text).toMatch(/[0-9a-f]{64}.*https:\/\/example\.org\/lab\/evals\/main\/runs\/careful-1\//s);
      expect(text).not.toContain('Downloads');
      await page.close();
    });
  });
}
