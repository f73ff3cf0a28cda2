import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { audit } from '../../src/audit/node/index.js';
import { findProgram, lacks, ROOT } from '../support/needs.js';
import { Forger } from './forger.js';
import { faultsOf, filesIn, hosted, SITE, written } from './site.js';
import { variedSite } from './varied.js';

const BROWSERS = ['chromium', 'chromium-browser', 'google-chrome'];
const QUIET = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];
const OUTCOME_RATES =
  /^(correct|correct_(un)?verified|wrong|refused_answerable|correctly_declined|invented|right_without_tool|text_differs|rows_moved)$/;

let folder;
let files;
let report;
beforeAll(async () => {
  folder = await variedSite();
  files = filesIn(folder);
  report = await audit(folder);
});

function python(...args) {
  return new Promise((resolve) => {
    execFile(
      'python3',
      ['-I', join(ROOT, 'src/audit/check.py'), '--json', ...args],
      (error, stdout, stderr) => resolve({ code: error?.code ?? 0, stderr, ...JSON.parse(stdout || '{}') }),
    );
  });
}

function expectSameClaims(checked, { studies }) {
  const ours = studies.flatMap(({ id, claims }) =>
    claims.filter(({ metric }) => OUTCOME_RATES.test(metric)).map((claim) => [`${id}/${claim.id}`, claim]),
  );
  expect(Object.keys(checked).sort()).toEqual(ours.map(([name]) => name).sort());
  for (const [name, claim] of ours) {
    for (const [part, value] of Object.entries(checked[name])) {
      if (typeof value === 'number') expect(claim[part], `${part} of ${name}`).toBeCloseTo(value, 9);
      else expect(claim[part] ?? null, `${part} of ${name}`).toEqual(value);
    }
  }
}

describe('tercet audit, on a site with every sort of study', () => {
  it('passes, and has seen groups, clusters, a ceiling, a judge, imports, exclusions and history', () => {
    expect(faultsOf(report)).toBe('');
    const claims = report.studies.flatMap((study) => study.claims);
    expect(claims.some(({ group, clusters, against }) => group && clusters && against)).toBe(true);
    expect(claims.some(({ verdict }) => verdict === 'real')).toBe(true);
    expect(claims.some(({ metric, count }) => metric === 'right_without_tool' && count > 0)).toBe(true);
    expect(report.studies.filter(({ published }) => !published).map(({ id }) => id)).toEqual(['unrun']);
    expect([...report.notes, ...report.notChecked].join('\n')).toMatch(
      /grouped: removed from the study: gone[\s\S]*imported: checks waived[\s\S]*whether the judge was right/,
    );
  });
});

