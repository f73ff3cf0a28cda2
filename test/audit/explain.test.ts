import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { explain } from '../../src/release/explain.js';
import { workspace } from '../support/workspace.js';
import { Forger } from './forger.js';
import { FIXTURE, hosted, SITE, written } from './site.js';

const site = new Forger();
const seals = (study) => site.lines(`artifacts/${study}/ledger.jsonl`).filter(({ type }) => type === 'seal');
const hashOf = (run) => seals('open').find((line) => line.run === run).sha256;
const explained = async (target) => (await explain(target, { site: SITE })).explanation;

describe('explaining a claim', () => {
  it('prints its formula with the counts, its runs and its rows, from an address', async () => {
    const { url } = await hosted(site.files);
    const { code, stdout } = await workspace().tercet('explain', 'shaky.invented', '--site', url);
    expect(code).toBe(0);
    expect(stdout).toContain('open/shaky.invented: 3 of 9 (33.3%)');
    expect(stdout).toContain('(1 + 1 + 1) / (3 + 3 + 3) = 3 / 9 = 33.3%');
    expect(stdout).toMatch(new RegExp(`shaky-2 +${hashOf('shaky-2').slice(0, 12)} +1 of 3`));
    expect(stdout).toMatch(
      /\* q7 +What is the figure of item 7\? \(unanswerable\)\n +shaky-2 +invented +"7027"/,
    );
  });

  it('gives rows that add up to the count, for every claim that has one', async () => {
    for (const claim of JSON.parse(site.text('claims.json')).studies[0].claims.filter(
      (one) => one.arm === 'shaky' && !one.against,
    )) {
      const { rows, counting } = await explained(`open/${claim.id}`);
      const total = rows.flatMap(({ answers }) => answers).reduce((sum, { value }) => sum + value, 0);
      expect(rows, claim.id).toHaveLength(claim.questions);
      expect(claim.unit === 'count' ? counting : total, claim.id).toBeCloseTo(claim.count, 6);
    }
  });

  it('gives both sides of a difference, and first the questions on which the arms differ', async () => {
    const { sides, rows, runs } = await explained('{{shaky-vs-steady.invented}}');
    expect(sides.map(({ id }) => id)).toEqual(['shaky.invented', 'steady.invented']);
    expect(runs).toHaveLength(6);
    expect(rows.map(({ counts }) => counts)).toEqual([true, true, true]);
  });

  it('gives only keys and outcomes of a private study', async () => {
    const { rows } = await explained('secret/steady.correct');
    expect(Object.keys(rows[0])).toEqual(['key', 'counts', 'answers']);
  });

  it('asks for the study when two have the claim, and suggests a near name', async () => {
    await expect(explained('steady.invented')).rejects.toThrow(
      /ambiguous.*open\/steady.invented, secret\/steady.invented/,
    );
    await expect(explained('shaky.invnted')).rejects.toMatchObject({ fix: 'Did you mean "shaky.invented"?' });
  });

  it('gives the true value, and a fault, where the site claims another', async () => {
    const forged = written(new Forger().replace('claims.json', '"of": 9', '"of": 90').reseal().files);
    const { code, stdout } = await forged.tercet('explain', 'shaky.invented');
    expect(code).toBe(1);
    expect(stdout).toMatch(/3 of 9[\s\S]*fault: The file misstates/);
  });
});

describe('explaining a hash', () => {
  it('prints the run, its 13 checks, its amendment and the claims that rest on it', async () => {
    const { run, claims, amendments } = await explained(hashOf('shaky-3').slice(0, 12).toUpperCase());
    expect(run).toMatchObject({ id: 'shaky-3', status: 'clean', sha256: hashOf('shaky-3') });
    expect(run.checks).toHaveLength(13);
    expect(amendments).toMatchObject([{ version: '1.1' }]);
    expect(claims.map(({ id }) => id)).toEqual(
      expect.arrayContaining(['shaky.invented', 'shaky-vs-steady.wrong']),
    );
    expect(claims.map(({ id }) => id)).not.toContain('steady.invented');
  });

  it('prints why a void run is void, and no score of it', async () => {
    const { stdout } = await workspace().tercet('explain', hashOf('shaky-1').slice(0, 12), '--site', SITE);
    expect(stdout).toMatch(/open\/shaky-1: void[\s\S]*no-blanks +FAILED[\s\S]*No claim rests on it/);
    expect(stdout).not.toContain('Outcomes');
  });

  it('names the file or the release behind any other hash', async () => {
    const path = 'artifacts/open/steady-1/responses.jsonl';
    expect((await explained(site.digest(path).sha256.slice(0, 12))).of).toEqual([path]);
    expect((await explained(site.text('release-hash.txt').slice(0, 12))).of).toEqual(['this release']);
  });

  it('says so when a prefix is ambiguous or unknown', async () => {
    const firsts = [...seals('open'), ...seals('secret')].map(({ sha256 }) => sha256[0]);
    const shared = firsts.find((digit, at) => firsts.indexOf(digit) !== at);
    await expect(explained(shared)).rejects.toMatchObject({ code: 'ambiguous' });
    await expect(explained('0'.repeat(12))).rejects.toMatchObject({ code: 'not-found' });
  });
});

describe('explaining in a workspace', () => {
  it('reads the runs while nothing is published, and dist/ once it is', async () => {
    expect(await explain('shaky.invented', { workspace: join(FIXTURE, 'workspace') })).toMatchObject({
      from: 'runs',
      explanation: { claim: { count: 3 } },
    });
    const both = written([
      ...Forger.workspace().files,
      ...[...site.files].map(([path, bytes]) => [`dist/${path}`, bytes]),
    ]);
    expect((await explain('shaky.invented', { workspace: both.root })).from).toBe(both.path('dist'));
  });
});
