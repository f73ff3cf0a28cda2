import { decompose, lowerCase } from '../../portable/unicode.js';
import { memo } from './memo.js';

const NOT_ASCII = /[^\0-\x7f]/;
const EACH_NOT_ASCII = /[^\0-\x7f]/g;
const PLAINER: Record<string, string> = {
  '‘': "'",
  '’': "'",
  ʼ: "'",
  '´': "'",
  '“': '"',
  '”': '"',
  '„': '"',
  '«': '"',
  '»': '"',
  '−': '-',
  '‐': '-',
  '‑': '-',
  '‒': '–',
  '\u00a0': ' ',
  '\u202f': ' ',
  '\u2009': ' ',
  ß: 's',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ı: 'i',
  ς: 'σ',
  '٫': '.',
  '٬': ',',
  '٪': '%',
};
const ZEROS = [0x660, 0x6f0, 0x966];
const ACCENTED = /^[\u00c0-\u052f\u1e00-\u1fff]/;

const foldChar = memo((char): string => {
  const code = char.charCodeAt(0);
  if (code >= 0xff01 && code <= 0xff5e) return lowerCase(String.fromCharCode(code - 0xfee0));
  const zero = ZEROS.find((first) => code >= first && code <= first + 9);
  if (zero !== undefined) return String(code - zero);
  const base = lowerCase(ACCENTED.test(char) ? decompose(char, 'NFD').charAt(0) : char).charAt(0);
  return PLAINER[base] ?? base;
});

/** Lower case, no accents, plain quotes and digits. The length stays, so offsets hold in both texts. */
export function fold(text: string): string {
  return lowerCase(NOT_ASCII.test(text) ? text.replace(EACH_NOT_ASCII, foldChar) : text);
}
