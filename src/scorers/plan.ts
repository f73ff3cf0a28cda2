import { readFileSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import { hashVariables, parseCommandLine, publicCommand } from '../arms/program/command-line.js';
import { hashFiles, isFile, listedFiles } from '../arms/sources.js';
import { decode } from '../dataset/decode.js';
import { sameValue } from '../digest/canonical.js';
import { sha256 } from '../digest/sha256.js';
import { TercetError } from '../schema/error.js';
import type { Method } from '../schema/method.js';
import { type Scorer, type ScorerMethod, scorerPath } from '../schema/scorer.js';
import { RESTORE } from '../schema/stored.js';
import { writeWhole } from '../store/files.js';
import type { LoadedStudy } from '../store/workspace.js';

const LONGEST_RUBRIC = 100_000;
const INSTALLED = /(?:^|[\\/])(?:node_modules[\\/].*|python[\d.]*(?:\.exe)?)$/;

export interface ScorerPlan {
  name: string;
  scorer: Scorer;
  method: ScorerMethod;
  /** A module's bundle, or a rubric. */
  text: string;
  where: string;
}

type Defined = Partial<ScorerMethod> & { content?: string };

function readRubric(path: string, dir: string, where: string): string {
  const file = resolve(dir, path);
  const text = isFile(file) ? decode(readFileSync(file), undefined, path, []).replaceAll('\r\n', '\n') : '';
  if (text.trim() !== '' && text.length <= LONGEST_RUBRIC) return text;
  throw new TercetError({
    code: 'bad-rubric',
    what: `The file ${JSON.stringify(path.slice(0, 80))} is missing, empty or over 100,000 characters.`,
    where,
    fix: 'Write the rubric in a file, and give its path from the folder that holds study.yaml.',
  });
}

/** The ledger's bundle of the same sources. Another version of the bundler must not look like another scorer. */
function readStoredBundle({ runsDir, runsWhere }: LoadedStudy, { text }: ScorerMethod): string {
  const path = scorerPath('module', text ?? { sha256: '' });
  const stored = isFile(resolve(runsDir, path)) ? readFileSync(resolve(runsDir, path), 'utf8') : '';
  if (sha256(stored) === text?.sha256) return stored;
  const what = "The scorer's stored bundle is missing, or does not match the ledger's hash.";
  throw new TercetError({ code: 'damaged-file', what, where: `${runsWhere}/${path}`, fix: RESTORE });
}

/** An interpreter differs between machines, and is no part of the scorer. */
const isOwnProgram = (word: string): boolean => !isAbsolute(word) && !INSTALLED.test(word);

async function define(
  scorer: Scorer,
  loaded: LoadedStudy,
  where: string,
  before?: ScorerMethod,
): Promise<Defined> {
  const { dir } = loaded;
  if (scorer.kind === 'rubric') {
    return {
      content: readRubric(scorer.rubric, dir, where),
      model: scorer.model,
      parameters: scorer.parameters,
    };
  }
  if (scorer.kind === 'command') {
    const { words } = parseCommandLine(scorer);
    // A script that the command names decides scores, whether or not `sources` lists it.
    const named = words
      .filter((word, at) => at > 0 || isOwnProgram(word))
      .map((word) => resolve(dir, word))
      .filter(isFile);
    const sources = hashFiles([...named, ...listedFiles(scorer.sources, dir, where)], dir);
    return { program: publicCommand(words, dir).words, sources, env: hashVariables(scorer.env, dir) };
  }
  if (scorer.kind !== 'module') return {};
  const { text, files } = await (await import('./bundle.js')).bundleModule(scorer.module, dir, where);
  const found = { program: publicCommand([scorer.module], dir).words, sources: hashFiles(files, dir) };
  const isSame =
    before?.kind === 'module' && sameValue(found, { program: before.program, sources: before.sources });
  return {
    ...found,
    content: isSame && sha256(text) !== before.text?.sha256 ? readStoredBundle(loaded, before) : text,
  };
}

export async function planScorers(loaded: LoadedStudy, before?: Method): Promise<ScorerPlan[]> {
  const plans: ScorerPlan[] = [];
  for (const [name, scorer] of Object.entries(loaded.study.scorers ?? {})) {
    const where = loaded.file.place(['scorers', name]);
    const { content = '', ...defined } = await define(scorer, loaded, where, before?.scorers?.[name]);
    const { kind, range, better } = scorer;
    const text = content ? { sha256: sha256(content), bytes: Buffer.byteLength(content) } : undefined;
    const method = { kind, range, better, place: plans.length, text, ...defined };
    plans.push({ name, scorer, method, text: content, where });
  }
  return plans;
}

export function storeScorers(runsDir: string, scorers: ScorerPlan[]): void {
  for (const { method, text } of scorers) {
    const path = method.text && resolve(runsDir, scorerPath(method.kind, method.text));
    if (path && !isFile(path)) writeWhole(path, [text]);
  }
}
