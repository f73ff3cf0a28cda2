import { dirname, isAbsolute, join } from 'node:path';
import { isCells } from '../dataset/table.js';
import { ReadSettings } from '../schema/dataset.js';
import { TercetError } from '../schema/error.js';
import { YamlFile } from './yaml-file.js';

/** The dataset's path and reading settings in a study.yaml, whatever state the rest of it is in. */
export async function datasetOfStudy(
  file: string,
): Promise<{ path: string; settings: Record<string, unknown> }> {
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
  return {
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
