import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { audit } from '../../src/audit/node/index.js';
import { Forger } from './forger.js';
import { audited, faultsOf, hosted, PUBLISHED, SITE, written } from './site.js';

const HASH = new Forger().text('release-hash.txt').trim();
const SHARED = ['/SHA256SUMS', '/claims.json', '/release-hash.txt', '/release.json'];
const listOthers = (asked) =>
  [...new Set(asked)].filter((url) => !/^\/(artifacts\/)?secret\//.test(url)).sort();

describe('audit --study', () => {
  it('fetches that study and four shared files, and says what that leaves unchecked', async () => {
    const { url, asked } = await hosted(PUBLISHED);
    const { code, stdout } = await written(new Map()).tercet('audit', url, '--study', 'secret');
    expect(code, stdout).toBe(0);
    expect(listOthers(asked)).toEqual(SHARED);
    expect(stdout).toMatch(
      /All but secret[\s\S]*The release hash[\s\S]*The numbers of secret pass, and the pages/,
    );
    expect(stdout).toMatch(/secret: steady.invented is \d+ of \d+/);
    expect(stdout).not.toMatch(/open:|Release hash:/);
  });

  it("finds a forgery in that study, and does not see another's", async () => {
    const { files } = Forger.lean()
      .replace('artifacts/open/steady-1/grades.jsonl', '"correct"', '"wrong"')
      .reseal();
    expect(faultsOf(await audited(files, { study: 'open' }))).toMatch(/wrong-grade/);
    expect(faultsOf(await audited(files, { study: 'secret' }))).toBe('');
  });

  it("computes the release hash for --expect from every page, and no other study's artifacts", async () => {
    const { url, asked } = await hosted(PUBLISHED);
    expect(await audit(url, { study: 'secret', expect: HASH })).toMatchObject({ ok: true, release: HASH });
    expect(listOthers(asked).filter((one) => !/\.(html|bib)$/.test(one))).toEqual(SHARED);
    // This forger leaves the old hash where the site cites it.
    const { files } = new Forger().replace('open/claims.csv', 'Correct', 'Right').resum();
    expect(faultsOf(await audited(files, { study: 'secret', expect: HASH }))).toMatch(/unexpected-release/);
  });

  it("compares only that study with an older site, and refuses another study's ledger", async () => {
    const { url, asked } = await hosted(PUBLISHED);
    expect(await audit(SITE, { study: 'secret', since: url })).toMatchObject({ ok: true, changes: [] });
    expect(asked.join()).not.toContain('open');
    const since = join(SITE, 'artifacts/open/ledger.jsonl');
    await expect(audit(SITE, { study: 'secret', since })).rejects.toThrow(/ledger of open/);
  });

  it('names the studies for an unknown one, and finds fault where an older copy had it', async () => {
    await expect(audit(SITE, { study: 'secrets' })).rejects.toMatchObject({
      code: 'unknown-study',
      fix: expect.stringContaining('open, secret'),
    });
    const forger = Forger.lean().json('release.json', ({ studies }) => studies.pop());
    const report = await audit(written(forger.reseal().files).root, { study: 'secret', since: SITE });
    expect(faultsOf(report)).toMatch(/rewritten-history .*secret is gone/);
  });
});
