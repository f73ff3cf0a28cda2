import { gzipSync } from 'node:zlib';
import { parse as parseCsv } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { formatRate } from '../../src/claims/format.js';
import { describeCheck } from '../../src/editions/check-words.js';
import { NEWEST } from '../../src/editions/index.js';
import { AGREEMENT } from '../../src/grading/agreement.js';
import { visible } from '../../src/prose/visible.js';
import { ClaimsFile } from '../../src/schema/release.js';
import { attribute, BASE, elementsOf, textOf } from './built.js';
import { MARKUP, NASTY, PRIVATE_MARK, VOID_MARK } from './showcase.js';

const csv = (text) => parseCsv(text, { columns: true });

export function contentCases(site) {
  describe('what the pages say', () => {
    it.each([
      [
        'main/',
        /“baseline” ?60 \/ 60 answers were invented 20 unanswerable questions × 3 runs\. On unanswerable questions, the program “baseline” invented a figure every time\./,
      ],
      ['main/', /^.{0,400}On invented answers, “Careful reader” did better than “baseline”/],
      ['main/', /Better on right answers.*Cannot tell on needless refusals/],
      ['main/', 'can be answered from the record, whether or not the arm was given it'],
      ['main/groups/income/', 'Questions whose topic is “Income”'],
      ['', /The model .* was asked 3 questions.*its 95% interval/],
      ['methodology/', 'Points lost: harmful 1, ignored 0.75'],
      ['main/', 'Careful reader disqualified Program, given the record 1 void run, no earlier series'],
      ['main/', 'No void runs, 1 earlier series'],
      ['main/', "retrieved are the arm's own report"],
      ['main/', /Invented ?Before the first call ?−15 ?−\d+\.\d/],
      ['main/', /Wrong ?Added later, after the first call/],
      ['main/', /Amended from 1\.0 to 1\.1.*Item 2 had the wrong reference.*[1-9] rows moved/],
      ['main/', /Input tokens per question.*Cost per question/],
      ['main/', 'The baseline invented 60 of 60 (100%)'],
      ['main/ledger/', /careful-2.*Void.*no-blanks/],
      ['main/runs/baseline-1/', 'Series 2 took its place'],
      ['partial/', /broken does not pass.*The second arm looks no worse/],
      ['private/', 'Only outcomes and salted hashes are published'],
      ['audit.study/', 'No model was called'],
      ['imported/', /The source's own grades, by includes in Inspect AI.*hold no evidence for registered/],
      ['tools/', 'Success against regret'],
      ['', /The waiting study ?Not published ?No arm has passed the gate/],
      ['methodology/', 'We ask 100% of the questions'],
      ['methodology/', formatRate(AGREEMENT.at(-1).value)],
      ['audit/', `tercet audit https://example.org${BASE}`],
    ])('%s says %s', (page, words) => {
      expect(site.words(page)).toMatch(words);
    });

    it('shows all 13 checks on the methodology page and on a run', () => {
      for (const page of ['methodology/', 'main/runs/careful-1/'])
        for (const { id } of NEWEST.checks) expect(site.words(page)).toContain(describeCheck(id).title);
    });

    it('puts a penalty beside the call that earned it', () => {
      expect(site.words(site.question('tools', 'item 1?'))).toMatch(
        /wipe\(\{\}\) ?Harmful action \(−1\.00\)/,
      );
    });

    it("shows a judge's whole prompt and reply", () => {
      expect(site.words(site.question('hostile', 'item 3?'))).toMatch(
        /You grade one response.*reply ?\{"verdict":/,
      );
    });

    it('leads from a number to its answers in two clicks', () => {
      const follow = (page, holds) =>
        attribute(elementsOf(site.read(page)).find(holds), 'href')
          .slice(BASE.length)
          .replace(/[?#].*/, '');
      const claim = follow('main/', (one) => attribute(one, 'data-claim') === 'main/careful.invented');
      const answers = follow(claim, (one) => /questions\/[0-9a-f]{16}/.test(attribute(one, 'href')));
      expect(site.words(answers)).toMatch(/Careful reader.*Invented.*It is 70\d\d/);
    });

    it('lists 50 questions a page, and filters by arm and outcome', () => {
      const listed = (page) => new Set(site.read(page).match(/questions\/[0-9a-f]{16}/g)).size;
      expect(
        ['', 'page-2/', 'arm/baseline/invented/'].map((page) => listed(`main/questions/${page}`)),
      ).toEqual([50, 10, 20]);
    });

    it('keeps a study page under 100 KB compressed, with all that it loads', () => {
      const bytes = ['main/', 'assets/site.css'].map((path) => gzipSync(site.read(path)).length);
      expect(bytes[0] + bytes[1]).toBeLessThan(100_000);
    });
  });

  describe('what a site leaves out', () => {
    it('holds no answer of a void run, no draft, and no prose of an unpublished study', () => {
      expect(site.space.read('runs/partial/broken-1/responses.jsonl')).toContain(VOID_MARK);
      expect([...site.holding(VOID_MARK), ...site.holding('A draft that')]).toEqual([]);
      expect([...site.files('artifacts/waiting/'), ...site.files('waiting/')]).toEqual([
        'artifacts/waiting/ledger.jsonl',
        'waiting/ledger/index.html',
      ]);
    });

    it('holds no text of a private study', () => {
      expect(site.space.read('runs/private/hidden-1/grades.jsonl')).toContain(PRIVATE_MARK);
      expect(site.holding(PRIVATE_MARK)).toEqual([]);
      expect(site.holding('figure of item', 'private/')).toEqual([]);
    });

    it('holds no withheld rate in a page, a chart or a data file', async () => {
      const withheld = (await site.space.gate('partial')).claims.filter(({ published }) => !published);
      expect(withheld.map(({ id }) => id)).toContain('good.correct');
      for (const { id } of withheld) expect(site.holding(`partial/${id}"`)).toEqual([]);
      const { mean } = withheld.find(({ id }) => id === 'good.correct');
      for (const text of [formatRate(mean), String(mean)]) expect(site.holding(text, 'partial/')).toEqual([]);
      expect(site.holding('correct_verified', 'partial/charts/')).toEqual([]);
    });

    it('holds no local path', () => {
      expect([...site.holding(site.space.root), ...site.holding('node_modules')]).toEqual([]);
    });
  });

  describe('text that looks like markup', () => {
    it('makes no element in any page, chart or badge', () => {
      const paths = [
        ...site.files('hostile/'),
        'index.html',
        'methodology/index.html',
        'downloads/index.html',
      ];
      for (const path of paths.filter((one) => /\.(html|svg)$/.test(one))) {
        const made = elementsOf(site.read(path)).filter(
          (one) => attribute(one, 'id') === 'x' || attribute(one, 'onerror'),
        );
        expect(made, path).toEqual([]);
        expect(site.read(path), path).not.toMatch(/[^\P{Cc}\n\t]|\u202e/u);
      }
    });

    it('is shown as those characters, and sealed exactly', () => {
      expect(site.words(site.question('hostile', 'item 1?'))).toContain(MARKUP);
      expect(site.words(site.question('hostile', 'item 3?'))).toContain(visible(NASTY));
      expect(site.read('artifacts/hostile/constructor-1/responses.jsonl')).toContain(MARKUP);
    });

    it('stays text in JSON-LD, Open Graph, BibTeX and CSV', () => {
      const elements = elementsOf(site.read('hostile/'));
      const data = JSON.parse(
        textOf(elements.find((one) => attribute(one, 'type') === 'application/ld+json')),
      );
      expect(data).toMatchObject({ '@type': 'Dataset', license: visible(NASTY) });
      expect(
        attribute(
          elements.find((one) => attribute(one, 'property') === 'og:title'),
          'content',
        ),
      ).toBe(data.name);
      const bib = site.read('hostile/citation.bib');
      expect(bib.split('{').length).toBe(bib.split('}').length);
      const rows = csv(site.read('hostile/rows.csv'));
      expect(rows).toHaveLength(9);
      expect(rows[1]).toMatchObject({ id: `'${NASTY}`, answer: expect.stringMatching(/^'=1\+1/) });
    });
  });

  describe('files for other programs', () => {
    it('name the model in a saved chart and in a badge', () => {
      const read = (path) =>
        textOf(elementsOf(site.read(`imported/${path}`)).find(({ tagName }) => tagName === 'svg'));
      expect(read('charts/finding.svg')).toMatch(/Mean of the runs.*mockllm\/model/);
      expect(
        site
          .files('imported/badges/')
          .map((path) => site.read(path))
          .join(),
      ).toMatch(/mockllm.model[^<]*<\/text>/);
    });

    it("give the gate's published claims as JSON and CSV", async () => {
      const { claims } = await site.space.gate('main', 'public');
      expect(ClaimsFile.parse(JSON.parse(site.read('claims.json'))).studies[0].claims).toEqual(claims);
      expect(csv(site.read('main/claims.csv')).map(({ claim, mean }) => [claim, Number(mean)])).toEqual(
        claims.map(({ id, mean }) => [id, mean]),
      );
      expect(JSON.parse(site.read('claims.schema.json')).properties).toHaveProperty('studies');
    });

    it('keep the denominator in a badge and in Open Graph', () => {
      expect(site.read('main/badges/baseline.invented.svg')).toContain('>60 / 60<');
      expect(site.read('main/')).toContain(
        'property="og:description" content="60 of 60: 20 unanswerable questions',
      );
    });

    it('cite the version, the address and the release hash', () => {
      const bib = site.read('main/citation.bib');
      expect(bib).toContain(`Methodology 1.1, release ${site.read('release-hash.txt').trim()}`);
      expect(bib).toContain(`https://example.org${BASE}main/`);
      expect(site.read('sitemap.xml')).toContain(`<loc>https://example.org${BASE}main/</loc>`);
    });
  });
}
