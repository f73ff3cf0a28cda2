import type { Entry, Said } from './catalogue.js';

/** Without case or accents, and with the quotes and dashes that a keyboard has. */
export const fold = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/\p{M}|\p{Default_Ignorable_Code_Point}/gu, '')
    .replace(/[‘’‚‛ʼ′]/g, "'")
    .replace(/[“”„‟«»]/g, '"')
    .replace(/[\p{Pd}−]/gu, '-')
    .toLowerCase();

export const splitWords = (query = ''): string[] => fold(query).split(/\s+/).filter(Boolean);

const folded = new WeakMap<object, string>();

function foldOnce(owner: object, parts: (string | undefined)[]): string {
  const text = folded.get(owner) ?? fold(parts.join('\n'));
  folded.set(owner, text);
  return text;
}

/** Each word is in the question or in this answer to it. */
export function holdsWords(words: string[], entry: Entry, said: Said | undefined): boolean {
  if (words.length === 0) return true;
  const { question, reference, rest } = entry.text ?? {};
  const asked = foldOnce(entry, [question, reference, rest]);
  const answered = said ? foldOnce(said, [said.text, said.calls]) : '';
  return words.every((word) => asked.includes(word) || answered.includes(word) || word === entry.key);
}
