import { type DefaultTreeAdapterTypes, defaultTreeAdapter, parse } from 'parse5';
import { TercetError } from '../../../schema/error.js';
import { ASK_PUBLISHER } from '../../files/site-files.js';

export type Element = DefaultTreeAdapterTypes.Element;
export type Node = DefaultTreeAdapterTypes.ChildNode;

// Deeper pages cost the parser quadratic time.
const DEEPEST = 400;

/** Parses as a browser does, so that what the audit reads is what a reader sees. It runs and loads nothing. */
export function parsePage(text: string, where: string): Node[] {
  let depth = 0;
  const treeAdapter = {
    ...defaultTreeAdapter,
    onItemPop: () => void depth--,
    onItemPush() {
      if (++depth <= DEEPEST) return;
      const what = `The page nests elements more than ${DEEPEST} deep.`;
      throw new TercetError({ code: 'damaged-file', what, where, fix: ASK_PUBLISHER });
    },
  };
  return parse(text, { treeAdapter, scriptingEnabled: false }).childNodes;
}

export const isElement = (node: Node): node is Element => 'tagName' in node;

export const attribute = (element: Element, name: string): string | undefined =>
  element.attrs.find((one) => one.name === name)?.value;

export function collectText(node: Node): string {
  if (isElement(node)) return node.childNodes.map(collectText).join('');
  return 'value' in node ? node.value : '';
}

export const squeezed = (text: string): string => text.replace(/\s+/g, ' ').trim();

const UNSHOWN = new Set([
  'head',
  'script',
  'style',
  'dialog',
  'datalist',
  'defs',
  'iframe',
  'object',
  'canvas',
]);
const FAINT = /^(0?\.[01]\d*|0+(\.0*)?)(px|%)?$/;

/** What about this element may keep its content from a reader, if anything. */
export function hiding({ tagName, attrs }: Element): string | undefined {
  if (UNSHOWN.has(tagName)) return `<${tagName}>`;
  const found = attrs.find(
    ({ name, value }) =>
      ['hidden', 'style', 'popover', 'display', 'visibility'].includes(name) ||
      (['opacity', 'font-size'].includes(name) && FAINT.test(value.trim())),
  );
  return found && `${found.name}="${found.value}"`;
}
