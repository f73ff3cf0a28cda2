import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from '../dataset/decode.js';
import { readBytes } from '../dataset/read-table.js';
import { asRecord } from '../digest/json.js';
import { TercetError } from '../schema/error.js';
import { Site } from '../schema/site.js';
import { YamlFile } from './yaml-file.js';

async function readSiteText(root: string): Promise<{ text: string; where: string }> {
  const where = ['content/site.yaml', 'content/site.yml'].find((one) => existsSync(join(root, one)));
  if (!where) return { text: '', where: 'content/site.yaml' };
  return { text: decode(await readBytes(join(root, where), where), undefined, where, []), where };
}

export async function readSiteFile(root: string): Promise<YamlFile> {
  const { text, where } = await readSiteText(root);
  return new YamlFile(text, where);
}

/** A mistake elsewhere in site.yaml can wait for `publish`. */
export async function isSiteLean(root: string): Promise<boolean> {
  try {
    return asRecord((await readSiteFile(root)).value()).pages === 'lean';
  } catch (error) {
    if (error instanceof TercetError) return false;
    throw error;
  }
}

/**
 * The address of the workspace's time-stamping authority. A mistake in site.yaml can wait for `publish`, unless the
 * file speaks of timestamps: one that was missed cannot be had later.
 */
export async function readAuthority(root: string): Promise<URL | undefined> {
  const { text, where } = await readSiteText(root);
  try {
    const { timestamp } = new YamlFile(text, where).parse(Site);
    return timestamp && new URL(timestamp.url);
  } catch (error) {
    if (/^(?!\s*#).*time.?stamp\w*["']?\s*:/im.test(text)) throw error;
    return undefined;
  }
}
