import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { audit } from '../../src/audit/node/index.js';
import { writePrivateBundle } from '../../src/release/private-bundle.js';
import { workspace } from '../support/workspace.js';
import { Forger } from './forger.js';
import { FIXTURE, faultsOf, SITE, written } from './site.js';

const ROOT = join(FIXTURE, 'workspace');
const RESPONSES = 'artifacts/secret/steady-1/responses.jsonl';
const secretOf = ({ studies }) => studies.find(({ id }) => id === 'secret');

async function bundled() {
  const space = workspace();
  await writePrivateBundle(ROOT, space.root);
  return space;
}

describe('a private study', () => {
  it('has no question, record, reference or answer anywhere on its site', () => {
    const told = [...new Forger().files].filter(([, bytes]) => /vault \d|\b5550\d\b/i.test(String(bytes)));
    expect(told.map(([path]) => path)).toEqual([]);
  });

  it('has the same claims with the bundle as without, and only with it are its grades checked', async () => {
    const [open, trusted] = [await audit(SITE), await audit(SITE, { private: (await bundled()).root })];
    expect([open.ok, trusted.ok]).toEqual([true, true]);
    expect([secretOf(open).gradesChecked, secretOf(trusted).gradesChecked]).toEqual([false, true]);
    expect(secretOf(trusted).claims).toEqual(secretOf(open).claims);
    expect(trusted.checked.rowsRegraded - open.checked.rowsRegraded).toBe(15);
    expect(trusted.notChecked.join()).not.toContain('grades were not checked');
  });

  it('fails with a bundle that is not what was sealed, or lacks a file', async () => {
    const bundle = await bundled();
    bundle.write(RESPONSES, bundle.read(RESPONSES).replace('"reply":"55502"', '"reply":"55502 "'));
    expect(faultsOf(await audit(SITE, { private: bundle.root }))).toMatch(/^changed-file .*responses.jsonl/);
    rmSync(bundle.path(RESPONSES));
    expect(faultsOf(await audit(SITE, { private: bundle.root }))).toMatch(
      /^missing-file .*responses.jsonl: .*bundle/,
    );
  });
});

describe('a bundle', () => {
  it('holds only private files, and replaces only an earlier bundle', async () => {
    const bundle = await bundled();
    await writePrivateBundle(ROOT, bundle.root);
    expect(
      bundle
        .files('artifacts')
        .filter((path) => !/^secret.*(settings|responses|grades|\w{12})\.jsonl?$/.test(path)),
    ).toEqual([]);
    const other = workspace({ 'notes.txt': 'mine' });
    await expect(writePrivateBundle(ROOT, other.root)).rejects.toMatchObject({ code: 'bad-out' });
    expect(other.read('notes.txt')).toBe('mine');
  });

  it('is never written into a site, nor from a damaged run, nor for a public study', async () => {
    const site = written(new Forger().files);
    await expect(writePrivateBundle(ROOT, site.path('open/more'))).rejects.toThrow(/inside a published site/);
    const damaged = written(Forger.workspace().replace('runs/secret/steady-2/grades.jsonl', '5', '6').files);
    await expect(writePrivateBundle(damaged.root, 'bundle')).rejects.toMatchObject({ code: 'damaged-file' });
    expect(existsSync(damaged.path('bundle'))).toBe(false);
    await expect(writePrivateBundle(ROOT, workspace().root, 'open')).rejects.toMatchObject({
      code: 'nothing-private',
    });
  });
});
