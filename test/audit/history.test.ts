import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { audit } from '../../src/audit/node/index.js';
import { writePrivateBundle } from '../../src/release/private-bundle.js';
import { publish } from '../../src/site/publish.js';
import { workspace } from '../support/workspace.js';
import { Forger } from './forger.js';
import { FIXTURE, faultsOf, hosted, SITE, written } from './site.js';

const LEDGER = 'artifacts/open/ledger.jsonl';
const HASH = new Forger().text('release-hash.txt').trim();

/** Publishes a forged workspace with tercet itself, so that the site is in perfect order. */
async function published(forger) {
  for (const id of ['open', 'secret']) if (forger.files.has(`runs/${id}/ledger.jsonl`)) forger.rechain(id);
  forger.remove('content/open/about.md');
  const space = written(forger.files);
  await publish({ root: space.root });
  return space.path('dist');
}

describe('a publisher who makes history anew', () => {
  let site;
  beforeAll(async () => {
    const forger = Forger.workspace().ledger('open', (lines) => {
      const { checks } = lines.at(-1).amendment.regraded.find(({ run }) => run === 'shaky-4');
      Object.assign(checks[4], {
        status: 'failed',
        offences: 1,
        evidence: [{ found: 'has no visible answer' }],
      });
    });
    site = await published(
      forger.replace('runs/secret/steady-1/outcomes.jsonl', '"correctly_declined"', '"invented"'),
    );
  });

  it('passes a plain audit with a clean run called void and a private outcome changed, and is told on', async () => {
    const { ok, notChecked } = await audit(site);
    expect(ok).toBe(true);
    expect(notChecked.join('\n')).toMatch(
      /whether shaky-1, shaky-4 deserved to be void[\s\S]*secret: grades were not checked[\s\S]*made anew/,
    );
  });

  it('fails --expect', async () => {
    expect(faultsOf(await audit(site, { expect: HASH }))).toMatch(/^unexpected-release/);
  });

  it('fails --since, with the older site or only its ledger', async () => {
    expect(faultsOf(await audit(site, { since: SITE }))).toMatch(
      /rewritten-history artifacts\/open.*\nrewritten-history artifacts\/secret/,
    );
    expect(faultsOf(await audit(site, { since: join(SITE, LEDGER) }))).toMatch(
      /^rewritten-history artifacts\/open\/ledger.jsonl, line \d+: History was rewritten/,
    );
  });

  it('fails --private', async () => {
    const { folder } = await writePrivateBundle(join(FIXTURE, 'workspace'), workspace().path('bundle'));
    expect(faultsOf(await audit(site, { private: folder }))).toMatch(
      /wrong-grade artifacts\/secret\/steady-1\/outcomes.jsonl.* correctly_declined → invented/,
    );
  });
});

describe('a publisher who takes results away', () => {
  let site;
  beforeAll(async () => {
    const forger = Forger.workspace().remove('runs/open/shaky-4/grades.jsonl').remove('content/secret/');
    site = await published(forger.remove('runs/secret/'));
  });

  it('passes a plain audit, which notes what rests on their word', async () => {
    const { ok, notes } = await audit(site);
    expect(ok).toBe(true);
    expect(notes).toContain("open: shaky-4 left out, on the publisher's word that files are damaged.");
  });

  it('fails --since for the withdrawn runs and the removed study', async () => {
    const report = await audit(site, { since: SITE });
    expect(faultsOf(report)).toMatch(
      /withdrawn-run artifacts\/open\/shaky-2[\s\S]*rewritten-history .* The study secret is gone/,
    );
    expect(report.changes.join('\n')).toMatch(
      /open: shaky.invented was 3 of 9 \(33.3%\), interval .*, and is no longer claimed/,
    );
  });
});

describe('--since', () => {
  const saved = (forger) => written(forger.files).path(LEDGER);

  it('passes a ledger that grew, and lists what came since', async () => {
    const lines = new Forger().text(LEDGER).split(/(?<=\n)/);
    const before = lines.findIndex((line) => line.includes('"run":"shaky-4"'));
    const report = await audit(SITE, {
      since: saved(new Forger().write(LEDGER, lines.slice(0, before).join(''))),
    });
    expect(report.ok).toBe(true);
    expect(report.changes.join('\n')).toMatch(
      /open: shaky-4 was sealed as \w{12}, clean\nopen: amended from version 1.0 to 1.1 .*two digits swapped[\s\S]*steady-1 was regraded: 1 row moved/,
    );
  });

  it('finds no change against the same site at an address', async () => {
    const { url } = await hosted(new Forger().files);
    expect(await audit(SITE, { since: url })).toMatchObject({ ok: true, changes: [] });
    expect((await audit(SITE, { since: url + LEDGER })).changes).toEqual([
      'secret: no older ledger was given',
    ]);
  });

  it('fails when the last lines were cut from the ledger', async () => {
    const trial = { format: 1, type: 'trial', at: '2026-01-31T00:00:00.000Z', arm: 'shaky', questions: 1 };
    const longer = new Forger().ledger('open', (lines) => [...lines, trial]).rechain('open');
    expect(faultsOf(await audit(SITE, { since: saved(longer) }))).toMatch(
      /History was cut short.*the trial of shaky → no such line/,
    );
  });

  it('takes a file that is no ledger for bad input', async () => {
    await expect(audit(SITE, { since: join(SITE, 'claims.json') })).rejects.toMatchObject({
      code: 'bad-since',
    });
  });
});
