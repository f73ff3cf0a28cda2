import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { digestChunks } from '../digest/lines.js';
import { listFailed, listMethods } from '../ledger/history.js';
import { TercetError } from '../schema/error.js';
import { artifactsFolder, RELEASE_FILE } from '../schema/release.js';
import { notesPath } from '../schema/review.js';
import { Manifest, PUBLIC_FILES } from '../schema/run.js';
import { listScorerFiles } from '../schema/scorer.js';
import { parseStored, RESTORE } from '../schema/stored.js';
import { questionsPath } from '../sealed/question-set.js';
import { isStored, readStored } from '../store/files.js';
import { type LoadedStudy, loadStudy, openLedger, studyIds } from '../store/workspace.js';

const README = 'README.txt';
const NOTICE = `This folder holds the questions, references and answers that a tercet site keeps private.
Do not publish it. To check the site's grades with it:

  tercet audit <the site's address or folder> --private <this folder>
`;

export interface PrivateBundle {
  folder: string;
  studies: string[];
  files: number;
}

async function requireSealed(
  { runsDir, runsWhere }: LoadedStudy,
  path: string,
  sha256: string,
): Promise<string> {
  const file = join(runsDir, path);
  if (isStored(file) && (await digestChunks(readStored(file))).sha256 === sha256) return file;
  const what = 'A sealed file is missing, or does not match its hash.';
  throw new TercetError({ code: 'damaged-file', what, where: `${runsWhere}/${path}`, fix: RESTORE });
}

/** The private files of every run that was ever clean, so that the bundle serves earlier releases too. */
async function privateFiles(loaded: LoadedStudy): Promise<Map<string, string>> {
  const hashes = new Map<string, string>();
  const { runs, reviews } = openLedger(loaded).history;
  for (const { notes } of reviews.sealings) if (notes) hashes.set(notesPath(notes), notes.sha256);
  for (const { id, seal, assessments } of runs.values()) {
    if (!seal || assessments.every(({ checks }) => listFailed(checks).length > 0)) continue;
    const path = await requireSealed(loaded, `${id}/manifest.json`, seal.sha256);
    const manifest = parseStored(Manifest, readFileSync(path, 'utf8'), path);
    for (const assessment of assessments) {
      const { folder, files = manifest.files, method } = assessment;
      for (const one of listMethods(assessment)) hashes.set(questionsPath(one), one.questions.text.sha256);
      for (const [path, sha256] of listScorerFiles(method)) hashes.set(path, sha256);
      for (const [name, { sha256 }] of Object.entries(files)) {
        if (!PUBLIC_FILES.includes(name)) hashes.set(`${folder}/${name}`, sha256);
      }
    }
  }
  return hashes;
}

/** Only an earlier bundle is replaced, and none goes where it would be published. */
function requireSafePlace(root: string, folder: string, shown: string): void {
  const refuse = (what: string): never => {
    throw new TercetError({
      code: 'bad-out',
      what,
      where: shown,
      fix: 'Give --out a new folder, outside the site.',
    });
  };
  if (['dist', 'runs', 'content'].includes(relative(root, folder).split(sep)[0] ?? ''))
    refuse('Private files do not belong there.');
  for (let at = folder; at !== dirname(at); at = dirname(at)) {
    if (existsSync(join(at, RELEASE_FILE)) && existsSync(join(at, 'SHA256SUMS')))
      refuse('That is inside a published site.');
  }
  if (!existsSync(folder)) return;
  const ours = existsSync(join(folder, README)) && readFileSync(join(folder, README), 'utf8') === NOTICE;
  if (!ours && !(statSync(folder).isDirectory() && readdirSync(folder).length === 0))
    refuse('Something else is there already.');
}

/** Writes a folder with what `publish: hashes` keeps off the site, for `audit --private`. */
export async function writePrivateBundle(root: string, out: string, study?: string): Promise<PrivateBundle> {
  const folder = resolve(root, out);
  requireSafePlace(resolve(root), folder, out);
  const all = await Promise.all(studyIds(root, study).map((id) => loadStudy(root, id)));
  const hidden = all.filter((loaded) => loaded.study.dataset.publish === 'hashes');
  const copies = new Map<string, string>();
  for (const loaded of hidden) {
    for (const [path, sha256] of await privateFiles(loaded)) {
      copies.set(`${artifactsFolder(loaded.id)}/${path}`, await requireSealed(loaded, path, sha256));
    }
  }
  if (copies.size === 0) {
    throw new TercetError({
      code: 'nothing-private',
      what:
        hidden.length > 0
          ? 'No private study has a clean run yet.'
          : `${study ? `${study} does not keep` : 'No study keeps'} its questions private.`,
      fix:
        hidden.length > 0
          ? 'Run `tercet run` first.'
          : 'Only a study with `dataset: { publish: hashes }` needs a bundle. ' +
            'Any other is audited from its site alone.',
    });
  }

  const draft = `${folder}.draft-${process.pid}`;
  mkdirSync(dirname(draft), { recursive: true });
  mkdirSync(draft, { mode: 0o700 });
  try {
    writeFileSync(join(draft, '.gitignore'), '*\n');
    writeFileSync(join(draft, README), NOTICE);
    for (const [path, source] of copies) {
      mkdirSync(dirname(join(draft, path)), { recursive: true });
      await writeFile(join(draft, path), readStored(source));
    }
    rmSync(folder, { recursive: true, force: true });
    renameSync(draft, folder);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return { folder, studies: hidden.map(({ id }) => id), files: copies.size };
}
