import type { Element, ElementContent, Properties } from 'hast';

export const textNode = (value: string): ElementContent => ({ type: 'text', value });

export function element(tagName: string, properties: Properties, ...children: ElementContent[]): Element {
  return { type: 'element', tagName, properties, children };
}

export function collectText(node: ElementContent): string {
  if (node.type === 'text') return node.value;
  return node.type === 'element' ? node.children.map(collectText).join('') : '';
}
