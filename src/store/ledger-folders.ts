import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from '../dataset/decode.js';
import { asRecord } from '../digest/json.js';
import { splitSides } from '../ledger/conflict.js';
import { TercetError } from '../schema/error.js';
import { YamlFile } from './yaml-file.js';

const listFolder = (path: string): string[] => (existsSync(path) ? readdirSync(path).sort() : []);

export const findStudyFile = (dir: string): string | undefined =>
  ['study.yaml', 'study.yml'].find((name) => existsSync(join(dir, name)));

export const listStudies = (root: string): string[] =>
  listFolder(join(root, 'content')).filter(
    (name) => !name.startsWith('.') && findStudyFile(join(root, 'content', name)),
  );

export const hasLedger = (root: string, folder: string): boolean =>
  existsSync(join(root, 'runs', folder, 'ledger.jsonl'));

/** A study's folder in runs/: its own, or else that of its former id. Nothing is ever moved. */
export const chooseRunsFolder = (root: string, id: string, formerly: unknown): string =>
  typeof formerly === 'string' && !hasLedger(root, id) ? formerly : id;

/** The `formerly` of a study's file, whatever state the rest of it is in. */
export function readFormerly(path: string): unknown {
  try {
    const text = decode(readFileSync(path), undefined, path, []);
    if (!text.includes('formerly')) return undefined;
    const file = new YamlFile(splitSides(text)[0], path);
    file.keepText(['formerly']);
    return asRecord(file.value()).formerly;
  } catch (error) {
    // A broken file is reported when its own study is loaded.
    if (error instanceof TercetError) return undefined;
    throw error;
  }
}

/** Each study's folder in runs/, by its id. */
export function mapRunsFolders(root: string): Map<string, string> {
  return new Map(
    listStudies(root).map((id) => {
      const dir = join(root, 'content', id);
      return [id, chooseRunsFolder(root, id, readFormerly(join(dir, findStudyFile(dir) ?? '')))];
    }),
  );
}

/** The folders in runs/ whose ledger belongs to no study. A backup of a study's ledger says nothing new. */
export function listOrphans(root: string): string[] {
  const owned = new Set(mapRunsFolders(root).values());
  const folders = listFolder(join(root, 'runs')).filter((name) => hasLedger(root, name));
  const read = (name: string): string[] =>
    readFileSync(join(root, 'runs', name, 'ledger.jsonl'), 'utf8').split('\n');
  // A merge may have put another branch's lines among a backup's.
  const isBackup = (name: string): boolean =>
    folders.some((other) => {
      const known = new Set(owned.has(other) ? read(other) : []);
      return (
        known.size > 0 &&
        read(name)
          .slice(0, -1)
          .every((line) => known.has(line))
      );
    });
  return folders.filter((name) => !owned.has(name) && !isBackup(name));
}
