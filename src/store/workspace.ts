import { basename, join, resolve } from 'node:path';
import { Name } from '../schema/basics.js';
import { TercetError } from '../schema/error.js';
import type { Study } from '../schema/study.js';
import { LedgerFile } from './ledger-file.js';
import {
  chooseRunsFolder,
  findStudyFile,
  hasLedger,
  listOrphans,
  listStudies,
  mapRunsFolders,
} from './ledger-folders.js';
import { suggestName } from './nearest.js';
import { parseStudy } from './study-file.js';
import { StudyYaml } from './study-yaml.js';
import { readText, type YamlFile } from './yaml-file.js';

export interface LoadedStudy {
  id: string;
  /** The workspace, content/<id>/ and runs/<id>/, as absolute paths. */
  root: string;
  dir: string;
  runsDir: string;
  /** The path of runsDir in the workspace, for messages. A renamed study keeps its folder. */
  runsWhere: string;
  /** The path of study.yaml in the workspace, for messages. */
  where: string;
  file: StudyYaml;
  study: Study;
}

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
  const ids = listStudies(root);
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

function findRunsFolder(root: string, id: string, { formerly }: Study, file: YamlFile): string {
  const folder = chooseRunsFolder(root, id, formerly);
  if (folder !== id && !hasLedger(root, folder)) {
    const orphans = listOrphans(root);
    throw file.error(['formerly'], {
      code: 'unknown-study',
      what: `There is no ledger in runs/${folder}.`,
      fix: orphans.length > 0 ? suggestName(folder, orphans) : 'Restore that folder, or remove this key.',
    });
  }
  const [rival] = [...mapRunsFolders(root)].find(([other, own]) => other !== id && own === folder) ?? [];
  if (rival === undefined) return folder;
  throw new TercetError({
    code: 'shared-ledger',
    what: `The studies ${id} and ${rival} would both keep their runs in runs/${folder}.`,
    where: file.where,
    fix: `Remove \`formerly\` from a study that is a copy, or move that folder to runs/${folder === id ? rival : id}.`,
  });
}

/** `text` stands in for a study.yaml that has not been written yet. */
export async function loadStudy(workspace: string, id: string, text?: string): Promise<LoadedStudy> {
  requireStudyName(id);
  const root = resolve(workspace);
  const dir = join(root, 'content', id);
  const name = findStudyFile(dir) ?? 'study.yaml';
  const where = `content/${id}/${name}`;
  const file = new StudyYaml(text ?? (await readText(join(dir, name), where)), where);
  await file.shareArms(root, dir);
  const study = parseStudy(file);
  const runsWhere = `runs/${findRunsFolder(root, id, study, file)}`;
  return { id, root, dir, runsDir: join(root, runsWhere), runsWhere, where, file, study };
}

export function openLedger({ id, root, runsDir, runsWhere, study, file }: LoadedStudy): LedgerFile {
  const ledger = new LedgerFile(join(runsDir, 'ledger.jsonl'), `${runsWhere}/ledger.jsonl`);
  const { study: first = id } = ledger.history;
  const { formerly } = study;
  if (basename(runsDir) !== id || first === formerly) return ledger;
  if (first !== id) {
    throw new TercetError({
      code: 'renamed-study',
      what: `These runs were made for the study "${first}".`,
      where: ledger.history.ledger.where,
      fix: `If the study was renamed, put \`formerly: ${first}\` in ${file.where}. If not, move them to runs/${first}.`,
    });
  }
  if (!formerly || !hasLedger(root, formerly)) return ledger;
  throw file.error(['formerly'], {
    code: 'two-ledgers',
    what: `runs/${id} and runs/${formerly} each hold a ledger, and a study has one.`,
    fix: `Remove this key, or give runs/${id} another name. The site lists the ledger that is left as withdrawn.`,
  });
}
