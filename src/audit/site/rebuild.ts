import { RELEASE_FILE, type Release } from '../../schema/release.js';
import { HASH_FILE } from '../files/release-hash.js';
import type { SiteFiles } from '../files/site-files.js';
import type { Faults } from '../report/faults.js';

/** What came of building a site again from its inputs. */
export type Rebuild =
  | { release: string; differing: string[] }
  /** The site's inputs give no site. */
  | { failure: string }
  /** Why nothing was compared, where that is no fault of the site's. */
  | { skipped: string };

/** Rendering needs Astro and a disk, so an audit is handed this. */
export interface Rebuilder {
  /** The audit does not pass unless the pages were compared. */
  required: boolean;
  /** Gives the site for the audit to read, so that the rebuild need not fetch it again. */
  watch(site: SiteFiles): SiteFiles;
  /** Called before the claims are recomputed, so that both can go on at once. */
  start(release: Release): void;
  /** Called once every input has been read and found sound. */
  finish(published: { sums: ReadonlyMap<string, string>; cited: string }): Promise<Rebuild>;
}

/** Gives whether every byte was compared. */
export function verifyRebuild(rebuild: Rebuild, hash: string | undefined, faults: Faults): boolean {
  if ('skipped' in rebuild) return false;
  if ('failure' in rebuild) {
    const what = 'The site names this tercet, which cannot build it from its inputs.';
    faults.add('not-rebuilt', RELEASE_FILE, what, { expected: 'a site', found: rebuild.failure });
    return false;
  }
  if (rebuild.release === hash) return true;
  for (const path of rebuild.differing.length > 0 ? rebuild.differing : [HASH_FILE]) {
    faults.add('not-rebuilt', path, "tercet does not make this file, as it is, from the site's inputs.");
  }
  return true;
}

/** What a rebuild, or the lack of one, leaves open. */
export function listRebuildGaps(rebuild: Rebuild, { site }: Release): string[] {
  const pages =
    'skipped' in rebuild &&
    `The pages, since ${rebuild.skipped}. They may show one claim in place of another, hide one, ` +
      'or misquote an answer, so read the numbers in this report.';
  const own =
    `Whether the publisher's own ${site.stylesheet ? 'style sheet, ' : ''}prose, images, titles, names of arms ` +
    'and choice of headline mislead: the pages are built from them.';
  return pages ? [pages, own] : [own];
}
