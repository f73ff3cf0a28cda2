import type { Claim } from './claim.js';
import type { Method } from './method.js';
import { claimPage, pagesFolder, type ReleasedStudy } from './release.js';

/** What decides where a study's claims are shown. The pages and the audit both go by it. */
export interface PagedStudy extends Pick<ReleasedStudy, 'id' | 'pages' | 'headline'> {
  method?: Pick<Method, 'ranking'>;
}

/** Of time, tokens, cost and changes between runs. */
const MINOR_UNITS: Claim['unit'][] = ['ms', 'tokens', 'money', 'count'];
/** One point of a curve, such as `risk_at_070` or `any_of_3`. */
const STEP = /_\d+$/;
/** The measures that a study's opening compares arms on. */
const LEADING = /^(reviewed_)?(correct|invented)$/;

function isMinor({ against, group, better, unit, metric }: Claim): boolean {
  if (group !== undefined || MINOR_UNITS.includes(unit)) return true;
  if (better !== undefined) return false;
  return against === undefined ? STEP.test(metric) : !LEADING.test(metric);
}

/** Every claim that release 1 could make keeps its page, unless the site is lean. */
export function hasOwnPage({ pages, headline, method }: PagedStudy, claim: Claim): boolean {
  const { id, against, group, series, better } = claim;
  if (id === headline) return true;
  if (series !== undefined || (pages === 'lean' && isMinor(claim))) return false;
  const isRanked = method?.ranking !== undefined;
  if (group === undefined) return against === undefined || !isRanked;
  return !isRanked && better === undefined;
}

/** The page that tabulates an arm's claims, of every series, that have no page of their own. */
export const tablePage = (study: string, { arm }: Pick<Claim, 'arm'>): string =>
  `${pagesFolder(study)}/tables/${arm.replace(/@\d+$/, '')}/`;

/** The folder of the page that shows a claim. */
export const findClaimPage = (study: PagedStudy, claim: Claim): string =>
  hasOwnPage(study, claim) ? claimPage(study.id, claim.id) : tablePage(study.id, claim);

/** A claim's address below the site's base: its page, or its row of a table. */
export const locateClaim = (study: PagedStudy, claim: Claim): string =>
  findClaimPage(study, claim) + (hasOwnPage(study, claim) ? '' : `#${claim.id}`);
