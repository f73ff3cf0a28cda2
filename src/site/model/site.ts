import { makePlaceholder } from '../../audit/files/release-hash.js';
import { folderFiles } from '../../audit/node/folder.js';
import { describeInstallation } from '../../audit/report/installation.js';
import { readText } from '../../digest/lines.js';
import { sha256 } from '../../digest/sha256.js';
import { describeCheck } from '../../editions/check-words.js';
import { editionOf, NEWEST } from '../../editions/index.js';
import { AGREEMENT } from '../../grading/agreement.js';
import type { Prose } from '../../prose/render.js';
import { allVisible } from '../../prose/visible.js';
import { TercetError } from '../../schema/error.js';
import { type ProseFile, RELEASE_FILE, Release } from '../../schema/release.js';
import { parseStored } from '../../schema/stored.js';
import { drawCharts, NO_CHARTS } from '../charts/index.js';
import { buildExplorer, NO_EXPLORER } from '../explorer/build.js';
import { writeAssets } from '../files/assets.js';
import { writeClaims, writeStudyData } from '../files/data.js';
import { Output } from '../files/output.js';
import { bibtex } from '../words/citation.js';
import { claimFinder, readProse } from './prose.js';
import { readReviewRounds } from './review.js';
import { type OpenStudy, openStudy } from './study.js';
import type { SiteModel, StudyFacts, StudyModel } from './types.js';

/** A headline that is only withheld gives way to the usual one, so that what passes still publishes. */
function headlineWarnings(study: StudyFacts, studies: StudyFacts[]): string[] {
  const found = study.headline === undefined ? undefined : claimFinder(studies, '/', study)(study.headline);
  if (!found || !('code' in found)) return [];
  const where = `content/${study.id}/study.yaml, headline`;
  if (found.code !== 'withheld-claim')
    throw new TercetError({ ...found, fix: found.fix.replace(/ To show.*/, ''), where });
  return [`${where}: ${study.headline} is withheld, so the page opens with another claim.`];
}

type Results = Omit<StudyModel, keyof StudyFacts | 'prose' | 'charts'>;

async function loadResults(studies: OpenStudy[], output: Output): Promise<Results[]> {
  const results: Results[] = [];
  for (const study of studies) {
    results.push(
      study.facts.published
        ? {
            ...(await buildExplorer(study, output)),
            rounds: await readReviewRounds(study),
            tables: await writeStudyData(study, output),
          }
        : { ...NO_EXPLORER, rounds: [], tables: [] },
    );
  }
  return results;
}

/** The checks of every edition that the studies use. */
function listChecks(studies: StudyFacts[]): SiteModel['checks'] {
  const editions = studies.flatMap(({ method }) => (method ? editionOf(method.edition) : []));
  const ids = new Set(editions.flatMap(({ checks }) => checks.map(({ id }) => id)));
  return [...ids].map((id) => {
    const { title, voids, why } = describeCheck(id);
    return { id, title, voids, why };
  });
}

/** Reads the release in a folder, writes beside it every file but the pages, and gives what the pages need. */
export async function prepareSite(
  folder: string,
  isDraft = false,
): Promise<{ model: SiteModel; warnings: string[] }> {
  const { open } = folderFiles(folder);
  const text = await readText(open(RELEASE_FILE));
  const release = parseStored(Release, text, RELEASE_FILE);
  const { base, url, tercet } = release;
  const opened: OpenStudy[] = [];
  for (const entry of release.studies) opened.push(await openStudy(release, entry, open, isDraft));
  const facts = opened.map((study) => study.facts);

  // Prose comes first: it is the likeliest thing to be wrong, and the rest takes longer.
  const warnings = facts.flatMap((study) => headlineWarnings(study, facts));
  async function prose(file: ProseFile, own?: StudyFacts): Promise<Prose> {
    const rendered = await readProse(release, file, open, claimFinder(facts, base, own));
    // Principles may well name a threshold or a confidence level, which is no result.
    const lenient = file === release.site.methodology;
    warnings.push(
      ...rendered.warnings.flatMap(({ code, text }) => (lenient && code === 'typed-figure' ? [] : text)),
    );
    return rendered;
  }
  const home = release.site.home && (await prose(release.site.home));
  const methodology = release.site.methodology && (await prose(release.site.methodology));
  const notes: Prose[][] = [];
  for (const [index, entry] of release.studies.entries()) {
    const own: Prose[] = [];
    for (const file of entry.prose) own.push(await prose(file, facts[index]));
    notes.push(own);
  }

  const output = new Output(folder);
  const cover = {
    site: allVisible(release.site),
    url,
    hash: isDraft ? 'draft' : makePlaceholder(sha256(text)),
  };
  const drawing = opened.map(async (study) =>
    study.facts.published ? drawCharts(study, base, output) : NO_CHARTS,
  );
  const [loading, bundling] = [loadResults(opened, output), writeAssets(release, output)];
  // None may still be writing when an error of another's has the folder removed.
  await Promise.allSettled([...drawing, loading, bundling]);
  const [charts, results] = [await Promise.all(drawing), await loading];
  const studies = facts.map((study, index): StudyModel => {
    if (study.published) output.write(`${study.folder}/citation.bib`, bibtex(cover, study));
    return {
      ...study,
      ...(results[index] as Results),
      prose: notes[index] ?? [],
      charts: charts[index] ?? NO_CHARTS,
    };
  });
  const own = { path: RELEASE_FILE, bytes: Buffer.byteLength(text), sha256: sha256(text) };
  const model: SiteModel = {
    ...cover,
    base,
    tercet,
    installation: describeInstallation(release),
    studies,
    home,
    methodology,
    checks: listChecks(facts),
    grader: { edition: NEWEST.number, agreement: AGREEMENT },
    downloads: [own, ...writeClaims(opened, output), await bundling],
  };
  return { model, warnings };
}
