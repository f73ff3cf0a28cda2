import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import type { Reading } from '../dataset/reading.js';
import { isCells } from '../dataset/table.js';
import { asNumber, asRecord, asString } from '../digest/json.js';
import { editionOf, NEWEST } from '../editions/index.js';
import { ReadSettings } from '../schema/dataset.js';
import { TercetError } from '../schema/error.js';
import { LedgerFile } from './ledger-file.js';
import { chooseRunsFolder, readFormerly } from './ledger-folders.js';
import { YamlFile } from './yaml-file.js';

/** The edition in the ledger of the study whose file this is, if it has one. */
function findRecordedEdition(file: string): number | undefined {
  const dir = dirname(resolve(file));
  if (basename(dirname(dir)) !== 'content') return undefined;
  const root = join(dir, '..', '..');
  const ledger = `runs/${chooseRunsFolder(root, basename(dir), readFormerly(file))}/ledger.jsonl`;
  return new LedgerFile(join(root, ledger), ledger).history.method?.edition;
}

/**
 * The dataset's path, reading settings, edition and arms (as JSON) in a study.yaml, whatever state the rest of
 * it is in.
 */
export async function datasetOfStudy(
  file: string,
): Promise<{ path: string; settings: Record<string, unknown>; reading: Reading; arms: string }> {
  const study = (await YamlFile.read(file, file)).value();
  const key = isCells(study) ? study.dataset : undefined;
  const dataset = typeof key === 'string' ? { path: key } : key;
  if (!isCells(dataset) || typeof dataset.path !== 'string') {
    throw new TercetError({
      code: 'bad-settings',
      what: 'A YAML file is read as a study, and this one has no `dataset.path`.',
      where: file,
      fix: 'Add `dataset: { path: questions.csv }`, or give the file of questions itself.',
    });
  }
  const { grader, groupBy } = asRecord(study);
  const { edition, kind = grader } = asRecord(grader);
  return {
    reading: {
      edition: editionOf(asNumber(edition) ?? findRecordedEdition(file) ?? NEWEST.number, file).number,
      needsNoReference: kind === 'none' || kind === 'scorer',
      groupBy: asString(dataset.groupBy ?? groupBy),
      clusterBy: asString(dataset.clusterBy),
    },
    arms: JSON.stringify(asRecord(study).arms ?? {}),
    path: isAbsolute(dataset.path) ? dataset.path : join(dirname(file), dataset.path),
    settings: Object.fromEntries(
      Object.entries(dataset).filter(([name]) => Object.hasOwn(ReadSettings.shape, name)),
    ),
  };
}

export function parseSettings(settings: unknown, file?: string): ReadSettings {
  const parsed = ReadSettings.safeParse(settings);
  if (parsed.success) return parsed.data;
  throw new TercetError({
    code: 'bad-settings',
    what: parsed.error.issues.map(({ path, message }) => `\`${path.join('.')}\`: ${message}.`).join(' '),
    where: file,
    fix: 'Correct the setting. `tercet dataset --help` lists them.',
  });
}
