import { existsSync, mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { textOf } from '../../digest/lines.js';
import { verifierFor } from '../../release/sign.js';
import { TercetError } from '../../schema/error.js';
import { openSite } from '../../store/site/index.js';
import type { Limits } from '../../store/site/limits.js';
import { auditSite } from '../../verify/audit.js';
import type { Progress } from '../../verify/inventory.js';
import { olderLedger, olderSite } from '../../verify/older.js';
import type { AuditReport } from '../../verify/report.js';
import type { OlderStudy } from '../../verify/since.js';
import type { Regenerated } from '../regenerate.js';

export interface AuditOptions extends Limits {
  /** The release hash that the site must have: whole, or at least its first 12 characters. */
  expect?: string;
  /** Older copies of the site, or of its ledgers, which it must extend. */
  since?: string | string[];
  /** A file of allowed signers, one of whom must have signed it. */
  signers?: string;
  /** The folder that `export --private` wrote. */
  private?: string;
  /** Also build the site again from its inputs, and compare every byte. */
  rebuild?: boolean;
  onProgress?: Progress;
}

function expectedHash(given: string): string {
  const hash = given
    .trim()
    .toLowerCase()
    .replace(/^sha256:/, '');
  if (/^[0-9a-f]{12,64}$/.test(hash)) return hash;
  throw new TercetError({
    code: 'bad-hash',
    what: `${JSON.stringify(given)} is not a release hash.`,
    fix: 'Give the hash that an earlier audit printed or that the site cites: 12 to 64 hexadecimal digits.',
  });
}

async function readOlder(given: string, limits: Limits): Promise<OlderStudy[]> {
  const [, folder, name] = /^(https?:\/\/.+\/)([^/]+\.jsonl)$/i.exec(given) ?? [];
  if (folder && name) return [olderLedger(await textOf((await openSite(folder, limits)).open(name)), given)];
  const file = [given, join(given, 'ledger.jsonl')].find(
    (path) => existsSync(path) && !statSync(path).isDirectory(),
  );
  if (file) return [olderLedger(readFileSync(file, 'utf8'), file)];
  return olderSite(await openSite(given, limits));
}

async function rebuilt(dirOrUrl: string, limits: Limits): Promise<Regenerated> {
  const { regenerate } = await import('../regenerate.js');
  const folder = mkdtempSync(join(tmpdir(), 'tercet-rebuild-'));
  try {
    const result = await regenerate(dirOrUrl, { ...limits, out: join(folder, 'site') });
    if (result.differing.length === 0 || result.versions.length === 0) return result;
    throw new TercetError({
      code: 'other-versions',
      what: `The pages cannot be compared, since other versions built them (${result.versions.join('; ')}). The rest of the audit passed.`,
      fix: "Install the versions that the site's release.json names, or leave out --rebuild.",
    });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/**
 * Audits a published site, in a folder or at an address. A site that fails gives a report with faults.
 * It throws a TercetError only where it cannot tell: bad input, a limit, or a host that cannot be reached.
 */
export async function audit(dirOrUrl: string, options: AuditOptions = {}): Promise<AuditReport> {
  const expect = options.expect === undefined ? undefined : expectedHash(options.expect);
  const signature = options.signers === undefined ? undefined : verifierFor(options.signers);
  const since = [options.since ?? []].flat();
  const older =
    since.length > 0 ? (await Promise.all(since.map((one) => readOlder(one, options)))).flat() : undefined;
  const bundle = options.private === undefined ? undefined : await openSite(options.private, options);
  const site = await openSite(dirOrUrl, options);
  const rebuild = options.rebuild ? () => rebuilt(dirOrUrl, options) : undefined;
  return auditSite(site, { expect, signature, older, bundle, rebuild, progress: options.onProgress });
}
