import { describe, expect, it } from 'vitest';
import { readAddress } from '../../src/site/explorer/address.js';
import { getValue } from '../../src/site/explorer/catalogue.js';
import { select } from '../../src/site/explorer/select.js';
import { stateCount } from '../../src/site/explorer/summary.js';
import { BASE } from './built.js';

/** What the explorer lists at an address, as its script would work it out. */
export function follow(site, address) {
  const { pathname, search } = new URL(address.replaceAll('&amp;', '&'), 'http://site');
  const [, study, below] = /([^/]+)\/questions\/(.*)/.exec(pathname);
  const catalogue = JSON.parse(site.read(`${study}/questions/search.json`));
  const selection = select(catalogue, readAddress(below, search).filter);
  const values = selection.matches.flatMap(({ entry, counted }) =>
    counted.map((place) => (selection.show ? getValue(catalogue, selection.show, entry, place) : 1)),
  );
  const total = values.reduce((sum, value) => sum + value, 0);
  return { ...selection, total, stated: stateCount(catalogue, selection) };
}

export function explorerCases(site) {
  const listClaims = (id) => JSON.parse(site.read('claims.json')).studies.find((one) => one.id === id).claims;
  /** From a claim's page, or from its row of a table. */
  const findWay = (study, { id, arm }) =>
    site.has(`${study}/claims/${id}`)
      ? /href="([^"]+)">Explore the (?:answers|outcomes)</.exec(site.read(`${study}/claims/${id}/`))?.[1]
      : site
          .read(`${study}/tables/${arm.split('@')[0]}/`)
          .split(`id="${id}"`)[1]
          .match(/href="([^"]+)/)[1];

  describe('the explorer', () => {
    it.each(['main', 'tools', 'partial', 'private', 'hostile'])(
      'is led to exactly the rows that each claim of %s counts',
      (study) => {
        const counting = listClaims(study).filter(
          ({ count, unit }) => count !== undefined && ['rate', 'count', 'score'].includes(unit),
        );
        expect(counting.length).toBeGreaterThan(4);
        for (const claim of counting) {
          const way = findWay(study, claim);
          const found = way && follow(site, way);
          const count = !found ? 0 : claim.unit === 'count' ? found.matches.length : found.total;
          expect(count, claim.id).toBeCloseTo(claim.count, 9);
          if (found && claim.of === claim.questions * claim.runs.length)
            expect(found.scope, claim.id).toBe(claim.questions);
        }
      },
    );

    it('is led from a difference to the questions that make it', () => {
      const claim = listClaims('main').find(({ id }) => id === 'careful-vs-baseline.invented');
      const { matches, stated } = follow(site, findWay('main', claim));
      const always = follow(site, 'main/questions/?arm=careful&show=correctly_declined').matches;
      // The baseline always invents, so they differ wherever the other ever declines.
      expect(matches.map(({ entry }) => entry.key)).toEqual(always.map(({ entry }) => entry.key));
      expect(stated).toBe(`The two differ on ${always.length} of 20 questions.`);
    });

    it('is led from a move between series to the questions that moved', () => {
      const claim = listClaims('main').find(({ id }) => id === 'baseline-vs-baseline@1.invented');
      const declined = follow(site, 'main/questions/?arm=baseline@1&show=correctly_declined').matches;
      expect(declined.length).toBeGreaterThan(0);
      expect(follow(site, findWay('main', claim)).stated).toBe(
        `The two differ on ${declined.length} of 20 questions.`,
      );
    });

    it('states its count without a script, and none from which a withheld rate follows', () => {
      expect(site.words('main/questions/arm/baseline/invented/')).toContain(
        '60 answers, in 20 of 20 questions.',
      );
      expect(site.words('main/questions/group/income/')).toContain('180 answers, in 30 of 30 questions.');
      expect(follow(site, 'partial/questions/?show=correct_verified').stated).toMatch(
        /^\d+ questions\. The rate is withheld/,
      );
      expect(follow(site, 'partial/questions/?show=correct').stated).toContain(
        'has no outcome or measure “correct”',
      );
    });

    it("finds a tool's name, whatever its case, and a straight quote by a curled one", () => {
      expect(follow(site, 'tools/questions/?q=WIPE').stated).toBe('6 answers, in 2 of 4 questions.');
      expect(follow(site, 'hostile/questions/?q=“q”').matches).toHaveLength(2);
    });
  });

  describe('the history and files of a study', () => {
    it('says why a run is superseded, beside it and on its page, and sets its files apart', () => {
      for (const page of ['main/ledger/', 'main/runs/baseline-1/'])
        expect(site.words(page)).toMatch(
          /(Superseded|replaced\.) ?Series 2 took its place on \d+ \w+ \d{4}: /,
        );
      const downloads = site.words('downloads/');
      expect(downloads).toMatch(/baseline-4.*Superseded runs, kept as history ?baseline-1 \(superseded\)/);
      expect(downloads).toContain('responses.jsonlThe answers');
    });

    it('shows no sum of times as a count', () => {
      expect(site.read('main/claims/careful.latency_ms/')).not.toContain('data-part="fraction@');
    });

    it('says how much an audit fetches', () => {
      const [whole, main] = JSON.parse(site.read('audit/sizes.json'));
      const files = site.files();
      expect(whole.files).toBe(files.length - 3);
      expect(main.files).toBe(files.filter((path) => /^(artifacts\/)?main\//.test(path)).length + 2);
    });

    it('has a page for a wrong address, with a way home', () => {
      expect(site.read('404.html')).toContain(`Start again from <a href="${BASE}">`);
    });
  });
}
