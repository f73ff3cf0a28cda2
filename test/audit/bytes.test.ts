import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Forger } from './forger.js';
import { audited, faultsOf } from './site.js';

const PATHS = [...new Forger().files.keys()].sort();

/** A copy of the site with one byte changed. */
function flipped(path, at, by) {
  const forger = new Forger();
  const bytes = Buffer.from(forger.files.get(path));
  bytes[at % bytes.length] ^= by;
  return forger.write(path, bytes);
}

const change = (paths) => [fc.constantFrom(...paths), fc.noBias(fc.nat()), fc.integer({ min: 1, max: 255 })];
const holds = (paths, numRuns, check) =>
  fc.assert(fc.asyncProperty(...change(paths), check), { seed: 5, numRuns, endOnFailure: true });

describe('one changed byte', () => {
  it('fails the audit anywhere in a site, and the file is named', async () => {
    await holds(PATHS, 40, async (path, at, by) => {
      const report = await audited(flipped(path, at, by).files);
      expect(report.ok).toBe(false);
      expect(faultsOf(report)).toContain(path);
    });
  });

  it('fails it in the files that all others hang from', async () => {
    const roots = ['SHA256SUMS', 'release.json', 'release-hash.txt', 'artifacts/open/ledger.jsonl'];
    await holds(roots, 20, async (path, at, by) => {
      expect((await audited(flipped(path, at, by).files)).ok).toBe(false);
    });
  });

  it('fails it when SHA256SUMS is written again too', async () => {
    await holds(
      PATHS.filter((path) => path !== 'SHA256SUMS'),
      30,
      async (path, at, by) => {
        expect((await audited(flipped(path, at, by).resum().files)).ok).toBe(false);
      },
    );
  });
});
