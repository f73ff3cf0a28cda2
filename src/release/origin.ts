import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { asRecord, asString, parseJson } from '../digest/json.js';
import { COMMIT_HASH, type Release } from '../schema/release.js';
import { SHRINKWRAP } from './packages.js';

export type Commit = Pick<Release, 'commit' | 'modified'>;

/** `git archive` and `init --github` write the commit into this file. */
export const COMMIT_FILE = 'COMMIT';
/** What runs. Studies and runs in a clone are no change to tercet. */
const CODE = ['api', 'bin', 'src', 'package.json', SHRINKWRAP];

export function git(folder: string, ...args: string[]): string | undefined {
  // A git hook's variables would point git at the repository of the hook.
  const env = { ...process.env, GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };
  const { status, stdout } = spawnSync('git', ['-C', folder, '--no-optional-locks', ...args], {
    encoding: 'utf8',
    env,
  });
  return status === 0 ? stdout.trim() : undefined;
}

/** Asks the folder's own repository, and never one that encloses it. */
const askClone = (folder: string, ...args: string[]): string | undefined =>
  git(folder, '--git-dir=.git', ...args);

const readIfThere = (path: string): string => (existsSync(path) ? readFileSync(path, 'utf8') : '');

/** The address that npm took a project's dependency from. It keeps none for a global install. */
function readResolved(folder: string): string | undefined {
  const { packages } = asRecord(parseJson(readIfThere(join(dirname(folder), '.package-lock.json'))));
  return asString(asRecord(asRecord(packages)[`node_modules/${basename(folder)}`]).resolved);
}

export const formatCommit = ({ commit, modified }: Commit): string =>
  `${commit ?? 'unknown'}${modified ? ' modified' : ''}\n`;

/** The commit of the copy of tercet in a folder: as git, npm or the maker of its archive recorded it. */
export function findCommit(folder: string): Commit {
  const head = askClone(folder, 'rev-parse', '--verify', 'HEAD');
  if (head) {
    const changes = askClone(folder, 'status', '--porcelain', '--untracked-files=normal', '--', ...CODE);
    return changes === '' ? { commit: head } : { commit: head, modified: true };
  }
  const [written = '', modified] = readIfThere(join(folder, COMMIT_FILE)).split(/\s+/);
  if (COMMIT_HASH.test(written)) return modified ? { commit: written, modified: true } : { commit: written };
  const [, resolved = ''] = /^git[+:].*#(.+)$/.exec(readResolved(folder) ?? '') ?? [];
  return { commit: COMMIT_HASH.test(resolved) ? resolved : null };
}

/** An address that a runner can fetch, without credentials. Undefined for a place on this machine. */
function toPublicAddress(address: string | undefined): string | undefined {
  const asHttps = address?.replace(/^(?:git\+)?(?:ssh:\/\/)?git@([\w.-]+)[:/]/, 'git+https://$1/');
  const bare = asHttps?.replace(/(?<=:\/\/)[^/]*@/, '');
  const isRemote = /^(?:git\+)?https:\/\/(?!localhost|127\.)[\w.:/~%+#-]+$/.test(bare ?? '');
  return isRemote ? bare : undefined;
}

/** Where this copy came from: the address that npm recorded, or the origin of a clone that is pushed. */
export function findOrigin(folder: string): string | undefined {
  if (!existsSync(join(folder, '.git'))) return toPublicAddress(readResolved(folder));
  const { commit, modified } = findCommit(folder);
  const pushed = askClone(folder, 'branch', '--remotes', '--contains', 'HEAD', '--list', 'origin/*');
  const origin = toPublicAddress(askClone(folder, 'remote', 'get-url', 'origin'));
  return pushed && origin && !modified ? `${origin.replace(/^(?:git\+)?/, 'git+')}#${commit}` : undefined;
}
