import type { Element, ElementContent, Root } from 'hast';
import { formatClaim } from '../claims/format.js';
import type { Claim } from '../schema/claim.js';
import { type Problem, TercetError } from '../schema/error.js';
import { CITATION, parseCitation } from './phrase.js';
import { element, textNode } from './tree.js';

export interface Citable {
  claim: Claim;
  /** `<study>/<claim>`. */
  reference: string;
  href: string;
}

export interface Citing {
  /** Gives the claim, or says why it cannot be cited. */
  find(id: string): Citable | Omit<Problem, 'where'>;
  /** The file and line of some text, at or after a line. */
  locate(text: string, line: number): string;
  /** Told of each figure that was typed by hand. */
  typed(figure: string, where: string): void;
}

const ELSEWHERE = /^\s*elsewhere\s*:\s*(.+?)\s*$/s;
const NUMBER = String.raw`\d(?:[\d,.]{0,20}\d)?`;
// "95% interval" names a method, and is no result.
const PER_CENT = String.raw`\s?(?:%|per ?cent\b)(?!\s+(?:interval|confidence|CI\b))`;
const OUT_OF = String.raw`\s+(?:out\s+)?of\s+(?:the\s+)?${NUMBER}`;
const TYPED = new RegExp(String.raw`(?<![\w.,])${NUMBER}(?:${PER_CENT}|${OUT_OF})`, 'g');
const PARTS = [
  'mean',
  'count',
  'of',
  'fraction',
  'band',
  'interval',
  'floor',
  'verdict',
  'rows',
  'questions',
];

function citation(inner: string, inLink: boolean, where: () => string, citing: Citing): ElementContent {
  const foreign = ELSEWHERE.exec(inner)?.[1];
  if (foreign) return element('span', { className: ['elsewhere'] }, textNode(foreign));
  const { id, part } = parseCitation(inner);
  const found = citing.find(id);
  if ('code' in found) throw new TercetError({ ...found, where: where() });
  const text = formatClaim(found.claim, part);
  if (text === undefined) {
    throw new TercetError({
      code: 'unknown-claim-part',
      what: `The claim ${id} has no part called ${JSON.stringify(part)}.`,
      where: where(),
      fix: `Use one of ${PARTS.filter((one) => formatClaim(found.claim, one)).join(', ')}.`,
    });
  }
  const marks = { dataClaim: found.reference, dataPart: part };
  return element(inLink ? 'span' : 'a', { ...marks, href: inLink ? undefined : found.href }, textNode(text));
}

/** Turns each `{{claim}}` outside code into its number, and reports the figures that were typed instead. */
export function citeClaims(parent: Root | Element, citing: Citing, line = 1, inLink = false): void {
  parent.children = (parent.children as ElementContent[]).flatMap((node) => {
    const from = node.position?.start.line ?? line;
    if (node.type === 'element' && node.tagName !== 'code' && node.tagName !== 'pre') {
      citeClaims(node, citing, from, inLink || node.tagName === 'a');
    }
    if (node.type !== 'text') return node;
    return node.value.split(CITATION).map((piece, index) => {
      if (index % 2 === 1) return citation(piece, inLink, () => citing.locate(`{{${piece}`, from), citing);
      for (const [figure] of piece.matchAll(TYPED)) citing.typed(figure, citing.locate(figure, from));
      return textNode(piece);
    });
  });
}
