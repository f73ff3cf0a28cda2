import { Parser } from 'saxen';

export type Attributes = Record<string, string | undefined>;

export interface Visitor {
  /** Attribute values still hold their entities; see `unescapeXml`. */
  open?(tag: string, attributes: () => Attributes): void;
  close?(tag: string): void;
  text?(text: string): void;
}

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

// saxen's own decoder breaks characters beyond 16 bits, such as emoji.
export function unescapeXml(text: string): string {
  if (!text.includes('&')) return text;
  return text.replace(
    /&(?:#(x[\da-fA-F]+|\d+)|(amp|lt|gt|quot|apos));/g,
    (whole, code?: string, name = '') =>
      code === undefined ? (ENTITIES[name] ?? whole) : String.fromCodePoint(Number(`0${code}`)),
  );
}

/** Visits a document's tags without their prefixes. Entities that it declares are never expanded. */
export function walkXml(xml: string, visitor: Visitor): void {
  if (xml === '') return;
  const local = (name: string): string => name.slice(name.indexOf(':') + 1);
  const parser = new Parser();
  parser.on('openTag', (name, attributes) => visitor.open?.(local(name), attributes));
  parser.on('closeTag', (name) => visitor.close?.(local(name)));
  parser.on('text', (text) => visitor.text?.(unescapeXml(text)));
  parser.on('cdata', (text) => visitor.text?.(text));
  parser.parse(xml);
}
