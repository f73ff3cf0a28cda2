import { parseLedger } from '../../ledger/parse.js';
import { TercetError } from '../../schema/error.js';
import type { Release } from '../../schema/release.js';
import { openInventory, readHistory, readRelease, readSums } from '../files/release.js';
import type { SiteFiles } from '../files/site-files.js';
import { Faults } from '../report/faults.js';
import { readClaimsFile } from '../site/claims-file.js';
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

/** What the reader kept of one study, under either of its ids. Another study's ledger is refused. */
export function chooseOlder(older: OlderStudy[], release: Release, study: string): OlderStudy[] {
  const formerly = release.studies.find(({ id }) => id === study)?.formerly;
  const isOwn = ({ id }: OlderStudy): boolean => id === study || id === formerly;
  const other = older.find((one) => !one.files && !isOwn(one));
  if (other)
    throw unusable(`It is the ledger of ${other.id}, and only ${study} is audited.`, other.ledger.where);
  return older.filter(isOwn);
}

/** The ledgers and claims of an older release. It is the reader's own record, so it is not audited again. */
export async function olderSite(site: SiteFiles, study?: string): Promise<OlderStudy[]> {
  const faults = new Faults();
  const inventory = openInventory(site, (await readSums(site, faults)) ?? '', faults);
  const studies = await faults.attempt('', async () => {
    const release = await readRelease(inventory);
    const claimed = await readClaimsFile(inventory);
    const files = new Set(inventory.sums.keys());
    const older: OlderStudy[] = [];
    // A study that is not there by its id may be there by an earlier one.
    const named = release.studies.filter(({ id }) => id === study);
    for (const { id } of named.length > 0 ? named : release.studies) {
      const { ledger } = await readHistory(inventory, release, id);
      older.push({ id, ledger, files, claims: claimed.find((one) => one.id === id)?.claims ?? [] });
    }
    return older;
  });
  const [fault] = faults.listed;
  if (fault) throw unusable(fault.what, `${site.where}: ${fault.file}`);
  return studies ?? [];
}
