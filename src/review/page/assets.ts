import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { hex } from '../../site/charts/palette.js';
import { bundleScript, drawIcon } from '../../site/files/assets.js';
import { themeCss } from '../../site/files/theme.js';

export interface Content {
  type: string;
  text: string;
}

const resolvePath = (name: string): string => fileURLToPath(new URL(name, import.meta.url));
const read = (name: string): string => readFileSync(resolvePath(name), 'utf8');

/** The page's own files, by their paths. They are made in memory, since the install may be read-only. */
export async function buildAssets(): Promise<Map<string, Content>> {
  const styles = ['../../site/styles/base.css', 'browser/frame.css', 'browser/item.css'].map(read);
  return new Map([
    ['', { type: 'text/html', text: read('browser/page.html') }],
    ['page.css', { type: 'text/css', text: themeCss() + styles.join('\n') }],
    ['page.js', { type: 'text/javascript', text: await bundleScript(resolvePath('browser/main.ts')) }],
    ['icon.svg', { type: 'image/svg+xml', text: drawIcon(hex('correct_verified')) }],
  ]);
}
