import type { Root } from 'hast';
import rehypeRaw from 'rehype-raw';
import rehypeSanitize, { defaultSchema } from 'rehype-sanitize';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import remarkRehype from 'remark-rehype';
import { unified } from 'unified';
import { visit } from 'unist-util-visit';
import { CITATION } from './phrase.js';
import { visible } from './visible.js';

const FRONT_MATTER = /^---\n(?:[\w-]+:.*\n)(?:.*\n)*?---(?:\n|$)/;
// Stands in for the bar of {{claim|part}}, which would end a table's cell. `visible` leaves none in the text.
const BAR = '\u0091';
const WITHOUT = ['picture', 'source'];

const schema = {
  ...defaultSchema,
  clobberPrefix: '',
  strip: ['script', 'style'],
  tagNames: [...(defaultSchema.tagNames ?? []), 'figure', 'figcaption', 'caption', 'abbr', 'mark'].filter(
    (tag) => !WITHOUT.includes(tag),
  ),
};

const processor = unified()
  .use(remarkParse)
  .use(remarkGfm)
  .use(remarkRehype, { allowDangerousHtml: true, clobberPrefix: '' })
  .use(rehypeRaw)
  .use(rehypeSanitize, schema);

/** Markdown as sanitised HTML. Claims are put in afterwards, so an author cannot write a `data-claim`. */
export function parseProse(markdown: string): Root {
  const source = visible(markdown.replace(/\r\n?/g, '\n'))
    .replace(FRONT_MATTER, (block) => block.replace(/[^\n]/g, ''))
    .replace(CITATION, (citation) => citation.replace(/\\?\|/g, BAR));
  const tree = processor.runSync(processor.parse(source));
  visit(tree, 'text', (node) => {
    node.value = node.value.replaceAll(BAR, '|');
  });
  return tree;
}

export const isRemote = (address: string): boolean => /^(?:[a-z][a-z0-9+.-]*:|\/\/)/i.test(address);

/** The local images that a file shows, by their addresses as written. */
export function findImages(markdown: string): { address: string; line: number }[] {
  const images: { address: string; line: number }[] = [];
  visit(parseProse(markdown), 'element', ({ tagName, properties: { src }, position }) => {
    if (tagName !== 'img' || typeof src !== 'string' || src === '' || isRemote(src)) return;
    images.push({ address: src, line: position?.start.line ?? 1 });
  });
  return images;
}
