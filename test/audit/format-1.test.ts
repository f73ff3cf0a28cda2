import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { schemaFiles } from '../../scripts/schemas.js';
import { audit } from '../../src/audit/node/index.js';
import { regenerate } from '../../src/site/regenerate.js';
import { ROOT } from '../support/needs.js';
import { workspace } from '../support/workspace.js';
import { Forger } from './forger.js';
import { faultsOf, SITE, written } from './site.js';

const CLAIMS = JSON.parse(new Forger().text('claims.json')).studies;

// If one of these fails, a change has broken what people already published. Mend the change, not the fixture.
describe('every later tercet, given what format 1 stored', () => {
  it('gates the workspace to the same claims, and finds nothing left to run', async () => {
    const space = written(Forger.workspace().files);
    for (const { id, claims } of CLAIMS) expect((await space.gate(id, 'public')).claims).toEqual(claims);
    await space.run({});
    expect(space.read('runs/open/ledger.jsonl')).toBe(new Forger().text('artifacts/open/ledger.jsonl'));
  });

  it('audits the site, with its amendment, its void run and its private study', async () => {
    const report = await audit(SITE, { expect: new Forger().text('release-hash.txt') });
    expect(faultsOf(report)).toBe('');
    expect(report.studies).toMatchObject(CLAIMS);
    expect(report.checked).toMatchObject({ runs: 9, rowsRegraded: 96, rowsRead: 15 });
  });

  it('regenerates the site to the same claims', async () => {
    const space = workspace();
    await regenerate(SITE, { out: space.path('again') });
    expect(JSON.parse(space.read('again/claims.json')).studies).toEqual(CLAIMS);
    expect(faultsOf(await audit(space.path('again'), { since: SITE }))).toBe('');
  });
});

describe('the JSON Schemas in the manual', () => {
  it('are those of the zod schemas (`npx tsx scripts/schemas.ts` writes them)', () => {
    const folder = join(ROOT, 'docs/schemas');
    const stored = readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]);
    expect(Object.fromEntries(stored)).toEqual(schemaFiles());
  });
});
