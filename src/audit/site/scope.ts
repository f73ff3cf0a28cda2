import { nameDataFile } from '../../schema/data-parts.js';
import { TercetError } from '../../schema/error.js';
import {
  artifactsFolder,
  CLAIMS_FILE,
  pagesFolder,
  RELEASE_FILE,
  type Release,
} from '../../schema/release.js';
import { isInput } from '../files/release.js';
import { mayCite } from '../files/release-hash.js';

/** The part of a site that an audit reads. */
export interface Scope {
  /** Whether a file is compared with the claims. */
  checks(path: string): boolean;
  /** Whether it is at least fetched and hashed. */
  hashes(path: string): boolean;
}

const WHOLE: Scope = { checks: () => true, hashes: () => true };

/** The release hash needs every file that may cite it, and a rebuild needs every input too. */
export function chooseScope(study: string | undefined, needs: { hash: boolean; inputs: boolean }): Scope {
  if (study === undefined) return WHOLE;
  const folders = [artifactsFolder(study), pagesFolder(study)];
  const checks = (path: string): boolean =>
    path === RELEASE_FILE ||
    nameDataFile(path) === CLAIMS_FILE ||
    folders.some((folder) => path.startsWith(`${folder}/`));
  const hashes = (path: string): boolean =>
    checks(path) || ((needs.hash || needs.inputs) && mayCite(path)) || (needs.inputs && isInput(path));
  return { checks, hashes };
}

export function requireStudy({ studies }: Release, study: string): void {
  const ids = studies.map(({ id }) => id);
  if (ids.includes(study)) return;
  const renamed = studies.find(({ formerly }) => formerly === study);
  throw new TercetError({
    code: 'unknown-study',
    what: `The site has no study ${JSON.stringify(study)}.`,
    fix: renamed ? `It is now called ${renamed.id}.` : `Give one of its studies: ${ids.join(', ')}.`,
  });
}

export function listScopeGaps(study: string, hash: string | undefined): string[] {
  const rest =
    `All but ${study}: the other studies, their numbers where its pages cite them, ` +
    'and the home page and other shared files (`audit` without `--study`).';
  const unhashed = 'The release hash, which needs every page (`audit --expect` fetches them).';
  return hash ? [rest] : [rest, unhashed];
}
