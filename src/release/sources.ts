import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { listedFiles } from '../arms/sources.js';
import { decode } from '../dataset/decode.js';
import { sha256, short } from '../digest/sha256.js';
import { findImages } from '../prose/parse.js';
import { TercetError } from '../schema/error.js';
import type { ProseFile } from '../schema/release.js';
import type { Scorer } from '../schema/scorer.js';
import type { Inputs } from './inputs.js';

export const IMAGES = ['.png', '.jpg', '.jpeg', '.gif', '.svg', '.webp', '.avif'];
const MEGABYTES = { prose: 2, file: 20 };

const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();
const slug = (name: string): string =>
  name
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .replace(/^-|-$/g, '')
    .slice(0, 60);

function readUpTo(path: string, megabytes: number, where: string): Buffer {
  if (statSync(path).size <= megabytes * 2 ** 20) return readFileSync(path);
  const what = `${basename(path)} is larger than ${megabytes} MB.`;
  throw new TercetError({
    code: 'over-limit',
    what,
    where,
    fix: 'Make it smaller, or link to it elsewhere.',
  });
}

function decoded(address: string): string {
  try {
    return decodeURIComponent(address.replace(/[?#].*/s, ''));
  } catch {
    return address;
  }
}

/** Copies the author's own files into source/, under names that any host serves as they are. */
export class Sources {
  constructor(
    private readonly root: string,
    private readonly inputs: Inputs,
  ) {}

  /** Only files of these types are taken, so that a slip cannot publish a dataset or a key. */
  async file(path: string, types: string[], where: string): Promise<string> {
    const type = extname(path).toLowerCase();
    if (!types.includes(type)) {
      const what = `${basename(path)} is not a kind of file that can be published here.`;
      throw new TercetError({ code: 'bad-file-type', what, where, fix: `Use one of: ${types.join(', ')}.` });
    }
    if (!isFile(path)) {
      const what = `There is no file ${JSON.stringify(basename(path))} at that path.`;
      const fix = 'Give its path from the folder of the file that names it.';
      throw new TercetError({ code: 'missing-file', what, where, fix });
    }
    const bytes = readUpTo(path, MEGABYTES.file, where);
    const published = `source/files/${short(sha256(bytes))}${type}`;
    await this.inputs.add(published, [bytes]);
    return published;
  }

  /** `name` is its path in the workspace. Nothing comes of a file that is absent or empty. */
  async prose(name: string): Promise<ProseFile | undefined> {
    const from = join(this.root, name);
    if (!isFile(from)) return undefined;
    const text = decode(readUpTo(from, MEGABYTES.prose, name), undefined, name, []);
    if (text.trim() === '') return undefined;
    const files: ProseFile['files'] = {};
    for (const { address, line } of findImages(text)) {
      const written = decoded(address);
      const image = written.startsWith('/')
        ? join(this.root, 'content', written)
        : resolve(dirname(from), written);
      files[address] = await this.file(image, IMAGES, `${name}, line ${line}`);
    }
    // Some hosts turn a .md file into a page.
    const stem = `${dirname(name).replace(/^content/, 'source')}/${slug(basename(name, extname(name))) || 'notes'}`;
    let path = `${stem}.md.txt`;
    for (let copy = 2; this.inputs.has(path); copy++) path = `${stem}-${copy}.md.txt`;
    await this.inputs.add(path, text);
    return { name, path, files };
  }

  /**
   * In the order of their names, with index.md first. A name that starts with "_" or "." marks a draft.
   * A scorer's files are no prose, and may be private.
   */
  async studyProse(id: string, scorers: Scorer[] = []): Promise<ProseFile[]> {
    const dir = join(this.root, 'content', id);
    const ofScorers = scorers.flatMap((scorer) => {
      if (scorer.kind === 'rubric') return resolve(dir, scorer.rubric);
      return scorer.kind === 'command' ? listedFiles(scorer.sources, dir, id) : [];
    });
    const names = readdirSync(dir).filter(
      (name) => /^[^_.].*\.md$/i.test(name) && !ofScorers.includes(resolve(dir, name)),
    );
    const files: ProseFile[] = [];
    for (const name of names.sort().sort((a, b) => Number(b === 'index.md') - Number(a === 'index.md'))) {
      const file = await this.prose(`content/${id}/${name}`);
      if (file) files.push(file);
    }
    return files;
  }
}
