import { parseLedger } from '../../ledger/parse.js';
import { TercetError } from '../../schema/error.js';
import { CLAIMS_FILE, ClaimsFile } from '../../schema/release.js';
import { parseStored } from '../../schema/stored.js';
import { openInventory, readHistory, readRelease, readSums } from '../files/release.js';
import type { SiteFiles } from '../files/site-files.js';
import { Faults } from '../report/faults.js';
import type { OlderStudy } from './changes-since.js';

const FIX = 'Give an older copy of the site, or of its artifacts/<study>/ledger.jsonl, as it was published.';

function unusable(what: string, where: string): TercetError {
  return new TercetError({
    code: 'bad-since',
    what: `The older copy cannot be used. ${what}`,
    where,
    fix: FIX,
  });
}

export function olderLedger(text: string, where: string): OlderStudy {
  try {
    const ledger = parseLedger(text, where);
    const [first] = ledger.lines;
    if (first?.type === 'method') return { id: first.study, ledger };
  } catch (error) {
    throw error instanceof TercetError ? unusable(error.message, error.where ?? where) : error;
  }
  throw unusable('It is no ledger.', where);
}

/** An audit of one study can say nothing of another's ledger, and must not seem to. */
export function requireOlderStudy(older: OlderStudy[], study: string): void {
  const other = older.find(({ id }) => id !== study);
  if (other)
    throw unusable(`It is the ledger of ${other.id}, and only ${study} is audited.`, other.ledger.where);
}

/** The ledgers and claims of an older release. It is the reader's own record, so it is not audited again. */
export async function olderSite(site: SiteFiles, study?: string): Promise<OlderStudy[]> {
  const faults = new Faults();
  const inventory = openInventory(site, (await readSums(site, faults)) ?? '', faults);
  const studies = await faults.attempt('', async () => {
    const release = await readRelease(inventory);
    const claimed = parseStored(ClaimsFile, await inventory.text(CLAIMS_FILE), CLAIMS_FILE).studies;
    const files = new Set(inventory.sums.keys());
    const older: OlderStudy[] = [];
    for (const { id } of release.studies) {
      if (study !== undefined && id !== study) continue;
      const { ledger } = await readHistory(inventory, release, id);
      older.push({ id, ledger, files, claims: claimed.find((one) => one.id === id)?.claims ?? [] });
    }
    return older;
  });
  const [fault] = faults.listed;
  if (fault) throw unusable(fault.what, `${site.where}: ${fault.file}`);
  return studies ?? [];
}
