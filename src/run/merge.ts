import { readFileSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { decode } from '../dataset/decode.js';
import { readBranches } from '../ledger/branches.js';
import { findConflict } from '../ledger/conflict.js';
import { History } from '../ledger/history.js';
import { type Ledger, parseLedger } from '../ledger/parse.js';
import { writeWhole } from '../store/files.js';
import { writeLedger } from '../store/ledger-file.js';
import { findStudyFile, listOrphans, mapRunsFolders } from '../store/ledger-folders.js';
import { lock } from '../store/lock.js';
import { listArmsFiles, resolveConflict } from '../store/study-conflict.js';
import { studyIds } from '../store/workspace.js';
import { readFromGit, settleFiles } from './merge-files.js';
import { joinLedgers, type RunsFolder } from './merge-ledger.js';

export interface Merged {
  id: string;
  /** The study's file and its files of arms, where a conflict was resolved. */
  files: string[];
  /** The folder of its ledger, where that was, and the runs that only one branch had. */
  ledger?: { where: string; branches: string[][] };
}

const isFile = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isFile() === true;

const listOwnRuns = (branch: Ledger, all: Ledger[]): string[] =>
  branch.lines.flatMap((line) =>
    line.type === 'start' && all.every((other) => other === branch || !other.lines.includes(line))
      ? line.run
      : [],
  );

/** The new text of the study's file and of its files of arms, for each that has a conflict. */
function resolveSettings(root: string, studyFile: string): Map<string, string> {
  const resolved = new Map<string, string>();
  const read = (file: string, kind: 'study' | 'arms'): string => {
    const text = isFile(join(root, file)) ? decode(readFileSync(join(root, file)), undefined, file, []) : '';
    if (!findConflict(text)) return text;
    const ancestor = decode(readFromGit(root, file, ':1'), undefined, file, []);
    const joined = resolveConflict(text, file, kind, ancestor);
    resolved.set(file, joined);
    return joined;
  };
  const shared = listArmsFiles(read(studyFile, 'study')).map((path) =>
    posix.join(posix.dirname(studyFile), path),
  );
  for (const file of shared.filter((path) => !path.startsWith('../'))) read(file, 'arms');
  return resolved;
}

/** Everything that can be refused is, before anything is written. */
async function mergeFolder(root: string, folder: RunsFolder, studyFile?: string): Promise<Merged> {
  const { id, runsDir, runsWhere } = folder;
  const [path, where] = [join(runsDir, 'ledger.jsonl'), `${runsWhere}/ledger.jsonl`];
  const found = isFile(path) ? readFileSync(path, 'utf8') : '';
  const branches = readBranches(found, where);
  let ledger = branches[0] ?? { where, lines: [], hashes: [] };
  for (const other of branches.slice(1)) ledger = await joinLedgers(folder, ledger, other);
  const text = writeLedger(ledger);
  const history = new History(parseLedger(text, where));
  const files = studyFile ? resolveSettings(root, studyFile) : new Map<string, string>();

  if (text !== found) {
    await settleFiles(history, runsDir, runsWhere);
    writeWhole(path, text);
  }
  for (const [file, resolved] of files) writeWhole(join(root, file), resolved);
  const runs = branches.map((branch) => listOwnRuns(branch, branches));
  return {
    id,
    files: [...files.keys()],
    ledger: text === found ? undefined : { where: runsWhere, branches: runs },
  };
}

/** Resolves git's conflicts in the named study, or in every study and every withdrawn ledger. */
export async function* mergeStudies(root: string, named?: string): AsyncGenerator<Merged> {
  const folders = mapRunsFolders(root);
  const ids = studyIds(root, named);
  for (const id of [...ids, ...(named ? [] : listOrphans(root))]) {
    const runsWhere = `runs/${folders.get(id) ?? id}`;
    const name = findStudyFile(join(root, 'content', id));
    const unlock = await lock(root, `runs/${id}`);
    try {
      yield await mergeFolder(
        root,
        { id, runsDir: join(root, runsWhere), runsWhere },
        name && `content/${id}/${name}`,
      );
    } finally {
      await unlock();
    }
  }
}
