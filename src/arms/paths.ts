import { basename, isAbsolute, relative, resolve, sep } from 'node:path';

/** The workspace that holds the study in `dir`. */
export const findRoot = (dir: string): string => resolve(dir, '..', '..');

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
