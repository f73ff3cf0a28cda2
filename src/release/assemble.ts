import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { planStudy } from '../run/plan.js';
import { type DecidedStudy, decideStudy, readStanding } from '../run/standing.js';
import { FORMATS } from '../schema/formats.js';
import { RELEASE_FILE, Release, type ReleasedStudy } from '../schema/release.js';
import { Site } from '../schema/site.js';
import { VERSION } from '../schema/version.js';
import { readSiteFile } from '../store/site-file.js';
import { loadStudy, studyIds } from '../store/workspace.js';
import { resolveAddress } from './address.js';
import { addArtifacts } from './artifacts.js';
import { Inputs } from './inputs.js';
import { findCommit } from './origin.js';
import { PACKAGE_ROOT, shapingVersions } from './packages.js';
import { IMAGES, Sources } from './sources.js';
import { addWithdrawn } from './withdrawn.js';

export interface Address {
  /** The path that the site is served under, such as /evals/. */
  base?: string;
  /** The site's whole address. It overrules `url` in content/site.yaml. */
  url?: string;
}

export interface StudyStatus {
  id: string;
  published: boolean;
  /** Why it has no results page, or what its page withholds. */
  reasons: string[];
  withheld?: string;
  /** In a draft: it has a results page there. */
  isDrafted?: boolean;
}

async function released({ plan, standing, report }: DecidedStudy, sources: Sources): Promise<ReleasedStudy> {
  const { id, study } = plan;
  const { source, licence, asOf, split, publish } = study.dataset;
  const { published } = report;
  return {
    id,
    formerly: plan.history.study === id ? undefined : plan.history.study,
    standing,
    publish,
    title: study.title ?? id,
    description: study.description,
    headline: published ? study.headline : undefined,
    soFar: published && report.withheld ? study.soFar : undefined,
    prose: published ? await sources.studyProse(id, Object.values(study.scorers ?? {})) : [],
    simulated: study.simulated,
    dataset: { source, licence, asOf, split },
    arms: Object.fromEntries(
      Object.entries(study.arms).map(([arm, { name, description }]) => [arm, { name, description }]),
    ),
  };
}

/** The study as its ledger has it, with one clean run enough for an arm, and no waiver or review required. */
const decideDraft = ({ plan, standing }: DecidedStudy): Promise<DecidedStudy> =>
  decideStudy(plan, { ...standing, differs: [], requireReview: undefined }, true);

/** Gates every study, and writes to `folder` all that a site is made from: what passes, and nothing else. */
export async function assembleRelease(
  root: string,
  folder: string,
  address: Address,
  view: 'public' | 'draft' = 'public',
): Promise<StudyStatus[]> {
  const ids = studyIds(root);
  const file = await readSiteFile(root);
  const site = file.parse(Site);
  const { base, url } = resolveAddress(
    { base: address.base, url: address.url || site.url },
    address.url ? '--url' : file.place(['url']),
  );
  const inputs = new Inputs(folder);
  const sources = new Sources(root, inputs);
  const own = async (key: 'logo' | 'stylesheet', types: string[]): Promise<string | undefined> =>
    site[key] && sources.file(resolve(root, 'content', site[key]), types, file.place([key]));

  const statuses: StudyStatus[] = [];
  const studies: ReleasedStudy[] = [];
  for (const id of new Set([...site.studies.filter((one) => ids.includes(one)), ...ids])) {
    const plan = await planStudy(await loadStudy(root, id));
    const study = await decideStudy(plan, await readStanding(plan));
    const shown = view === 'draft' ? await decideDraft(study) : study;
    await addArtifacts(shown, inputs, site.pages === 'lean');
    studies.push({ ...(await released(shown, sources)), pages: site.pages === 'lean' ? 'lean' : undefined });
    const { published, reasons, withheld, arms } = study.report;
    const ofArms = arms.flatMap((arm) =>
      arm.runs.length > 0 ? arm.reasons.map((why) => `${arm.id}: ${why}`) : [],
    );
    const differs = study.standing.differs.length > 0;
    const status = { id, published, withheld, reasons: differs ? reasons : [...reasons, ...ofArms] };
    statuses.push(view === 'draft' ? { ...status, isDrafted: shown.report.published } : status);
  }
  for (const study of await addWithdrawn(root, ids, inputs)) {
    studies.push(study);
    const reason = 'runs/ has its ledger, and content/ has no such study, so the site lists it as withdrawn.';
    statuses.push({
      id: study.id,
      published: false,
      reasons: [reason, 'If it was renamed, give the study `formerly`.'],
    });
  }
  const { title = 'Evaluations', description, publisher, accent, links } = site;
  const release: Release = {
    format: FORMATS.release,
    layout: FORMATS.layout,
    tercet: VERSION,
    ...findCommit(PACKAGE_ROOT),
    dependencies: shapingVersions(),
    base,
    url: view === 'draft' ? undefined : url,
    site: {
      title,
      description,
      publisher,
      accent,
      links,
      timestamped: site.timestamp && true,
      logo: await own('logo', IMAGES),
      stylesheet: await own('stylesheet', ['.css']),
      home: await sources.prose('content/index.md'),
      methodology: await sources.prose('content/methodology.md'),
    },
    studies,
    inputs: inputs.list(),
  };
  writeFileSync(join(folder, RELEASE_FILE), `${JSON.stringify(Release.parse(release), undefined, 2)}\n`);
  return statuses;
}
