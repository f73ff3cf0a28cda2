import type { History } from '../../ledger/history.js';
import { TercetError } from '../../schema/error.js';
import { CLAIMS_FILE } from '../../schema/release.js';
import { ledgerPath, openInventory, readHistory, readRelease, readSums } from '../files/release.js';
import { HASH_FILE } from '../files/release-hash.js';
import type { SiteFiles } from '../files/site-files.js';
import type { Faults } from '../report/faults.js';
import { emptyTally } from '../report/report.js';
import { verifyClaimsFile } from '../site/claims-file.js';
import { recomputeStudy } from '../study/study.js';
import { gateEarlier } from './moment.js';
import type { Library, Loaded, Subject } from './subject.js';

/** Explaining a number recomputes it as an audit does, so the faults that it meets go in `faults`. */
export async function siteLibrary(site: SiteFiles, faults: Faults): Promise<Library> {
  const inventory = openInventory(site, (await readSums(site, faults)) ?? '', faults);
  const release = await readRelease(inventory);
  const subjects: Subject[] = [];
  for (const released of release.studies) {
    const { id } = released;
    const history = await faults.attempt(ledgerPath(id), () => readHistory(inventory, release, id));
    async function load(earlier?: History): Promise<Loaded> {
      const { result, gated, artifacts } = await recomputeStudy(released, {
        inventory,
        release,
        tally: emptyTally(),
      });
      if (!gated)
        throw new TercetError({
          code: 'damaged-site',
          what: `The claims of ${id} cannot be recomputed.`,
          fix: 'Run `tercet audit` on the site.',
        });
      const others = new Set(release.studies.map((one) => one.id).filter((one) => one !== id));
      await faults.attempt(CLAIMS_FILE, () => verifyClaimsFile(inventory, [result], others));
      const { hasText } = artifacts;
      const open = (path: string) => artifacts.open(path);
      if (!earlier) return { ...gated, open: hasText ? open : undefined };
      return gateEarlier(earlier, {
        id,
        standing: released.standing,
        view: 'public',
        open,
        hasText,
        isKept: (run) => artifacts.has(`${run.id}/manifest.json`),
        lacking: {
          what: 'whose files are no longer published',
          fix: "Use a copy of the site from that time, or the publisher's workspace.",
        },
      });
    }
    if (history) subjects.push({ id, about: released, history, load });
  }
  const others = new Map<string, string[]>();
  for (const [path, hash] of inventory.sums) others.set(hash, [...(others.get(hash) ?? []), path]);
  const cited = await faults.attempt(HASH_FILE, () => inventory.text(HASH_FILE));
  if (cited) others.set(cited.trim(), ['this release']);
  return { where: site.where, subjects, others, publisher: release.site.publisher };
}
