import { existsSync } from 'node:fs';
import { parse } from 'parse5';

export const BASE = '/lab/evals/';

/** Every element of a page, as a browser would parse it. */
export function elementsOf(html) {
  const walk = (node) =>
    (node.childNodes ?? []).flatMap((child) => (child.tagName ? [child, ...walk(child)] : []));
  return walk(parse(html));
}
export const attribute = (element, name) => element.attrs.find((one) => one.name === name)?.value;
export const textOf = (node) => node.value ?? (node.childNodes ?? []).map(textOf).join('');

/** Ways to read the site in a workspace's dist/. */
export function siteIn(space) {
  const read = (path) => space.read(`dist/${path}${path === '' || path.endsWith('/') ? 'index.html' : ''}`);
  const files = (below = '') => space.files(`dist/${below}`).map((path) => below + path);
  return {
    space,
    read,
    files,
    has: (path) => existsSync(space.path('dist', path)),
    /** A page's words, with white space evened out. */
    words: (path) =>
      textOf(elementsOf(read(path)).find(({ tagName }) => tagName === 'main')).replace(/\s+/g, ' '),
    holding: (text, below) => files(below).filter((path) => read(path).includes(text)),
    question: (folder, text) =>
      files(`${folder}/questions/`).find(
        (path) => /\/[0-9a-f]{16}\//.test(path) && read(path).includes(text),
      ),
  };
}
