import { existsSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { decode } from '../../dataset/decode.js';
import { readZip, type ZipEntry } from '../../dataset/zip.js';
import { describeError, TercetError } from '../../schema/error.js';
import type { FoundRun, ReadOptions, SourceFile } from './found.js';
import { HELM_FILES, HELM_STATE, readHelm } from './helm.js';
import {
  INSPECT_LOG,
  isInspectArchive,
  isInspectLog,
  readInspectArchive,
  readInspectJson,
} from './inspect.js';
import { damagedSource, jsonLines, pythonJson, readSource } from './json.js';
import { isLmEvalResults, isLmEvalSample, LM_EVAL_SAMPLES, readLmEval, samplesBeside } from './lm-eval.js';
import { readPlain } from './plain/index.js';
import { isPromptfoo, isPromptfooResult, PROMPTFOO_RESULTS, readPromptfoo } from './promptfoo.js';

const DEEPEST_FOLDER = 4;

/** What a file that does not parse was meant to be, by how it starts. */
const OPENINGS: [RegExp, string][] = [
  [/"eval"\s*:\s*\{[\s\S]*"task"/, INSPECT_LOG],
  [/"evalId"|"version"\s*:\s*\d[\s\S]*"(?:results|prompts)"\s*:\s*\[/, PROMPTFOO_RESULTS],
  [/^\{\s*"doc_id"[\s\S]*"doc"/, LM_EVAL_SAMPLES],
];

async function readArchive(
  bytes: Buffer,
  file: SourceFile,
  options: ReadOptions,
): Promise<FoundRun[] | undefined> {
  let entries: Map<string, ZipEntry>;
  try {
    entries = await readZip(bytes);
  } catch (error) {
    const isLog = file.path.endsWith('.eval') || bytes.subarray(0, 64).includes('_journal/');
    const looksLike = isLog ? INSPECT_LOG : 'a zip archive';
    throw damagedSource(looksLike, `it is damaged or cut short (${describeError(error)})`, file.path);
  }
  if (isInspectArchive(entries)) return readInspectArchive(entries, file, options);
  if (entries.has('[Content_Types].xml')) return undefined;
  throw new TercetError({
    code: 'unknown-format',
    what: 'The file is a zip archive, but neither an Inspect log nor a workbook.',
    where: file.path,
    fix: 'Unpack it, and import the files or the folder inside.',
  });
}

/** Reads each file once, however many of the given paths lead to it. */
class Reader {
  private readonly visited = new Set<string>();

  constructor(private readonly options: ReadOptions) {}

  private isNew(path: string): boolean {
    return this.visited.size < this.visited.add(resolve(path)).size;
  }

  private async readText(text: string, file: SourceFile): Promise<FoundRun[] | undefined> {
    const { options } = this;
    const whole = pythonJson(text);
    if (isInspectLog(whole)) return readInspectJson(whole, file, options);
    if (isPromptfoo(whole)) return readPromptfoo(whole, file, options);
    if (isLmEvalResults(whole)) return this.readAll(await samplesBeside(file.path), false);
    const first = Array.isArray(whole)
      ? whole[0]
      : (whole ?? pythonJson(text.trimStart().split('\n', 1)[0] ?? ''));
    const items = (looksLike: string): unknown[] =>
      whole === undefined ? jsonLines(text, looksLike, file.path) : [whole].flat();
    if (isLmEvalSample(first)) return readLmEval(items(LM_EVAL_SAMPLES), file, options);
    if (isPromptfooResult(first)) return readPromptfoo({ results: items(PROMPTFOO_RESULTS) }, file, options);
    const meant = first === undefined && OPENINGS.find(([start]) => start.test(text.slice(0, 4096)));
    if (meant) throw damagedSource(meant[1], 'its JSON is damaged or cut short', file.path);
    return undefined;
  }

  /** The content decides the format. In a folder, only the files of known tools are taken. */
  private async readFile(path: string, named: boolean): Promise<FoundRun[]> {
    const { bytes, ...file } = await readSource(path);
    const start = bytes.toString('latin1', 0, 1024);
    let runs: FoundRun[] | undefined;
    if (start.startsWith('PK'))
      runs = /^PK[^ -~]/.test(start) ? await readArchive(bytes, file, this.options) : undefined;
    else if (/^[\s\0\xbb\xbf\xef\xfe\xff]*[[{]/.test(start)) {
      runs = await this.readText(decode(bytes, undefined, path, []), file);
    }
    if (runs || !named) return runs ?? [];
    return readPlain(file, this.options).catch((error) => {
      if (!(error instanceof TercetError && this.options.imported?.has(file.sha256))) throw error;
      const unread = { tool: '', system: {}, rows: [], cannotShow: {}, secrets: [] };
      return [{ ...unread, file: path, sha256: file.sha256, access: 'closed-book' }];
    });
  }

  private async readFolder(folder: string, depth: number): Promise<FoundRun[]> {
    if (existsSync(join(folder, HELM_STATE))) return this.isNew(folder) ? readHelm(folder) : [];
    const entries = await readdir(folder, { withFileTypes: true });
    const runs: FoundRun[] = [];
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = join(folder, entry.name);
      if (/^\.|^node_modules$/.test(entry.name)) continue;
      if (entry.isDirectory() && depth < DEEPEST_FOLDER)
        runs.push(...(await this.readFolder(path, depth + 1)));
      else if (/\.(?:eval|jsonl?)$/.test(entry.name)) runs.push(...(await this.readAll([path], false)));
    }
    return runs;
  }

  async readAll(paths: string[], named: boolean): Promise<FoundRun[]> {
    const runs: FoundRun[] = [];
    for (const given of paths) {
      const inHelmRun = HELM_FILES.includes(basename(given)) && existsSync(join(dirname(given), HELM_STATE));
      const path = inHelmRun ? dirname(given) : given;
      const isFolder = (await stat(path).catch(() => undefined))?.isDirectory();
      if (isFolder) runs.push(...(await this.readFolder(path, 0)));
      else if (this.isNew(path)) runs.push(...(await this.readFile(path, named)));
      else if (named && paths.indexOf(given) !== paths.lastIndexOf(given)) {
        this.options.note(`${path} is given more than once, and counts once.`);
      }
      if (isFolder && named && runs.length === 0) throw emptyFolder(path);
    }
    return runs;
  }
}

function emptyFolder(where: string): TercetError {
  return new TercetError({
    code: 'unknown-format',
    what: 'The folder holds no results of Inspect, promptfoo, lm-evaluation-harness or HELM.',
    where,
    fix: `A HELM run needs its ${HELM_STATE}. Name plain files of answers themselves, as in answers/*.csv.`,
  });
}

/** The runs in these files and folders, in the order given. */
export function readRuns(paths: string[], options: ReadOptions): Promise<FoundRun[]> {
  return new Reader(options).readAll(paths, true);
}
