import { type Sealed, sealSite } from '../../release/seal.js';
import { startBuilder } from './stage.js';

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
    await builder.render(model, folder);
    return { ...(await sealSite(folder)), warnings };
  } finally {
    await builder.close();
  }
}
