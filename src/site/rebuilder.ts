import { type ChildProcess, spawn } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseSums } from '../audit/files/inventory.js';
import { HASH_FILE, SUMS_FILE } from '../audit/files/release-hash.js';
import type { SiteFiles } from '../audit/files/site-files.js';
import { computeDeadline, DEFAULT_LIMITS, type Limits, overTime } from '../audit/node/limits.js';
import { Spool } from '../audit/node/spool.js';
import { Faults } from '../audit/report/faults.js';
import type { Rebuild, Rebuilder } from '../audit/site/rebuild.js';
import type { Fetched } from '../release/fetch.js';
import { PACKAGE_ROOT } from '../release/packages.js';
import { describeError, isOutOfRoom } from '../schema/error.js';
import type { Release } from '../schema/release.js';
import { listDiffering, listOtherVersions } from './regenerate.js';

const LONGEST_TIMER_MS = 2 ** 31 - 1;
const VERSIONS_NAMED = 3;
/** The exit code of a command that ran out of disk. */
const UNFINISHED = 3;

const skipForRoom = (why: string): Rebuild => ({ skipped: `there is no room to build them again (${why})` });

/**
 * Runs `tercet regenerate` in a temporary folder. A stranger's inputs are rendered in a process of their own,
 * so that whatever they cost in time or memory, the audit can stop it and go on.
 */
export class ProcessRebuilder implements Rebuilder {
  private readonly deadline: number;
  private readonly spool = new Spool(() => (this.isWanted ? this.makeFolder('inputs') : undefined));
  private isWanted = true;
  private versions: string[] = [];
  private scratch: string | undefined;
  /** Where the site is a folder. An address must be fetched before its rebuild can begin. */
  private local: string | undefined;
  private child: ChildProcess | undefined;
  private exit: Promise<unknown> | undefined;
  private said = '';
  private unwritable: unknown;

  constructor(
    readonly required: boolean,
    private readonly limits: Limits,
  ) {
    this.deadline = computeDeadline(limits);
  }

  private makeFolder(name: string): string {
    this.scratch ??= mkdtempSync(join(tmpdir(), 'tercet-rebuild-'));
    mkdirSync(join(this.scratch, name), { recursive: true });
    return join(this.scratch, name);
  }

  private launch(site: string): void {
    const { maxMegabytes = DEFAULT_LIMITS.maxMegabytes, maxSeconds = DEFAULT_LIMITS.maxSeconds } =
      this.limits;
    const args = ['regenerate', site, '--out', this.makeFolder('copy')];
    const limits = ['--max-mb', String(maxMegabytes), '--max-seconds', String(maxSeconds)];
    const temporary = this.makeFolder('temporary');
    const child = spawn(process.execPath, [join(PACKAGE_ROOT, 'bin/tercet.js'), ...args, ...limits], {
      env: { ...process.env, TMPDIR: temporary, TEMP: temporary },
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    child.stderr.on('data', (chunk) => {
      this.said = `${this.said}${chunk}`.slice(0, 1000);
    });
    this.child = child;
    this.exit = new Promise((done) =>
      child.on('error', done).on('close', (code, signal) => done(signal ?? code)),
    );
  }

  watch(site: SiteFiles): SiteFiles {
    if (!site.list) return this.spool.watch(site);
    this.local = resolve(site.where);
    return site;
  }

  start(release: Release): void {
    this.versions = listOtherVersions(release);
    // Other versions may still give the same bytes, which is worth a try for whoever insists.
    this.isWanted = this.required || this.versions.length === 0;
    if (!this.isWanted) return;
    try {
      this.makeFolder('copy');
    } catch (error) {
      this.unwritable = error;
      return;
    }
    if (this.local) this.launch(this.local);
  }

  private async compare(published: Pick<Fetched, 'sums' | 'cited'>): Promise<Rebuild> {
    const { error } = this.spool;
    if (this.unwritable || isOutOfRoom(error)) return skipForRoom(describeError(this.unwritable ?? error));
    if (error) return { failure: describeError(error) };
    if (!this.exit) this.launch(this.makeFolder('inputs'));
    const left = Math.min(this.deadline - Date.now(), LONGEST_TIMER_MS);
    const timer = setTimeout(() => this.child?.kill('SIGKILL'), left);
    const status = await this.exit;
    clearTimeout(timer);
    const copy = this.makeFolder('copy');
    if (existsSync(join(copy, SUMS_FILE))) {
      const read = (name: string): string => readFileSync(join(copy, name), 'utf8');
      const ours = { release: read(HASH_FILE).trim(), sums: parseSums(read(SUMS_FILE), new Faults()) };
      return { release: ours.release, differing: listDiffering(copy, ours, published) };
    }
    if (this.child?.killed || Date.now() > this.deadline) throw overTime(this.limits, 'the rebuild');
    const why = this.said.replace(/^error: |\n\s*fix:.*/gs, '').trim() || `it stopped with ${status}`;
    return status === UNFINISHED ? skipForRoom(why) : { failure: why };
  }

  async finish(published: Pick<Fetched, 'sums' | 'cited'>): Promise<Rebuild> {
    const rebuild = this.isWanted ? await this.compare(published) : undefined;
    const isSame = rebuild && 'release' in rebuild && rebuild.release === published.cited;
    if (rebuild && (isSame || this.versions.length === 0)) return rebuild;
    const named = this.versions.slice(0, VERSIONS_NAMED).map((version) => version.slice(0, 100));
    return { skipped: `the site names another tercet (${named.join('; ')})` };
  }

  async close(): Promise<void> {
    this.child?.kill('SIGKILL');
    await this.exit;
    if (this.scratch) rmSync(this.scratch, { recursive: true, force: true, maxRetries: 10 });
  }
}
