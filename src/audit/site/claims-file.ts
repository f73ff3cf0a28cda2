import { listDataParts } from '../../schema/data-parts.js';
import { CLAIMS_FILE, ClaimsFile } from '../../schema/release.js';
import { parseStored } from '../../schema/stored.js';
import type { Inventory } from '../files/inventory.js';
import { firstDifference } from '../report/first-difference.js';
import type { StudyResult } from '../study/study.js';

/** What claims.json says, whole or in parts. A study that one part ends with may go on in the next. */
export async function readClaimsFile(inventory: Inventory): Promise<ClaimsFile['studies']> {
  const studies: ClaimsFile['studies'] = [];
  for (const path of listDataParts(inventory.sums, CLAIMS_FILE)) {
    const part = parseStored(ClaimsFile, await inventory.text(path), path).studies;
    const [last, first] = [studies.at(-1), part[0]];
    const goesOn = last && first?.id === last.id && first.version === last.version;
    if (goesOn) last.claims = last.claims.concat(first.claims);
    studies.push(...part.slice(goesOn ? 1 : 0));
  }
  return studies;
}

/** claims.json holds the recomputed claims, all of them and no others. Studies in `unknown` are passed over. */
export async function verifyClaimsFile(
  inventory: Inventory,
  studies: StudyResult[],
  unknown: ReadonlySet<string>,
): Promise<void> {
  const stored = (await readClaimsFile(inventory)).filter(({ id }) => !unknown.has(id));
  const published = studies.flatMap(({ report }) => (report?.published ? report : []));
  const byName = (list: { id: string; version?: string; claims: { id: string }[] }[]) =>
    list.flatMap(({ id, version, claims }): [string, unknown][] => [
      [`the version of ${id}`, version],
      ...claims.map((claim): [string, unknown] => [`${id}/${claim.id}`, claim]),
    ]);
  const [ours, theirs] = [new Map(byName(published)), byName(stored)];
  const fault = (what: string, values?: { expected: unknown; found: unknown }): void =>
    inventory.faults.add('wrong-claim', CLAIMS_FILE, what, values);
  for (const [name, found] of theirs) {
    const difference = firstDifference(ours.get(name), found);
    if (!ours.delete(name))
      fault(`The file gives ${name}, which the gate does not publish, or gives it twice.`);
    else if (difference)
      fault(`The file misstates ${difference.at && `the ${difference.at} of `}${name}.`, difference);
  }
  for (const name of ours.keys()) fault(`The file leaves out ${name}.`);
}
