import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { readToken } from '../../src/audit/time/token.js';
import { formatBound } from '../../src/ledger/chronology.js';
import { publish } from '../../src/site/publish.js';
import { certifier, serveAuthority } from '../support/authority.js';
import { BROWSERS, launchBrowser } from '../support/browser.js';
import { lacks, ROOT } from '../support/needs.js';
import { serve } from '../support/server.js';
import { armFor, questions, rightAnswer, workspace } from '../support/workspace.js';
import { Forger } from './forger.js';
import { audited, faultsOf, filesIn, hosted, PUBLISHED, written } from './site.js';

const NAME = 'Clock <b>100%';
const THEN = '2019-03-04T05:06:07.000Z';
const EXPECTATION = { arm: 'b', against: 'a', outcome: 'wrong', rows: -1 };

describe.skipIf(lacks('openssl'))('a site with timestamps', () => {
  const keys = certifier();
  const space = workspace();
  const sign = (query) => keys.reply(query, 'clock', 'middle');
  const trusting = (...names) => ({
    authority: names.map((name) => ({ name, bytes: readFileSync(keys.path(`${name}.pem`)) })),
  });
  const listStamps = (study) =>
    space.rows(`runs/${study}/ledger.jsonl`).filter(({ type }) => type === 'timestamp');
  const readPage = (path) =>
    String(files.get(`${path}index.html`))
      .replace(/<[^>]+>/g, ' ')
      .replace(/\s+/g, ' ');
  let files;

  // `open` is stamped throughout. `old` is private, ran on a clock that was set back years, and was stamped by hand
  // today. `down` ran while the authority failed.
  beforeAll(async () => {
    keys.issue('root', { use: 'authority', key: 'rsa' });
    keys.issue('middle', { use: 'authority', issuer: 'root' });
    keys.issue('clock', { issuer: 'middle', subject: NAME });
    keys.issue('own', { subject: NAME });
    const model = await serve((_, { prompt }) => rightAnswer(prompt));
    const authority = await serveAuthority(sign);
    const a = armFor(model);
    const expecting = { arms: { a, b: armFor(model, { model: 'other' }) }, expectations: [EXPECTATION] };
    space.study('open', expecting, questions(2));
    space.study('old', { ...expecting, dataset: { publish: 'hashes' } }, questions(2));
    space.study('down', { arms: { a } }, questions(2));

    vi.useFakeTimers({ toFake: ['Date'], now: new Date(THEN), shouldAdvanceTime: true });
    await space.run({}, 'old').finally(() => vi.useRealTimers());
    space.write(
      'content/site.yaml',
      `timestamp: { url: "${authority.url.replace('//', '//me:hunter2@')}" }\n`,
    );
    expect((await space.tercet('stamp', 'old')).code).toBe(0);
    await space.run({}, 'open');
    authority.answer = (_, response) => void response.writeHead(503).end();
    await space.run({}, 'down');
    await Promise.all([model.close(), authority.close()]);
    await publish({ root: space.root, base: '/evals/' });
    files = filesIn(space.path('dist'));
  }, 600_000);

  it('passes against the root, and the audit says what the tokens show', async () => {
    const report = await audited(files, trusting('own', 'root'));
    const stamps = listStamps('open');
    expect(faultsOf(report)).toBe('');
    expect(report.times.find(({ study }) => study === 'open')).toEqual({
      study: 'open',
      tokens: 12,
      authorities: [NAME],
      registeredBy: stamps[0].time,
      sealedBy: stamps[11].time,
      expectations: [{ claim: 'b-vs-a.wrong', registeredBy: stamps[0].time }],
    });
    expect(report.notes.filter((note) => note.startsWith('open: no timestamp'))).toEqual([]);
    expect(report.notes.join('\n')).toContain(
      'down: no timestamp covers lines 1 to 8 of the ledger (a-1, a-2, a-3),',
    );
    expect(report.times.map(({ study }) => study)).not.toContain('down');
  });

  it('gives the true, later date of a history that was dated back, and never the false one', async () => {
    expect(space.rows('runs/old/ledger.jsonl')[0].at).toMatch(/^2019/);
    const { code, stdout } = await space.tercet(
      'audit',
      'dist',
      '--no-rebuild',
      '--authority',
      keys.path('root.pem'),
    );
    const today = formatBound(listStamps('old')[0]);
    expect(code, stdout).toBe(0);
    expect(stdout).toContain(`old: its present method and arms were registered no later than ${today}.`);
    expect(stdout).toContain(`b-3) until ${today}, so any earlier date is the publisher's word.`);
    expect(stdout).toContain(
      'old: no timestamp shows that the expectation of b-vs-a.wrong came before its runs.',
    );
    expect(stdout).not.toMatch(/2019-|March/);
  });

  it('confirms no date without a root, and says so', async () => {
    const report = await audited(files);
    expect([report.ok, report.times]).toEqual([true, undefined]);
    expect(report.notChecked.join('\n')).toMatch(
      /^open: who signed its 12 timestamps.*no date is confirmed/m,
    );
  });

  it('shows on its pages the bounds, the authority and the gaps', () => {
    const [first, second] = listStamps('open').map(formatBound);
    expect(readPage('open/')).toContain(`method and arms were registered no later than ${first}.`);
    expect(readPage('open/')).toContain(
      `Registered no later than ${first}, before any run of the arm was sealed`,
    );
    expect(readPage('open/')).toContain(
      'in the name of Clock &lt;b&gt;100%. The ledger has 12 timestamps and no gaps.',
    );
    expect(readPage('open/runs/a-1/')).toContain(`Sealed no later than ${second}`);
    expect(readPage('old/')).toContain('Before the first call No timestamp shows this');
    expect(readPage('old/')).not.toMatch(/no later than 2019/);
    expect(readPage('old/ledger/')).toMatch(/Gaps No timestamp covers lines 1 to 15 .* until 20[2-9]/);
    expect(readPage('down/')).toContain('Timestamps None, so every date is the publisher’s word.');
    expect(readPage('down/ledger/')).toContain('Gaps No timestamp covers lines 1 to 8');
  });

  it("publishes nothing of the authority's address, and loads no ASN.1 code until it meets a token", () => {
    const holding = (text) => [...files].flatMap(([path, bytes]) => (bytes.includes(text) ? path : []));
    expect(holding('hunter2')).toEqual([]);
    expect(holding('TSTInfo')).toEqual(['assets/token.js']);
  });

  it('has tokens that openssl accepts, by the commands of the manual and of its ledger page', () => {
    const copy = written(new Map([...files].filter(([path]) => path.startsWith('artifacts/open/'))));
    copy.write('artifacts/open/root.pem', readFileSync(keys.path('root.pem')));
    const shell = (script) =>
      execFileSync('sh', ['-ec', script], { cwd: copy.path('artifacts/open'), stdio: 'pipe' });
    const [manual] = /^sed -n 3p .*\nopenssl ts -verify .*$/m.exec(
      readFileSync(join(ROOT, 'docs/audit.md'), 'utf8'),
    );
    for (const { seq } of listStamps('open'))
      expect(String(shell(manual.replaceAll('3', seq - 1)))).toContain('Verification: OK');
    expect(() => shell(manual.replace('3p', '4p').replace('3.tsr', '6.tsr'))).toThrow(/imprint mismatch/);
    const [shown] = /openssl ts -verify[^<]*/.exec(files.get('open/ledger/index.html'));
    expect(String(shell(`cd timestamps; cp ../root.pem .; ${shown}`))).toContain('Verification: OK');
  });

  it.skipIf(lacks('python3'))('passes check.py, which holds each token to its hash', () => {
    const check = (folder) =>
      spawnSync('python3', ['-I', space.path('dist/check.py'), folder], { encoding: 'utf8' });
    expect(check(space.path('dist')).status).toBe(0);
    const swapped = new Forger(files).write('artifacts/open/timestamps/4.tsr', 'another').reseal();
    expect(check(written(swapped.files).root).stdout).toContain('4.tsr: not the token that the ledger names');
  });

  describe('in the hands of a forger who makes every hash anew', () => {
    const LEDGER = 'artifacts/old/ledger.jsonl';
    const TOKEN = 'artifacts/old/timestamps/15.tsr';
    const editLast = (change) => new Forger(files).ledger('old', (lines) => void change(lines.at(-1), lines));

    /** Has the changed history stamped again, and then lets `change` edit the new token's line. */
    async function restamp(forger, reply, change = () => {}) {
      forger.rechain('old');
      const bytes = await reply(keys.query(forger.lines(LEDGER).at(-1).prev));
      const { time } = readToken(bytes);
      forger.write(TOKEN, bytes).ledger('old', (lines) => {
        change(Object.assign(lines.at(-1), { time, at: time, token: forger.digest(TOKEN) }));
      });
      return forger;
    }
    const redate = (at) => editLast((_, lines) => Object.assign(lines[14], { at }));

    it.each([
      ['keeps the token of another history', () => redate(THEN), /^bad-timestamp .*dates another history/],
      [
        'gives the token an earlier time in the ledger',
        () => editLast((line) => Object.assign(line, { time: THEN })),
        /^bad-timestamp .*time is misstated/,
      ],
      [
        'names another authority',
        () => editLast((line) => Object.assign(line, { authority: 'A famous one' })),
        /^bad-timestamp .*authority is misstated/,
      ],
      [
        'dates a line back to before the token that it follows',
        () => restamp(redate(THEN), sign, (line) => Object.assign(line, { at: THEN })),
        /^wrong-time \S+, line 16: The line was written after the token/,
      ],
      [
        'dates a line on to after the token that holds it',
        () => restamp(redate('2098-01-01T00:00:00.000Z'), sign),
        /^wrong-time \S+, line 15: The line was written before the token/,
      ],
      [
        'gives a line a date that no calendar has',
        () => restamp(redate(THEN), sign, (line) => Object.assign(line, { at: THEN.replace('T05', 'T25') })),
        /^wrong-time \S+, line 16/,
      ],
      ['leaves a token out', () => new Forger(files).remove(TOKEN), /^missing-file \S+15\.tsr/],
      ['swaps a token', () => new Forger(files).write(TOKEN, 'another'), /^broken-seal \S+15\.tsr/],
      [
        'adds a token',
        () => new Forger(files).write(TOKEN.replace('15', '3'), 'more'),
        /^extra-file \S+3\.tsr/,
      ],
      [
        'seals rubbish as a token',
        () => {
          const forger = new Forger(files).write(TOKEN, 'rubbish');
          return forger.ledger(
            'old',
            (lines) => void Object.assign(lines.at(-1), { token: forger.digest(TOKEN) }),
          );
        },
        /^bad-timestamp .*not an RFC 3161 reply/,
      ],
    ])('fails, even without a root, when the forger %s', async (_, forge, fault) => {
      expect(faultsOf(await audited((await forge()).reseal().files))).toMatch(fault);
    });

    /** The token's own time is rewritten, so that it agrees with a ledger that was dated back. */
    const signEarlier = async (query) =>
      Buffer.from((await sign(query)).toString('latin1').replace(/20[2-8]\d(?=\d{10}Z)/, '2020'), 'latin1');

    it.each([
      [
        "signs in the authority's name",
        (query) => keys.reply(query, 'own'),
        /does not lead to a root that you gave/,
      ],
      ["rewrites the token's own time", signEarlier, /has a signature that does not verify/],
    ])('fails against the root, and gives no date, when the forger %s', async (_, reply, fault) => {
      const forged = (await restamp(redate(THEN), reply)).reseal().files;
      const report = await audited(forged, trusting('root'));
      expect(faultsOf(report)).toMatch(fault);
      expect(report.times).toEqual([]);
    });
  });

  it('refuses a root file that holds no certificate', async () => {
    const authority = [{ name: 'root.key', bytes: readFileSync(keys.path('root.key')) }];
    await expect(audited(files, { authority })).rejects.toThrow('root.key holds no certificate');
  });

  it('passes a site from before timestamps against a root, with a gap and no date', async () => {
    const report = await audited(PUBLISHED, trusting('root'));
    expect([report.ok, report.times]).toEqual([true, []]);
    expect(report.notes.join('\n')).toMatch(/^open: no timestamp covers lines/m);
  });

  it.skipIf(lacks(...BROWSERS))(
    "is verified in a browser, against the reader's own root",
    async () => {
      const browser = await launchBrowser();
      onTestFinished(() => browser.close());
      const page = await browser.newPage();
      page.setDefaultTimeout(150_000);
      await page.goto(`${(await hosted(files, { base: '/evals/' })).url}audit/`);
      async function auditWith(root) {
        await page.setInputFiles('.checker-roots', keys.path(root));
        await page.click('.checker-start');
        return (await page.waitForSelector('[data-checker][data-result]')).innerText();
      }
      const passed = await auditWith('root.pem');
      expect(passed).toContain(`open: 12 timestamps of ${NAME} verified against your root.`);
      expect(passed).toContain(
        `old: its runs were all sealed no later than ${formatBound(listStamps('old')[0])}.`,
      );
      expect(await auditWith('own.pem')).toMatch(/Audit FAILED.*does not lead to a root that you gave/s);
    },
    600_000,
  );
});
