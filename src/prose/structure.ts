import GithubSlugger from 'github-slugger';
import type { Root } from 'hast';
import { SKIP, visit } from 'unist-util-visit';
import { collectText, element, textNode } from './tree.js';

/** The page has the only h1, so a file's headings start at h2 and skip no level. */
export function nestHeadings(tree: Root): void {
  const slugger = new GithubSlugger();
  const open: number[] = [];
  visit(tree, 'element', (node) => {
    if (!/^h[1-6]$/.test(node.tagName)) return;
    if (node.properties.id === 'footnote-label') return;
    const level = Number(node.tagName[1]);
    while ((open.at(-1) ?? 0) >= level) open.pop();
    open.push(level);
    node.tagName = `h${Math.min(6, open.length + 1)}`;
    node.properties.id ??= slugger.slug(collectText(node)) || slugger.slug('section');
  });
}

/** Keeps a file's ids apart from the page's and from other files', and its own links pointing at them. */
export function prefixIds(tree: Root, prefix: string): void {
  const ids = new Set<string>();
  visit(tree, 'element', ({ properties }) => {
    const id = properties.id ?? properties.name;
    properties.name = undefined;
    if (typeof id !== 'string') return;
    properties.id = ids.has(id) ? undefined : `${prefix}-${id}`;
    ids.add(id);
  });
  const own = (href: string): boolean =>
    [...ids].some((id) => href === `#${id}` || href === `#${encodeURI(id)}`);
  visit(tree, 'element', ({ properties }) => {
    const { href, ariaDescribedBy } = properties;
    if (typeof href === 'string' && own(href)) properties.href = `#${prefix}-${href.slice(1)}`;
    if (Array.isArray(ariaDescribedBy))
      properties.ariaDescribedBy = ariaDescribedBy.map((id) => `${prefix}-${id}`);
  });
}

/** Mends what Markdown makes that a keyboard or a screen reader could not use. */
export function makeAccessible(tree: Root, name: string): void {
  let tables = 0;
  visit(tree, 'element', (node) => {
    if (node.tagName === 'th' && collectText(node).trim() === '') node.tagName = 'td';
    if (node.tagName === 'img') node.properties.alt ??= '';
    if (node.tagName === 'input')
      Object.assign(node, element('span', {}, textNode(node.properties.checked ? '☑' : '☐')));
  });
  visit(tree, { type: 'element', tagName: 'table' }, (node, index, parent) => {
    if (!parent || index === undefined) return undefined;
    const box = {
      className: ['scroll'],
      role: 'group',
      tabIndex: 0,
      ariaLabel: `Table ${++tables} in ${name}`,
    };
    parent.children[index] = element('div', box, node);
    return SKIP;
  });
}
