import { formatClaim } from '../claims/format.js';
import type { Claim } from '../schema/claim.js';

/** A part of a claim, where it stands in a sentence. */
export interface Cited {
  claim: Claim;
  part?: string;
}

/** A sentence whose numbers are claims, so that a page can link them and metadata can spell them out. */
export type Phrase = (string | Cited | { name: string })[];

export const cite = (claim: Claim, part?: string): Cited => ({ claim, part });

/** Writes a phrase as a template: phrase`${name} declined ${cite(claim)}.` */
export function phrase(words: TemplateStringsArray, ...values: (Phrase[number] | Phrase)[]): Phrase {
  return words.flatMap((text, index) => [text, values[index] ?? []].flat()).filter((piece) => piece !== '');
}

export const joinPhrases = (phrases: Phrase[], between: string, last = between): Phrase =>
  phrases.flatMap((one, index) =>
    index === 0 ? one : [index + 1 < phrases.length ? between : last, ...one],
  );

export function plainText(pieces: Phrase): string {
  return pieces
    .map((piece) => {
      if (typeof piece === 'string') return piece;
      return 'name' in piece ? piece.name : formatClaim(piece.claim, piece.part);
    })
    .join('');
}

/** `{{claim}}` or `{{claim|part}}`. */
export const CITATION = /\{\{([^{}]*)\}\}/g;

export function parseCitation(inner: string): { id: string; part?: string } {
  const [id = '', part] = inner.split('|').map((piece) => piece.trim());
  return { id, part };
}

/** Plain text that cites claims. `find` gives nothing for a claim that is not published. */
export function parsePhrase(text: string, find: (id: string) => Claim | undefined): Phrase {
  return text.split(CITATION).map((piece, index) => {
    if (index % 2 === 0) return piece;
    const { id, part } = parseCitation(piece);
    const claim = find(id);
    return claim ? cite(claim, part) : 'withheld';
  });
}
