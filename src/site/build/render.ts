import type { StudyStatus } from '../../release/assemble.js';
import { type Sealed, sealSite } from '../../release/seal.js';
import type { SiteModel } from '../model/types.js';
import { type PageBuilder, startBuilder } from './builder.js';

async function renderPages(builder: PageBuilder, model: SiteModel, folder: string): Promise<void> {
  const { Output } = await import('../files/output.js');
  const { writeHashes } = await import('../files/hashes.js');
  const { writeSizes } = await import('../files/sizes.js');
  const output = new Output(folder);
  writeHashes(model, output);
  await builder.render(model, output);
  await writeSizes(model, folder);
}

/**
 * Turns a release into a whole, sealed site in the same folder. `fill` writes the release there while Astro
 * starts, and gives false where there is nothing to render. The pages depend on those files alone.
 */
export async function renderSite(
  folder: string,
  fill: () => Promise<boolean>,
): Promise<(Sealed & { warnings: string[] }) | undefined> {
  const builder = startBuilder();
  try {
    if (!(await fill())) return undefined;
    const { prepareSite } = await import('../model/site.js');
    const { model, warnings } = await prepareSite(folder);
    await renderPages(builder, model, folder);
    return { ...(await sealSite(folder)), warnings };
  } finally {
    await builder.close();
  }
}

/** The same for a draft, which is never sealed: it has no hash to cite, and no audit passes it. Gives the warnings. */
export async function renderDraft(folder: string, fill: () => Promise<StudyStatus[]>): Promise<string[]> {
  const builder = startBuilder();
  try {
    const draft = await fill();
    const { prepareSite } = await import('../model/site.js');
    const { model, warnings } = await prepareSite(folder, true);
    await renderPages(builder, { ...model, draft }, folder);
    return warnings;
  } finally {
    await builder.close();
  }
}
