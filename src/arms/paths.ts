import { existsSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';

/** The workspace that holds `dir`: a study's folder, or that of a file of arms, which may lie anywhere in it. */
export function findRoot(dir: string): string {
  const above = resolve(dir, '..', '..');
  if (['study.yaml', 'study.yml'].some((name) => existsSync(join(dir, name)))) return above;
  for (let folder = resolve(dir); folder !== dirname(folder); folder = dirname(folder)) {
    if (existsSync(join(folder, 'content'))) return folder;
  }
  return above;
}

function isInside(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route !== '..' && !route.startsWith(`..${sep}`) && !isAbsolute(route);
}

/** A path that may be published: from the study's folder inside the workspace, and else the base name. */
export function publicPath(path: string, dir: string): string {
  const full = resolve(dir, path);
  return isInside(findRoot(dir), full) ? relative(dir, full).split(sep).join('/') || '.' : basename(full);
}

const ABSOLUTE_PATH = /(?<=^|[\s"'`=(,[<>]|:(?!\/\/))(?:file:\/\/)?(?:\/|[A-Za-z]:\\)[^\s"'`:,;()<>[\]]+/g;

/** Text with each absolute path in it made fit to publish. */
export function withoutLocalPaths(text: string, dir: string): string {
  // These two are known, so they are found even when they hold spaces.
  return text
    .replaceAll(`file://${encodeURI(resolve(dir))}/`, '')
    .replaceAll(`${resolve(dir)}${sep}`, '')
    .replace(ABSOLUTE_PATH, (path) => publicPath(path.replace(/^file:\/\//, ''), dir));
}
