import { existsSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Name } from '../schema/basics.js';
import { TercetError } from '../schema/error.js';
import type { Study } from '../schema/study.js';
import { LedgerFile } from './ledger-file.js';
import { suggestName } from './nearest.js';
import { parseStudy } from './study-file.js';
import { YamlFile } from './yaml-file.js';

export interface LoadedStudy {
  id: string;
  /** The workspace, content/<id>/ and runs/<id>/, as absolute paths. */
  root: string;
  dir: string;
  runsDir: string;
  /** The path of study.yaml in the workspace, for messages. */
  where: string;
  file: YamlFile;
  study: Study;
}

const findStudyFile = (dir: string): string | undefined =>
  ['study.yaml', 'study.yml'].find((name) => existsSync(join(dir, name)));

export function requireStudyName(id: string): void {
  if (Name.safeParse(id).success) return;
  throw new TercetError({
    code: 'bad-name',
    what: `"${id}" cannot be a study's id, which becomes part of its address.`,
    where: `content/${id}`,
    fix: 'Name the folder with letters, digits, "-" and "_", starting with a letter or digit.',
  });
}

/** Every study of the workspace, or only the one named, by its id or its folder. */
export function studyIds(root: string, named?: string): string[] {
  const content = join(root, 'content');
  const ids = (existsSync(content) ? readdirSync(content) : [])
    .filter((name) => !name.startsWith('.') && findStudyFile(join(content, name)))
    .sort();
  if (ids.length === 0) {
    throw new TercetError({
      code: 'no-workspace',
      what: 'There is no study here.',
      where: 'content/<study>/study.yaml',
      fix: 'Change to the folder that holds content/, or make a workspace with `tercet init`.',
    });
  }
  if (named === undefined) return ids;
  const id = named.replace(/^(\.[/\\])?content[/\\]|[/\\](study\.ya?ml)?$/g, '');
  if (ids.includes(id)) return [id];
  const what = `There is no study "${named}".`;
  throw new TercetError({ code: 'unknown-study', what, where: 'content/', fix: suggestName(id, ids) });
}

/** `text` stands in for a study.yaml that has not been written yet. */
export async function loadStudy(workspace: string, id: string, text?: string): Promise<LoadedStudy> {
  requireStudyName(id);
  const root = resolve(workspace);
  const dir = join(root, 'content', id);
  const name = findStudyFile(dir) ?? 'study.yaml';
  const where = `content/${id}/${name}`;
  const file = text === undefined ? await YamlFile.read(join(dir, name), where) : new YamlFile(text, where);
  return { id, root, dir, runsDir: join(root, 'runs', id), where, file, study: parseStudy(file) };
}

export function openLedger({ id, runsDir }: LoadedStudy): LedgerFile {
  const ledger = new LedgerFile(join(runsDir, 'ledger.jsonl'), `runs/${id}/ledger.jsonl`);
  const other = ledger.history.ledger.lines.find((line) => line.type === 'method' && line.study !== id);
  if (other?.type !== 'method') return ledger;
  throw new TercetError({
    code: 'renamed-study',
    what: `These runs were made for the study "${other.study}".`,
    where: `runs/${id}/ledger.jsonl`,
    fix: `Name both folders ${other.study} again. A study's \`title\` can change, and its id cannot.`,
  });
}