describe.skipIf(lacks('python3'))('the Python checker', () => {
  it('gives the same release hash and claims, from a folder and from an address', async () => {
    for (const site of [folder, (await hosted(files, { base: '/evals/' })).url]) {
      const result = await python(site, '--expect', report.release);
      expect(result).toMatchObject({ code: 0, release: report.release });
      expectSameClaims(result.claims, report);
      expect(result.notChecked.join()).toContain('only as honest as the publisher');
    }
  });

  it('gives the same on the site of format 1', async () => {
    expectSameClaims((await python(SITE)).claims, await audit(SITE));
  });

  const LEDGER = 'artifacts/open/ledger.jsonl';
  const OUTCOMES = 'artifacts/secret/steady-2/outcomes.jsonl';
  const FORGERIES = [
    [/expected the hash/, (f) => f.replace('open/index.html', '3', '4')],
    [/the files give another hash/, (f) => f.replace('open/index.html', '3', '4').resum()],
    [/an extra file/, (f) => f.write('extra.txt', '')],
    [/missing/, (f) => f.remove(OUTCOMES)],
    [
      /the count of secret\/steady.*expected/,
      (f) => f.replace(OUTCOMES, 'correctly_declined', 'invented').reseal(),
    ],
    [/not one outcome for each question/, (f) => f.rows(OUTCOMES, (rows) => rows.slice(1)).reseal()],
    [
      /the lower of open\/.*found 0.5/,
      (f) => f.replace('claims.json', /"lower": [\d.]+/, '"lower": 0.5').reseal(),
    ],
    [
      /a run is missing/,
      (f) => f.ledger('open', (lines) => lines.filter(({ run }) => run !== 'shaky-1')).reseal(),
    ],
    [/undisclosed change/, (f) => f.ledger('open', (lines) => delete lines.at(-1).amendment).reseal()],
    [/the gate does not publish/, (f) => f.write(LEDGER.replace('ledger', 'shaky-1/outcomes'), '').reseal()],
  ];

  it.each(FORGERIES)('fails where tercet audit does, with %s', async (message, forge) => {
    const { root } = written(forge(new Forger()).files);
    expect(await python(root)).toMatchObject({ code: 1, fault: expect.stringMatching(message) });
    expect((await audit(root)).ok).toBe(false);
  });

  it('follows no redirect to another origin, and says when a host answers with a page', async () => {
    const other = await hosted(files);
    const moved = await hosted(files, {
      first: (path, response) => response.writeHead(302, { location: other.url + path }).end(),
    });
    const soft = await hosted(files, {
      first: (path, response) => path === 'claims.json' && response.end(files.get('index.html')),
    });
    expect(await python(moved.url)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('another origin'),
    });
    expect(other.asked).toEqual([]);
    expect((await python(soft.url)).fault).toMatch(/claims.json: the host answered 200 with an HTML page/);
  });
});

describe.skipIf(lacks(...BROWSERS))('the audit page', () => {
  let browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: findProgram(...BROWSERS), args: QUIET });
  });
  afterAll(() => browser?.close());

  async function inBrowser(served) {
    const page = await browser.newPage();
    page.setDefaultTimeout(150_000);
    const complaints = [];
    page.on('pageerror', (error) => complaints.push(error.message));
    page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
    await page.goto(`${(await hosted(served, { base: '/evals/' })).url}audit/`);
    const checker = page.locator('[data-checker]');
    await checker.evaluate((host) =>
      host.addEventListener('audited', ({ detail }) => Object.assign(host, { detail })),
    );
    await page.click('.checker-start');
    await page.waitForSelector('[data-checker][data-result]');
    const [result, done] = await checker.evaluate((host) => [
      host.detail,
      host.querySelector('progress').position,
    ]);
    return {
      result,
      done,
      complaints,
      text: await checker.innerText(),
      images: await checker.locator('img').count(),
    };
  }

  it('gives the same release hash, claims and counts, with progress, and says what it cannot check', async () => {
    const { result, done, complaints, text } = await inBrowser(files);
    expect(result).toMatchObject({
      ok: true,
      release: report.release,
      checked: report.checked,
      notes: report.notes,
    });
    expect(result.studies.map(({ claims }) => claims.map(({ id, mean }) => [id, mean]))).toEqual(
      report.studies.map(({ claims }) => claims.map(({ id, mean }) => [id, mean])),
    );
    expect([done, complaints]).toEqual([1, []]);
    expect(text).toMatch(
      /numbers pass, and the pages are unchecked[\s\S]*npm ci[\s\S]*cannot reveal[\s\S]*no ssh-keygen[\s\S]*only as honest as the publisher/,
    );
  });

  it('finds the same faults in a forged site, and shows them as text', async () => {
    const forger = new Forger(files)
      .replace('artifacts/ceiling/bare-1/grades.jsonl', /"saw":"/, '$&<img src=x>')
      .reseal();
    const { result, text, images } = await inBrowser(forger.files);
    expect(result.faults).toEqual((await audit(written(forger.files).root)).faults);
    expect(text).toMatch(/Audit FAILED[\s\S]*<img src=x>/);
    expect(images).toBe(0);
  });
});
