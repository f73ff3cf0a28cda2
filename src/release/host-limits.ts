import { readdirSync, statSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { formatNumber } from '../claims/format.js';

const MIB = 2 ** 20;
const HOSTS = { github: { file: 100 * MIB, site: 1e9 }, cloudflare: { file: 25 * MIB, files: 20_000 } };

export interface SiteSize {
  files: number;
  bytes: number;
  largest?: { path: string; bytes: number };
}

export function formatBytes(bytes: number): string {
  if (bytes >= 1e9) return `${(bytes / 1e9).toFixed(1)} GB`;
  return bytes >= 1e6 ? `${Number((bytes / 1e6).toPrecision(3))} MB` : `${Math.ceil(bytes / 1000)} kB`;
}

export function weighFolder(folder: string): SiteSize {
  const size: SiteSize = { files: 0, bytes: 0 };
  for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const path = join(entry.parentPath, entry.name);
    const bytes = statSync(path).size;
    size.files++;
    size.bytes += bytes;
    if (bytes > (size.largest?.bytes ?? 0))
      size.largest = { path: relative(folder, path).replaceAll(sep, '/'), bytes };
  }
  return size;
}

/** Each limit of GitHub or Cloudflare that a site of this size passes, with what mends it. */
export function listLimitsPassed({ files, bytes, largest }: SiteSize, isLean: boolean): string[] {
  const { github, cloudflare } = HOSTS;
  const mend = (beyond: string): string => (isLean ? beyond : 'Set `pages: lean` in content/site.yaml.');
  const smaller =
    'Publish fewer studies on one site, keep answers off it with `dataset: { publish: hashes }`, or use another host.';
  const refusing = [
    (largest?.bytes ?? 0) > cloudflare.file && 'Cloudflare Pages refuses a file over 25 MiB',
    (largest?.bytes ?? 0) > github.file && 'GitHub one over 100 MiB',
  ].filter(Boolean);
  return [
    largest &&
      refusing.length > 0 &&
      `${largest.path} is ${formatBytes(largest.bytes)}. ${refusing.join(', and ')}. ${mend('It cannot be split, so use another host.')}`,
    files > cloudflare.files &&
      `The site has ${formatNumber(files)} files, and Cloudflare Pages takes 20,000. ${mend('Publish fewer studies on one site, or use another host.')}`,
    bytes > github.site && `The site is ${formatBytes(bytes)}, and GitHub Pages takes 1 GB. ${mend(smaller)}`,
  ].filter((limit) => typeof limit === 'string');
}
