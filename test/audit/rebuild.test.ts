import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { audit } from '../../src/index.js';
import { publish } from '../../src/site/publish.js';
import { workspace } from '../support/workspace.js';
import { Forger } from './forger.js';
import { audited, FIXTURE, faultsOf, filesIn, hosted, SITE, written } from './site.js';

const ABOUT = 'source/open/about.md.txt';
const MARKED_VERDICT = /<a [^>]*data-part="verdict">within noise<\/a>/;
const BIG = /<p class="big">.*?<\/p>/;

let files;
beforeAll(async () => {
  const { root } = written(filesIn(join(FIXTURE, 'workspace')));
  files = filesIn((await publish({ root })).site.folder);
});

const findPage = (text) =>
  [...files.keys()].find((path) => /^open\/questions\/\w{16}\//.test(path) && files.get(path).includes(text));

/** Each is in a file of its own, and an audit lists ten faults of a kind, so one rebuild shows them all. */
const EDITS = {
  "a headline pointed at another arm's claim": () => [
    'open/index.html',
    BIG,
    '<p class="big"><a data-claim="open/shaky.invented" data-part="slash">3 / 9</a></p>',
  ],
  "a number hidden with the site's own class": () => [
    'open/claims/shaky.invented/index.html',
    '<p class="big">',
    '<p class="big on-paper">',
  ],
  '"within noise" turned into "real"': () => [
    'open/claims/shaky-vs-steady.wrong/index.html',
    MARKED_VERDICT,
    'real',
  ],
  'a bare count with its mark removed': () => [
    'secret/index.html',
    /<a [^>]*data-part="questions"[^>]*>\d+<\/a>/,
    '900',
  ],
  "a chart with one arm's name for another's": () => ['open/charts/outcomes.svg', '>shaky<', '>steady<'],
  "a CSV row with one arm's name for another's": () => [
    'open/claims.csv',
    ',steady.correct,steady,',
    ',steady.correct,shaky,',
  ],
  "a badge with one arm's name for another's": () => [
    'open/badges/steady.invented.svg',
    'Invented: steady',
    'Invented: shaky',
  ],
  'a misquoted answer': () => [findPage('It is 1001.'), 'It is 1001.', 'It is 7.'],
  'a changed style sheet': () => ['assets/site.css', /$/, '.caveats { display: none }\n'],
  'a changed script': () => ['assets/page.js', /$/, 'document.querySelector(".big").textContent = "none";\n'],
};

describe('pages edited by a forger who makes every hash anew', () => {
  let forged;
  let report;
  beforeAll(() => {
    const forger = new Forger(files);
    for (const edit of Object.values(EDITS)) forger.replace(...edit());
    forged = forger.reseal().files;
  });

  it('have numbers that pass without a rebuild, and are called unchecked', async () => {
    const { code, stdout } = await written(forged).tercet('audit', '.', '--no-rebuild');
    expect(code, stdout).toBe(0);
    expect(stdout).toContain('open: steady.invented is 0 of 9 (0%), with a 95% interval of 0% to 56.1%.');
    expect(stdout).toMatch(/^The numbers pass, and the pages are unchecked\.\n.*audit --rebuild/m);
    expect(stdout).not.toContain('Audit passed');
  });

  it('fail a plain audit of their address, which does not fetch the site again to rebuild it', async () => {
    const host = await hosted(forged);
    report = await audit(host.url);
    expect(report).toMatchObject({ ok: false, rebuilt: true, faultCount: Object.keys(EDITS).length });
    const asked = host.asked.splice(0);
    await audit(host.url, { rebuild: false });
    expect(asked.sort()).toEqual(host.asked.sort());
  });

  it.each(Object.keys(EDITS))('are each named: %s', (name) => {
    expect(faultsOf(report)).toContain(`not-rebuilt ${EDITS[name]()[0]}:`);
  });
});

describe('a plain audit', () => {
  it('rebuilds an honest site, leaves no file behind, and says what the pages are built from', async () => {
    const temporary = workspace().root;
    const { code, stdout } = await written(files).start(['audit', '.'], { TMPDIR: temporary }).done;
    expect(code, stdout).toBe(0);
    expect(stdout).toMatch(/own prose.*mislead[\s\S]*Audit passed.*every page\.\nRelease hash: \w{64}\n$/);
    expect(readdirSync(temporary).filter((name) => name.startsWith('tercet-'))).toEqual([]);
  });

  it('finds fault with a site that names this tercet and cannot be built', async () => {
    const forger = new Forger(files).write(ABOUT, '{{ nobody.invented }}\n').reseal();
    const report = await audit(written(forger.files).root);
    expect(report).toMatchObject({ ok: false, rebuilt: false });
    expect(faultsOf(report)).toMatch(/^not-rebuilt release.json: .*cannot build it.*nobody/);
  });

  it('keeps to its limit on time where the prose would take very long to render', async () => {
    const forger = new Forger(files).write(ABOUT, '[a](b'.repeat(200_000)).reseal();
    const { code, stderr } = await written(forger.files).tercet('audit', '.', '--max-seconds', '8');
    expect([code, stderr]).toEqual([2, expect.stringContaining('took over 8 s')]);
  });

  it('passes the numbers of an older release, and says how to get its tercet', async () => {
    const { code, stdout } = await workspace().tercet('audit', SITE);
    expect(code).toBe(0);
    expect(stdout).toMatch(/names another tercet[\s\S]*pages are unchecked[\s\S]*npm install --global/);
  });
});

describe('a forger who names another tercet', () => {
  const forge = () =>
    new Forger(files)
      .replace(...EDITS["a headline pointed at another arm's claim"]())
      .json('release.json', (release) => Object.assign(release, { tercet: '0.0.1\nAudit passed' }))
      .reseal().files;

  it('gets a pass for the numbers alone, with the true headline', async () => {
    const report = await audit(written(forge()).root);
    expect(report).toMatchObject({ ok: true, rebuilt: false, install: { lead: expect.any(String) } });
    expect(report.studies[0]).toMatchObject({ id: 'open', headline: 'steady.invented' });
    expect(report.notChecked[0]).toMatch(/^The pages, since the site names another tercet/);
  });

  it('gets none from --rebuild', async () => {
    const { code, stdout } = await written(forge()).tercet('audit', '.', '--rebuild', '--json');
    expect([code, JSON.parse(stdout)]).toMatchObject([2, { ok: false, rebuilt: false, faults: [] }]);
  });
});

describe('an audit of one study', () => {
  it("rebuilds where it must, from every study's inputs", async () => {
    const forger = new Forger(files).replace(...EDITS['a bare count with its mark removed']()).reseal();
    const report = await audit((await hosted(forger.files)).url, { study: 'secret', rebuild: true });
    expect(faultsOf(report)).toMatch(/^not-rebuilt secret\/index.html[^\n]*$/);
  });

  it('finds no fault in any study of an honest site', async () => {
    for (const study of ['open', 'secret']) expect(faultsOf(await audited(files, { study }))).toBe('');
  });
});
