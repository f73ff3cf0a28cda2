import { join } from 'node:path';
import { Name } from '../schema/basics.js';
import type { ReleasedStudy } from '../schema/release.js';
import { LedgerFile } from '../store/ledger-file.js';
import { listOrphans } from '../store/ledger-folders.js';
import { addLedger } from './artifacts.js';
import type { Inputs } from './inputs.js';

/** A folder may have a name, such as "filings copy", that cannot be an address. */
function chooseId(folder: string, taken: string[]): string {
  const plain = folder
    .replace(/[^A-Za-z0-9_]+/g, '-')
    .slice(0, 40)
    .replace(/^[-_]+|-+$/g, '');
  const stem = Name.safeParse(folder).success ? folder : plain || 'withdrawn';
  let id = stem;
  for (let copy = 2; taken.some((one) => one.toLowerCase() === id.toLowerCase()); copy++)
    id = `${stem}-${copy}`;
  return id;
}

/** Publishes each ledger in runs/ that no study has, so that removing a study does not hide that it was run. */
export async function addWithdrawn(root: string, ids: string[], inputs: Inputs): Promise<ReleasedStudy[]> {
  const withdrawn: ReleasedStudy[] = [];
  for (const folder of listOrphans(root)) {
    const runsDir = join(root, 'runs', folder);
    const ledger = new LedgerFile(join(runsDir, 'ledger.jsonl'), `runs/${folder}/ledger.jsonl`);
    const id = chooseId(folder, [...ids, ...withdrawn.map((study) => study.id)]);
    await addLedger({ id, runsDir, ledger }, inputs);
    const { study } = ledger.history;
    withdrawn.push({
      id,
      formerly: study === id ? undefined : study,
      standing: { pending: [], differs: [], damaged: {}, expectations: [], prices: {}, withdrawn: true },
      publish: 'text',
      title: id,
      prose: [],
      simulated: false,
      dataset: {},
      arms: {},
    });
  }
  return withdrawn;
}
