import { describe, expect, it } from 'vitest';
import { makePlaceholder } from '../../src/audit/files/release-hash.js';
import { csvBatches } from '../../src/audit/site/csv.js';
import { Forger } from './forger.js';
import { audited, faultsOf } from './site.js';

const PAGE = 'open/index.html';
const RATES = 'open/charts/rates.svg';
/** The first element that shows shaky.invented as a percentage: its tag, its text and its end. */
const RATE = /(<(?:a|span) [^>]*data-claim="open\/shaky.invented" data-part="mean"[^>]*>)([^<]+)(<\/\w+>)/;
const number = (forger, replace) =>
  forger.replace(PAGE, RATE, (_, open, text, close) => replace(open, text, close));
const claim = (forger, change) =>
  forger.json('claims.json', ({ studies: [{ claims }] }) =>
    change(
      claims.find(({ id }) => id === 'shaky.invented'),
      claims,
    ),
  );
/** Edits the first mark of this kind that draws shaky.invented. */
const mark = (forger, path, kind, change) =>
  forger.replace(
    path,
    new RegExp(`<\\w+ [^>]*data-mark="${kind}" data-x="open/shaky.invented"[^>]*>`),
    change,
  );

const FORGERIES = {
  'a changed number in claims.json': [
    (f) => claim(f, (one) => Object.assign(one, { count: 0 })),
    /wrong-claim claims.json: The file misstates the count of open\/shaky.invented. 3 → 0/,
  ],
  'a narrower interval in claims.json': [
    (f) => claim(f, (one) => Object.assign(one, { upper: one.upper - 1e-6 })),
    /wrong-claim .* the upper of open\/shaky.invented/,
  ],
  'a claim left out of claims.json': [
    (f) => claim(f, (one, claims) => claims.splice(claims.indexOf(one), 1)),
    /wrong-claim .* leaves out open\/shaky.invented/,
  ],
  'a changed number in a page': [
    (f) => number(f, (open, _, close) => `${open}3.3%${close}`),
    /wrong-number open\/index.html: The page misstates open\/shaky.invented. 33.3% → 3.3%/,
  ],
  'a digit put beside a number': [
    (f) => number(f, (...parts) => `1${parts.join('')}`),
    /wrong-number .* 33.3% → 133.3%/,
  ],
  'a changed number with its mark removed': [
    (f) => number(f, () => '<b>3</b>.3%'),
    /unmarked-number open\/index.html.* → 3.3%/,
  ],
  'a changed number that is split by an invisible character': [
    (f) => number(f, () => '3.3&#8203;%'),
    /unmarked-number .* → 3.3%/,
  ],
  'a changed number with its mark in a comment': [
    (f) => number(f, (...parts) => `<!--${parts.join('')}-->0 of 9`),
    /unmarked-number .* → 0 of 9/,
  ],
  'a hidden number': [
    (f) => number(f, (...parts) => `<span hidden>${parts.join('')}</span>none`),
    /hidden-number .* open\/shaky.invented .* → hidden=""/,
  ],
  'a hidden digit': [
    (f) => number(f, (open, _, close) => `${open}<i style="display:none">3</i>3.3%${close}`),
    /hidden-number .* → style="display:none"/,
  ],
  'a claim that is not published': [
    (f) => number(f, () => '<span data-claim="open/better.invented">0%</span>'),
    /wrong-number .* open\/better.invented. withheld → 0%/,
  ],
  'a script in a page': [
    (f) => f.replace(PAGE, '</body>', '<script>fix()</script></body>'),
    /active-content .* an inline script/,
  ],
  'a changed number in metadata': [
    (f) => f.replace(PAGE, /(property="og:description" content=")/, '$1Only 1 of 900. '),
    /wrong-number .* title, labels or metadata .* → 1 of 900/,
  ],
  'a changed number in a badge': [
    (f) => f.replace('open/badges/shaky.invented.svg', '>3 / 9<', '>0 / 9<'),
    /wrong-number open\/badges\/shaky.invented.svg.* 3 \/ 9 → 0 \/ 9/,
  ],
  'a shortened bar': [
    (f) => mark(f, PAGE, 'bar', (tag) => tag.replace(/h[\d.]+(v[\d.]+)h-[\d.]+/, 'h9$1h-9')),
    /wrong-chart open\/index.html: The bar of open\/shaky.invented .* → 9.0 px/,
  ],
  'a moved dot': [
    (f) => mark(f, RATES, 'dot', (tag) => tag.replace(/translate\([\d.]+/, 'translate(3')),
    /wrong-chart open\/charts\/rates.svg: The dot of open\/shaky.invented/,
  ],
  'a dot moved by a group around it': [
    (f) => mark(f, RATES, 'dot', (tag) => `<g transform="translate(-40,0)">${tag}</g>`),
    /wrong-chart .* The dot of open\/shaky.invented/,
  ],
  'a shortened interval': [
    (f) => mark(f, RATES, 'interval', (tag) => tag.replace(/ x2="[\d.]+"/, ' x2="5"')),
    /wrong-chart .* The interval of open\/shaky.invented/,
  ],
  'a relabelled axis': [(f) => f.replace(RATES, '>50%<', '>5%<'), /wrong-chart .* The axis label "5%"/],
  "a changed number in a chart's data": [
    (f) => f.replace('open/charts/rates.csv', /(shaky\.invented,.*?,rate),3,9/, '$1,0,9'),
    /wrong-data open\/charts\/rates.csv, row \d+: .* the count of open\/shaky.invented. 3 → 0/,
  ],
  "a changed number in a chart's spec": [
    (f) => f.replace('open/charts/rates.vl.json', /"mean":0\.333\d+/, '"mean":0.03'),
    /wrong-data open\/charts\/rates.vl.json/,
  ],
  'a changed outcome in rows.csv': [
    (f) => f.replace('open/rows.csv', ',invented,', ',correctly_declined,'),
    /wrong-data open\/rows.csv, row \d+: .* invented → correctly_declined/,
  ],
  'a row dropped from rows.csv': [
    (f) => f.replace('open/rows.csv', /^.*,invented,.*\r\n/m, ''),
    /wrong-data open\/rows.csv: .* another number of rows. 48 → 47/,
  ],
};

describe('a careful forger of what a site shows', () => {
  it.each(Object.entries(FORGERIES))('fails with %s', async (_, [forge, message]) => {
    const forger = Forger.lean();
    forge(forger);
    const faults = faultsOf(await audited(forger.reseal().files));
    expect(faults).toMatch(message);
    expect(faults).not.toMatch(/^(changed-file|wrong-release)/m);
  });

  it('cannot stall the audit with a page nested without end', async () => {
    const forger = Forger.lean().replace(PAGE, '</body>', '<div>'.repeat(200_000));
    expect(faultsOf(await audited(forger.reseal().files))).toMatch(
      /damaged-file open\/index.html: .* 400 deep/,
    );
  });
});

describe('the release hash', () => {
  const EDITS = {
    'a word in a page': (f) => f.replace(PAGE, 'disqualified', 'qualified'),
    'a style sheet': (f) => f.replace('assets/site.css', /$/, '[data-claim]{display:none}'),
    'an extra script': (f) => f.write('assets/more.js', ''),
  };

  it.each(Object.entries(EDITS))('covers %s', async (_, edit) => {
    const expected = Forger.lean().text('release-hash.txt').trim();
    expect(faultsOf(await audited(edit(Forger.lean()).resum().files))).toMatch(/^wrong-release/);
    const careful = edit(Forger.lean()).reseal().files;
    expect((await audited(careful)).ok).toBe(true);
    expect(faultsOf(await audited(careful, { expect: expected }))).toMatch(/^unexpected-release/);
  });

  it('is the one that pages cite, and is pinned whole or by its first 12 characters', async () => {
    const forger = Forger.lean();
    const { release } = await audited(forger.files);
    expect(forger.text(PAGE)).toContain(release);
    for (const given of [release, release.slice(0, 12)])
      expect((await audited(forger.files, { expect: given })).ok).toBe(true);
  });

  it('does not let a page cite the placeholder in its stead', async () => {
    const forger = Forger.lean();
    const placeholder = makePlaceholder(forger.digest('release.json').sha256);
    forger.replace(PAGE, forger.text('release-hash.txt').trim(), placeholder).resum();
    expect(faultsOf(await audited(forger.files))).toMatch(/^wrong-release/);
  });
});

describe('CSV', () => {
  it('is read with its quotes and line breaks, wherever the pieces end', async () => {
    const bytes = Buffer.from('a,b,c\r\n"x,""y""","two\r\n\nlines",\r\n"",é,"""\n"""\r\n');
    const records = [];
    for await (const batch of csvBatches([...bytes].map((byte) => Uint8Array.of(byte))))
      records.push(...batch);
    expect(records).toEqual([
      ['a', 'b', 'c'],
      ['x,"y"', 'two\r\n\nlines', ''],
      ['', 'é', '"\n"'],
    ]);
  });

  it('gives only the cells that are wanted, and still finds where each record ends', async () => {
    const records = [];
    const bytes = Buffer.from('a,b,c\n"1,",2,"x\ny"\n3,4,5\n');
    for await (const batch of csvBatches([bytes], (header) => header.indexOf('c'))) records.push(...batch);
    expect(records).toEqual([
      ['a', 'b', 'c'],
      ['1,', '2'],
      ['3', '4'],
    ]);
  });
});
