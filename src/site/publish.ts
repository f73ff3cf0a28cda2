import { join, resolve } from 'node:path';
import type { Address, StudyStatus } from '../release/assemble.js';
import { replaceFolder } from '../release/destination.js';
import { listLimitsPassed, weighFolder } from '../release/host-limits.js';
import { getOwnUnlocked, PACKAGE_ROOT } from '../release/packages.js';
import { requireKey, signSums } from '../release/sign.js';
import { isSiteLean } from '../store/site-file.js';
import { explainUnwritable } from '../store/unwritable.js';
import { studyIds } from '../store/workspace.js';
import { renderSite } from './build/render.js';

export interface PublishOptions extends Address {
  /** The workspace. The current folder by default. */
  root?: string;
  /** dist/ in the workspace by default. */
  out?: string;
  /** A private SSH key, with which SHA256SUMS is signed. */
  sign?: string;
}

export interface Published {
  studies: StudyStatus[];
  warnings: string[];
  /** Absent where no arm passes. The folder is then as it was. */
  site?: { folder: string; release: string; files: number };
}

function warnOfUnlocked(): string[] {
  const { length } = Object.keys(getOwnUnlocked());
  if (length === 0) return [];
  return [
    `tercet's dependencies differ from its shrinkwrap (${length} of them), so others may not be able to rebuild ` +
      `this site byte for byte. Run \`npm ci --omit=dev\` in ${PACKAGE_ROOT}, and publish again.`,
  ];
}

/** Gates every study, builds the site from what passes, and puts it in place of the old one. */
export async function publish(options: PublishOptions = {}): Promise<Published> {
  const root = resolve(options.root ?? '.');
  const usual = join(root, 'dist');
  const out = resolve(options.out ?? usual);
  if (options.sign !== undefined) requireKey(options.sign);
  studyIds(root);
  const result: Published = { studies: [], warnings: [] };
  await replaceFolder(out, out !== usual, async (folder) => {
    const rendered = await renderSite(folder, async () => {
      const { assembleRelease } = await import('../release/assemble.js');
      result.studies = await assembleRelease(root, folder, options);
      return result.studies.some(({ published }) => published);
    });
    if (!rendered) return false;
    if (options.sign !== undefined) signSums(folder, options.sign);
    const limits = listLimitsPassed(weighFolder(folder), await isSiteLean(root));
    result.warnings = [...rendered.warnings, ...limits, ...warnOfUnlocked()];
    result.site = { folder: out, release: rendered.release, files: rendered.sums.size };
    return true;
  }).catch((error) => {
    throw explainUnwritable(error);
  });
  return result;
}
