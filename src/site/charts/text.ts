import { shortened } from '../words/format.js';

/** A label beyond this is no name but a text, and its table has the rest. */
const MOST_LETTERS = 400;

/** No font is at hand when a site is built, so text is laid out by a generous estimate of its width. */
export function estimateWidth(text: string, fontSize: number): number {
  const ems = (char: string): number => {
    if (/[ .,:;'|()/iljtfrI-]/.test(char)) return 0.32;
    if (char > '\u2e7f' || /[MW@]/.test(char)) return 1;
    return /[mw%]/.test(char) ? 0.86 : /[A-Z]/.test(char) ? 0.74 : 0.58;
  };
  return Math.ceil([...text].reduce((sum, char) => sum + ems(char), 0) * fontSize);
}

/** Breaks at spaces, then after the marks that join a model's name, and within a word only where it must. */
export function wrapText(text: string, room: number, fontSize: number): string[] {
  const fits = (line: string): boolean => estimateWidth(line.trimEnd(), fontSize) <= room;
  const pieces = shortened(text, MOST_LETTERS)
    .split(/(?<= )/)
    .flatMap((word) => (fits(word) ? word : word.split(/(?<=[-/:_])/)))
    .flatMap((part) => (fits(part) ? part : [...part]));
  const lines = [''];
  for (const piece of pieces) {
    const last = lines.at(-1) ?? '';
    if (last === '' || fits(last + piece)) lines[lines.length - 1] = last + piece;
    else lines.push(piece);
  }
  return lines.map((line) => line.trim());
}
