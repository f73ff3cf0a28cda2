import { readFileSync, statSync } from 'node:fs';
import { basename, join, posix } from 'node:path';
import { digestChunks, type FileDigest } from '../digest/lines.js';
import { listMethods } from '../ledger/history.js';
import { mapTokens } from '../ledger/timestamps.js';
import type { Plan } from '../run/plan.js';
import type { DecidedStudy } from '../run/standing.js';
import { LARGEST_PART } from '../schema/data-parts.js';
import { TercetError } from '../schema/error.js';
import type { Method } from '../schema/method.js';
import { artifactsFolder } from '../schema/release.js';
import { notesPath } from '../schema/review.js';
import { Manifest, PUBLIC_FILES } from '../schema/run.js';
import { listScorerFiles } from '../schema/scorer.js';
import { parseStored, RESTORE } from '../schema/stored.js';
import { namePart, PART_BYTES } from '../sealed/parts.js';
import { commitmentsPath, questionsPath } from '../sealed/question-set.js';
import { isStored, listStored, readChunks, readStored, storedLines } from '../store/files.js';
import type { Inputs } from './inputs.js';

/** The files of the runs that the gate publishes, by path below runs/<study>/, each with its sealed hash. */
function sealedFiles({ plan, report }: DecidedStudy): Map<string, string> {
  const files = new Map<string, string>();
  const isPrivate = plan.study.dataset.publish === 'hashes';
  const questions = (method: Method): void => {
    files.set(commitmentsPath(method), method.questions.commitments.sha256);
    if (!isPrivate) files.set(questionsPath(method), method.questions.text.sha256);
  };
  const published = [...report.arms, ...report.formerArms]
    .flatMap(({ runs }) => runs)
    .filter((run) => run.published);
  for (const { id, sha256 } of published) {
    const path = `${id}/manifest.json`;
    const manifest = parseStored(Manifest, readFileSync(join(plan.runsDir, path), 'utf8'), path);
    files.set(path, sha256 ?? '');
    for (const assessment of plan.history.runs.get(id)?.assessments ?? []) {
      const { folder, method, files: listed = manifest.files } = assessment;
      listMethods(assessment).forEach(questions);
      for (const [path, hash] of isPrivate ? [] : listScorerFiles(method)) files.set(path, hash);
      for (const [name, digest] of Object.entries(listed)) {
        if (!isPrivate || PUBLIC_FILES.includes(name)) files.set(`${folder}/${name}`, digest.sha256);
      }
    }
  }
  for (const { notes } of plan.history.reviews.sealings) {
    if (notes && published.length > 0 && !isPrivate) files.set(notesPath(notes), notes.sha256);
  }
  if (report.published && plan.history.method) questions(plan.history.method);
  return files;
}

type Stored = Pick<Plan, 'id' | 'runsDir' | 'ledger'>;

async function addInParts(from: string, to: string, inputs: Inputs): Promise<void> {
  let [held, bytes, parts] = [[] as string[], 0, 0];
  const addPart = async (): Promise<void> => {
    await inputs.add(namePart(to, ++parts), `${held.join('\n')}\n`);
    [held, bytes] = [[], 0];
  };
  for await (const lines of storedLines(from)) {
    for (const line of lines) {
      if (bytes >= PART_BYTES) await addPart();
      held.push(line);
      bytes += Buffer.byteLength(line) + 1;
    }
  }
  await addPart();
}

/** Copies a file as it is stored. A lean site also splits one that was sealed whole and is too large for a host. */
async function copyStored(from: string, to: string, inputs: Inputs, isLean: boolean): Promise<FileDigest> {
  const parts = listStored(from);
  if (parts[0] !== from) {
    for (const part of parts)
      await inputs.add(posix.join(posix.dirname(to), basename(part)), readChunks(part));
  } else if (isLean && from.endsWith('.jsonl') && statSync(from).size > LARGEST_PART) {
    await addInParts(from, to, inputs);
  } else {
    return inputs.add(to, readChunks(from));
  }
  return digestChunks(readStored(join(inputs.folder, to)));
}

async function addSealed(
  { id, runsDir }: Stored,
  files: Map<string, string>,
  inputs: Inputs,
  isLean = false,
): Promise<void> {
  const folder = artifactsFolder(id);
  for (const [path, sealed] of files) {
    const damaged = (what: string): TercetError =>
      new TercetError({
        code: 'damaged-file',
        what,
        where: `runs/${basename(runsDir)}/${path}`,
        fix: RESTORE,
      });
    if (!isStored(join(runsDir, path))) throw damaged(`${basename(path)} is missing.`);
    const { sha256 } = await copyStored(join(runsDir, path), `${folder}/${path}`, inputs, isLean);
    if (sha256 !== sealed) throw damaged(`${basename(path)} no longer matches its sealed hash.`);
  }
}

/** The ledger and its timestamps, which are published whatever the gate says. */
export async function addLedger(stored: Stored, inputs: Inputs): Promise<void> {
  const { text, history } = stored.ledger;
  if (text !== '') await inputs.add(`${artifactsFolder(stored.id)}/ledger.jsonl`, text);
  const stamps = [...mapTokens(history.ledger.lines)];
  await addSealed(stored, new Map(stamps.map(([path, { token }]) => [path, token.sha256])), inputs);
}

/** Copies by the ledger and the manifests, never by what lies in the folder, so nothing else can slip in. */
export async function addArtifacts(study: DecidedStudy, inputs: Inputs, isLean = false): Promise<void> {
  await addLedger(study.plan, inputs);
  await addSealed(study.plan, sealedFiles(study), inputs, isLean);
}
