import type { Root } from 'hast';
import rehypeStringify from 'rehype-stringify';
import { unified } from 'unified';
import { visit } from 'unist-util-visit';
import { type Citing, citeClaims } from './citations.js';
import { isRemote, parseProse } from './parse.js';
import { makeAccessible, nestHeadings, prefixIds } from './structure.js';
import { element, textNode } from './tree.js';

export interface ProseContext {
  /** The file's name in the workspace, for messages. */
  name: string;
  /** Starts each of its ids. */
  prefix: string;
  find: Citing['find'];
  /** The address on the site of a local image, or of a link that names no other host. */
  image(address: string): string | undefined;
  link(address: string): string;
}

export interface Prose {
  html: string;
  /** It opens with a heading of its own. */
  titled: boolean;
  /** Figures typed by hand, and images that the site cannot show. */
  warnings: { code: 'typed-figure' | 'remote-image'; text: string }[];
}

const writer = unified().use(rehypeStringify);

function resolveAddresses(tree: Root, context: ProseContext, warnings: Prose['warnings']): void {
  visit(tree, 'element', (node, _, parent) => {
    const { src, alt, href } = node.properties;
    if (typeof href === 'string' && !isRemote(href) && !href.startsWith('#')) {
      node.properties.href = context.link(href);
    }
    if (node.tagName !== 'img') return;
    const address = typeof src === 'string' ? src : '';
    node.properties.src = context.image(address);
    if (node.properties.src) return;
    warnings.push({
      code: 'remote-image',
      text:
        `${context.name}, line ${node.position?.start.line ?? 1}: the site loads nothing from other hosts, ` +
        'so this image is not shown. Save it beside the prose.',
    });
    const linked = isRemote(address) && !(parent?.type === 'element' && parent.tagName === 'a');
    const words = textNode(String(alt || address));
    Object.assign(node, linked ? element('a', { href: address }, words) : element('span', {}, words));
  });
}

/** One Markdown file of the author's, as HTML. A claim that cannot be cited throws, naming the line. */
export function renderProse(markdown: string, context: ProseContext): Prose {
  const lines = markdown.split(/\r\n?|\n/);
  const warnings: Prose['warnings'] = [];
  const tree = parseProse(markdown);
  resolveAddresses(tree, context, warnings);
  citeClaims(tree, {
    find: context.find,
    locate(text, from) {
      const [start = ''] = text.split(/[|\n]/);
      const found = lines.findIndex((line, index) => index >= from - 1 && line.includes(start));
      return `${context.name}, line ${found < 0 ? from : found + 1}`;
    },
    typed: (figure, where) =>
      warnings.push({
        code: 'typed-figure',
        text:
          `${where}: "${figure}" is typed by hand, so it can drift from the results. ` +
          `Cite a claim, as in {{arm.invented}}, or write {{elsewhere: ${figure}}} for a figure from another source.`,
      }),
  });
  nestHeadings(tree);
  prefixIds(tree, context.prefix);
  makeAccessible(tree, context.prefix);
  const first = tree.children.find((node) => node.type === 'element');
  return { html: writer.stringify(tree), titled: first?.tagName === 'h2', warnings };
}
