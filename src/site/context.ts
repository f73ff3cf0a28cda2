import type { Claim } from '../schema/claim.js';
import { locateClaim } from '../schema/claim-address.js';
import { MODEL } from './build/model-key.js';
import type { SiteModel, StudyModel } from './model/types.js';

/** All that the pages know. Whoever started Astro made it from the release. */
export const site: SiteModel = await Reflect.get(globalThis, MODEL);

/** Every link is made here, so that the site works under any base. */
export const href = (path = ''): string => site.base + path;
export const inStudy = (study: StudyModel, path = ''): string => href(`${study.folder}/${path}`);
export const claimHref = (study: StudyModel, claim: Claim): string => href(locateClaim(study, claim));

export const publishedStudies = site.studies.filter(({ published }) => published);
