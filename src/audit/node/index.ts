import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { readText } from '../../digest/lines.js';
import { startThread } from '../../sandbox/node/thread.js';
import { TercetError } from '../../schema/error.js';
import { auditSite } from '../audit.js';
import type { Progress } from '../files/inventory.js';
import type { OlderStudy } from '../history/changes-since.js';
import { olderLedger, olderSite } from '../history/older-release.js';
import type { AuditReport } from '../report/report.js';
import type { Rebuilder } from '../site/rebuild.js';
import type { RootFile } from '../time/verify.js';
import type { Limits } from './limits.js';
import { openSite } from './open-site.js';
import { makeVerifier } from './signers.js';
import { threads } from './threads.js';

export interface AuditOptions extends Limits {
  /** The release hash that the site must have: whole, or at least its first 12 characters. */
  expect?: string;
  /** Older copies of the site, or of its ledgers, which it must extend. */
  since?: string | string[];
  /** A file of allowed signers, one of whom must have signed it. */
  signers?: string;
  /** Files of root certificates, to one of which every timestamp must lead. */
  authority?: string | string[];
  /** The folder that `export --private` wrote. */
  private?: string;
  /** Builds the site again from its inputs, so that every byte is compared. */
  rebuilder?: Rebuilder;
  /** The one study to audit. */
  study?: string;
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

function readRootFile(name: string): RootFile {
  if (existsSync(name) && !statSync(name).isDirectory()) return { name, bytes: readFileSync(name) };
  throw new TercetError({
    code: 'bad-authority',
    what: `There is no file ${JSON.stringify(name)}.`,
    where: '--authority',
    fix: "Give a file with the time-stamping authority's root certificate.",
  });
}

async function readOlder(given: string, limits: Limits, study?: string): Promise<OlderStudy[]> {
  const [, folder, name] = /^(https?:\/\/.+\/)([^/]+\.jsonl)$/i.exec(given) ?? [];
  if (folder && name)
    return [olderLedger(await readText((await openSite(folder, limits)).open(name)), given)];
  const file = [given, join(given, 'ledger.jsonl')].find(
    (path) => existsSync(path) && !statSync(path).isDirectory(),
  );
  if (file) return [olderLedger(readFileSync(file, 'utf8'), file)];
  return olderSite(await openSite(given, limits), study);
}

/**
 * Audits a published site, in a folder or at an address. A site that fails gives a report with faults.
 * It throws a TercetError only where it cannot tell: bad input, a limit, or a host that cannot be reached.
 */
export async function audit(dirOrUrl: string, options: AuditOptions = {}): Promise<AuditReport> {
  const { study, rebuilder } = options;
  const expect = options.expect === undefined ? undefined : expectedHash(options.expect);
  const signature = options.signers === undefined ? undefined : makeVerifier(options.signers);
  const authority =
    options.authority === undefined ? undefined : [options.authority].flat().map(readRootFile);
  const since = [options.since ?? []].flat();
  const older =
    since.length > 0
      ? (await Promise.all(since.map((one) => readOlder(one, options, study)))).flat()
      : undefined;
  const bundle = options.private === undefined ? undefined : await openSite(options.private, options);
  const site = await openSite(dirOrUrl, options);
  return auditSite(rebuilder?.watch(site) ?? site, {
    study,
    expect,
    signature,
    authority,
    older,
    bundle,
    rebuilder,
    progress: options.onProgress,
    startWorker: startThread,
    threads,
  });
}
