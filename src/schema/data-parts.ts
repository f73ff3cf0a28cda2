/* On a lean site, a data file that would be larger is published as rows-1.csv, rows-2.csv and so on. */

/** Cloudflare refuses a file over 25 MiB. */
export const LARGEST_PART = 24_000_000;

export const nameDataPart = (path: string, number: number): string => path.replace(/\.\w+$/, `-${number}$&`);
export const nameDataFile = (path: string): string => path.replace(/-\d+(\.\w+)$/, '$1');

/** The file's parts where it has them and is not there whole. Otherwise itself, so that its lack shows. */
export function listDataParts(files: { has(path: string): boolean }, path: string): string[] {
  const parts: string[] = [];
  while (!files.has(path) && files.has(nameDataPart(path, parts.length + 1)))
    parts.push(nameDataPart(path, parts.length + 1));
  return parts.length > 0 ? parts : [path];
}
