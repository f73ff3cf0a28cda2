import { createHash } from 'node:crypto';
import { closeSync, openSync, readdirSync, readFileSync, readSync, statSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import { TercetError } from '../schema/error.js';
import { publicPath } from './paths.js';
import { escapeRegExp } from './redact.js';

const CODE = /\.[cm]?[jt]sx?$/;
const IMPORT = /\b(?:from|import|require)\s*\(?\s*(['"`])(\.\.?(?:\/[^'"`\n]*)?)\1/g;
const TYPE_IMPORT = /\b(?:import|export)\s+type\s+(?:\{[^}]*\}|\w+|\*\s+as\s+\w+)\s*from\s*(['"])[^'"\n]*\1/g;
const ENDINGS = ['', '.ts', '.mts', '.tsx', '.js', '.mjs', '.cjs', '.json', '/index.ts', '/index.js'];
const NEVER_SOURCE = /^(\..*|node_modules|__pycache__)$/;
const CHUNK = 4 << 20;

function statPath(path: string): ReturnType<typeof statSync> {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export const isFile = (path: string): boolean => statPath(path)?.isFile() ?? false;

/** The file that an import names, as TypeScript finds it. */
function findCode(path: string): string | undefined {
  return [...ENDINGS.map((ending) => path + ending), path.replace(/\.([cm]?)js(x?)$/, '.$1ts$2')].find(
    isFile,
  );
}

function missing(path: string, where: string): TercetError {
  return new TercetError({
    code: 'missing-file',
    what: `There is no file ${JSON.stringify(path)}.`,
    where,
    fix: 'Give its path from the folder that holds study.yaml.',
  });
}

/** `file.ts`, or `file.ts#name` for an export that is not the default. */
export function findModule(named: string, dir: string, where: string): { file: string; name?: string } {
  const [, path = named, name] = /^(.+)[#:]([A-Za-z_$][\w$]*)$/.exec(named) ?? [];
  const file = findCode(resolve(dir, path));
  if (!file) throw missing(path, where);
  return { file, name };
}

/** A module and every local file that it imports, found without running it. */
export function withImports(file: string): string[] {
  const found = new Set([file]);
  for (const next of found) {
    if (!CODE.test(next)) continue;
    for (const [, , path = ''] of readFileSync(next, 'utf8').replace(TYPE_IMPORT, '').matchAll(IMPORT)) {
      const imported = findCode(resolve(dirname(next), path));
      if (imported) found.add(imported);
    }
  }
  return [...found];
}

function filesUnder(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => !NEVER_SOURCE.test(entry.name))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      return entry.isDirectory() ? filesUnder(path) : isFile(path) ? [path] : [];
    })
    .sort();
}

function filesMatching(pattern: string): string[] {
  if (isFile(pattern)) return [pattern];
  const star = pattern.indexOf('*');
  const folder = star < 0 ? pattern : dirname(`${pattern.slice(0, star)}x`);
  if (!statPath(folder)?.isDirectory()) return [];
  if (star < 0) return filesUnder(folder);
  const slashed = (path: string): string => path.split(sep).join('/');
  const source = escapeRegExp(slashed(pattern)).replace(/\\\*\\\*\/?|\\\*/g, (stars) =>
    stars === '\\*' ? '[^/]*' : stars.endsWith('/') ? '(?:.*/)?' : '.*',
  );
  const matcher = new RegExp(`^${source}$`);
  return filesUnder(folder).filter((file) => matcher.test(slashed(file)));
}

/** The files that `sources` lists: each entry is a file, a folder or a pattern with `*`. */
export function listedFiles(sources: string[] | undefined, dir: string, where: string): string[] {
  return (sources ?? []).flatMap((entry) => {
    const files = filesMatching(resolve(dir, entry));
    if (files.length === 0) throw missing(entry, where);
    return files;
  });
}

function hashFile(file: string): string {
  const hash = createHash('sha256');
  if (statSync(file).size <= CHUNK) {
    const bytes = readFileSync(file);
    // A checkout that changes line endings has not changed the program.
    const isText = bytes.includes('\r\n') && !bytes.includes(0);
    hash.update(isText ? Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1') : bytes);
    return hash.digest('hex');
  }
  const descriptor = openSync(file, 'r');
  const chunk = Buffer.allocUnsafe(CHUNK);
  for (let size = readSync(descriptor, chunk); size > 0; size = readSync(descriptor, chunk)) {
    hash.update(chunk.subarray(0, size));
  }
  closeSync(descriptor);
  return hash.digest('hex');
}

export function hashFiles(files: string[], dir: string): Record<string, string> | undefined {
  const hashes = new Map<string, string>();
  for (const file of new Set(files)) {
    const path = publicPath(file, dir);
    let name = path;
    for (let copy = 2; hashes.has(name); copy++) name = `${path} (${copy})`;
    hashes.set(name, hashFile(file));
  }
  return hashes.size > 0 ? Object.fromEntries(hashes) : undefined;
}
