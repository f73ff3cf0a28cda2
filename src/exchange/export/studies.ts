import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { rewindLibrary } from '../../audit/explain/moment.js';
import { siteLibrary } from '../../audit/explain/site.js';
import { chooseStudy, type Library } from '../../audit/explain/subject.js';
import { SUMS_FILE } from '../../audit/files/release-hash.js';
import { openSite } from '../../audit/node/open-site.js';
import { Faults } from '../../audit/report/faults.js';
import { TercetError } from '../../schema/error.js';
import { Site } from '../../schema/site.js';
import { suggestName } from '../../store/nearest.js';
import { readSiteFile } from '../../store/site-file.js';
import { workspaceLibrary } from '../library.js';
import type { Exported } from './exported.js';

export interface ExportOptions {
  study?: string;
  /** A site's folder or address, in place of the workspace. */
  site?: string;
  /** The first characters of the hash of a ledger's line. */
  at?: string;
  /** Is told what is left out. */
  note(text: string): void;
}

export interface Published {
  studies: Exported[];
  publisher?: string;
  /** What does not hold in a site's files. With any, there are no studies. */
  faults: Faults;
}

async function gateAll(whole: Library, { at, site, note }: ExportOptions): Promise<Exported[]> {
  const { subjects } = at === undefined ? whole : rewindLibrary(whole, at, note);
  const studies: Exported[] = [];
  for (const { id, about, history, load } of subjects) {
    const { report, measured, open } = await load();
    if (!report.published) {
      note(`${id} is left out. ${report.reasons.join(' ')}`);
      continue;
    }
    if (report.withheld) note(`${id}: accuracy and differences are left out, since ${report.withheld}`);
    if (site !== undefined && !open)
      note(`${id} keeps its answers private, so its claims come from its outcomes, and no grade is checked.`);
    const metrics = measured.flatMap((arm) => arm.metrics).map(({ id, title }) => ({ id, title }));
    studies.push({ about, report, history, metrics, open });
  }
  return studies;
}

/** The named study, or all, as the gate publishes them. A site's are worked out anew, as an audit does it. */
export async function readPublished(root: string, options: ExportOptions): Promise<Published> {
  const { study } = options;
  const faults = new Faults();
  const isSite = !existsSync(join(root, 'content')) && existsSync(join(root, SUMS_FILE));
  const site = options.site ?? (isSite ? root : undefined);
  if (site === undefined) {
    const studies = await gateAll(await workspaceLibrary(root, 'public', study), options);
    return { studies, publisher: (await readSiteFile(root)).parse(Site).publisher, faults };
  }
  try {
    const library = chooseStudy(await siteLibrary(await openSite(site), faults), study, suggestName);
    const studies = await gateAll(library, { ...options, site });
    return { studies: faults.count > 0 ? [] : studies, publisher: library.publisher, faults };
  } catch (error) {
    if (faults.count === 0 || !(error instanceof TercetError)) throw error;
    return { studies: [], faults };
  }
}
