import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Explanation, explainTarget } from '../audit/explain/index.js';
import { siteLibrary } from '../audit/explain/site.js';
import type { Library, Subject } from '../audit/explain/subject.js';
import { SUMS_FILE } from '../audit/files/release-hash.js';
import { openSite } from '../audit/node/open-site.js';
import { type Fault, Faults } from '../audit/report/faults.js';
import { gateWorkspace } from '../run/standing.js';
import { TercetError } from '../schema/error.js';
import { openIn } from '../store/files.js';
import { suggestName } from '../store/nearest.js';
import { loadStudy, openLedger, studyIds } from '../store/workspace.js';

export interface ExplainOptions {
  /** A site's folder or address. Without it: the workspace's dist/, and then its runs. */
  site?: string;
  workspace?: string;
  /** The most questions to list. */
  rows?: number;
}

export interface Explained {
  /** Where it was found. */
  from: string;
  /** Absent where faults kept it from being worked out. */
  explanation?: Explanation;
  /** What does not hold in the study's published files. */
  faults: Fault[];
}

async function fromSite(site: string, target: string, rows: number): Promise<Explained> {
  const faults = new Faults();
  try {
    const library = await siteLibrary(await openSite(site), faults);
    return {
      from: site,
      explanation: await explainTarget(library, target, rows, suggestName),
      faults: faults.listed,
    };
  } catch (error) {
    if (faults.count === 0 || !(error instanceof TercetError)) throw error;
    return { from: site, faults: faults.listed };
  }
}

async function workspaceLibrary(root: string): Promise<Library> {
  const subjects = studyIds(root).map(async (id): Promise<Subject> => {
    const loaded = await loadStudy(root, id);
    const load = async () => ({ ...(await gateWorkspace(root, id, 'author')), open: openIn(loaded.runsDir) });
    return { id, history: openLedger(loaded).history, load };
  });
  return { where: 'runs/', subjects: await Promise.all(subjects), others: new Map() };
}

/** Traces a claim to its formula, runs and rows, or a hash to its run, checks and claims. */
export async function explain(target: string, options: ExplainOptions = {}): Promise<Explained> {
  const { site, workspace = '.', rows = Number.POSITIVE_INFINITY } = options;
  if (site !== undefined) return fromSite(site, target, rows);
  const published = [join(workspace, 'dist'), workspace].find((folder) =>
    existsSync(join(folder, SUMS_FILE)),
  );
  const isWorkspace = existsSync(join(workspace, 'content'));
  if (!published && !isWorkspace) {
    const fix = 'Say which site you mean, with --site and its address or folder.';
    throw new TercetError({ code: 'no-site', what: 'This folder is neither a workspace nor a site.', fix });
  }
  try {
    if (published) return await fromSite(published, target, rows);
  } catch (error) {
    // The runs may be newer than the site, and the author may see what it withholds.
    if (!isWorkspace || !(error instanceof TercetError) || error.code !== 'not-found') throw error;
  }
  return {
    from: 'runs',
    explanation: await explainTarget(await workspaceLibrary(workspace), target, rows, suggestName),
    faults: [],
  };
}
