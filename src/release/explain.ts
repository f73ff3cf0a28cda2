import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Explanation, explainTarget } from '../audit/explain/index.js';
import { rewindLibrary } from '../audit/explain/moment.js';
import { siteLibrary } from '../audit/explain/site.js';
import type { Library } from '../audit/explain/subject.js';
import { SUMS_FILE } from '../audit/files/release-hash.js';
import { openSite } from '../audit/node/open-site.js';
import { type Fault, Faults } from '../audit/report/faults.js';
import { workspaceLibrary } from '../exchange/library.js';
import { TercetError } from '../schema/error.js';
import { suggestName } from '../store/nearest.js';

export interface ExplainOptions {
  /** A site's folder or address. Without it: the workspace's dist/, and then its runs. */
  site?: string;
  workspace?: string;
  /** The most questions to list. */
  rows?: number;
  /** The first characters of the hash of a ledger's line: all is as it stood then. */
  at?: string;
}

export interface Explained {
  /** Where it was found. */
  from: string;
  /** Absent where faults kept it from being worked out. */
  explanation?: Explanation;
  /** What does not hold in the study's published files. */
  faults: Fault[];
  /** With `at`: which line that is, and what happened since. */
  notes?: string[];
}

async function explainIn(
  whole: Library,
  target: string,
  options: ExplainOptions,
): Promise<Pick<Explained, 'explanation' | 'notes'>> {
  const { at, rows = Number.POSITIVE_INFINITY } = options;
  const notes: string[] = [];
  const library = at === undefined ? whole : rewindLibrary(whole, at, (text) => notes.push(text));
  const explanation = await explainTarget(library, target, rows, suggestName);
  return notes.length > 0 ? { explanation, notes } : { explanation };
}

async function fromSite(site: string, target: string, options: ExplainOptions): Promise<Explained> {
  const faults = new Faults();
  try {
    const library = await siteLibrary(await openSite(site), faults);
    return {
      from: site,
      ...(await explainIn(library, target, options)),
      faults: faults.listed,
    };
  } catch (error) {
    if (faults.count === 0 || !(error instanceof TercetError)) throw error;
    return { from: site, faults: faults.listed };
  }
}

/** Traces a claim to its formula, runs and rows, or a hash to its run, checks and claims. */
export async function explain(target: string, options: ExplainOptions = {}): Promise<Explained> {
  const { site, workspace = '.' } = options;
  if (site !== undefined) return fromSite(site, target, options);
  const published = [join(workspace, 'dist'), workspace].find((folder) =>
    existsSync(join(folder, SUMS_FILE)),
  );
  const isWorkspace = existsSync(join(workspace, 'content'));
  if (!published && !isWorkspace) {
    const fix = 'Say which site you mean, with --site and its address or folder.';
    throw new TercetError({ code: 'no-site', what: 'This folder is neither a workspace nor a site.', fix });
  }
  try {
    if (published) return await fromSite(published, target, options);
  } catch (error) {
    // The runs may be newer than the site, and the author may see what it withholds.
    const isAbsent =
      error instanceof TercetError && ['not-found', 'no-longer-published'].includes(error.code);
    if (!isWorkspace || !isAbsent) throw error;
  }
  return {
    from: 'runs',
    ...(await explainIn(await workspaceLibrary(workspace, 'author'), target, options)),
    faults: [],
  };
}
