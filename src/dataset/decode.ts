import { isUtf8 } from 'node:buffer';
import { createRequire } from 'node:module';
import { TercetError } from '../schema/error.js';
import { lineEnds, quoted } from './wording.js';

const MARKS: [hex: string, encoding: string][] = [
  ['fffe0000', 'utf-32le'],
  ['0000feff', 'utf-32be'],
  ['efbbbf', 'utf-8'],
  ['fffe', 'utf-16le'],
  ['feff', 'utf-16be'],
];

/** The encoding that a byte-order mark names. */
export function findMarkedEncoding(bytes: Buffer): string | undefined {
  const start = bytes.toString('hex', 0, 4);
  return MARKS.find(([hex]) => start.startsWith(hex))?.[1];
}

// Node has no UTF-32, and some releases decode Windows-1252 as Latin-1. Most files need neither, so it loads late.
const loadIconv = (): typeof import('iconv-lite') => createRequire(import.meta.url)('iconv-lite');

/** The five unassigned bytes keep their numbers, as on Windows and in browsers. */
function decodeWindows1252(bytes: Buffer): string {
  const text = loadIconv().decode(bytes, 'windows-1252');
  return text.replace(/\ufffd/g, (_, at: number) => bytes.toString('latin1', at, at + 1));
}

function decodeUtf32(bytes: Buffer, encoding: 'utf-32le' | 'utf-32be'): string {
  const text = loadIconv().decode(bytes, encoding, { stripBOM: false });
  if (text.includes('\ufffd') && !loadIconv().encode(text, encoding).equals(bytes)) throw new RangeError();
  return text;
}

/** Without a mark, UTF-16 shows in the zero halves of its delimiters and line ends. */
function unmarkedUtf16(bytes: Buffer): string | undefined {
  const head = bytes.subarray(0, 4096);
  let even = 0;
  let odd = 0;
  for (let at = head.indexOf(0); at >= 0; at = head.indexOf(0, at + 1)) {
    if (at % 2) odd++;
    else even++;
  }
  if (Math.max(even, odd) < Math.max(4, head.length / 50, 4 * Math.min(even, odd))) return undefined;
  return odd > even ? 'utf-16le' : 'utf-16be';
}

function decodeAs(bytes: Buffer, encoding: string, file: string): string {
  try {
    if (/^utf-?32/i.test(encoding))
      return decodeUtf32(bytes, /be$/i.test(encoding) ? 'utf-32be' : 'utf-32le');
    const decoder = new TextDecoder(encoding, { fatal: true });
    return decoder.encoding === 'windows-1252' ? decodeWindows1252(bytes) : decoder.decode(bytes);
  } catch (error) {
    const unknown = (error as NodeJS.ErrnoException).code === 'ERR_ENCODING_NOT_SUPPORTED';
    throw new TercetError({
      code: 'bad-encoding',
      what: unknown ? `No encoding is called ${quoted(encoding)}.` : `The file is not valid ${encoding}.`,
      where: file,
      fix: 'Save it as UTF-8, or set `encoding` to a name such as windows-1251, macintosh or shift_jis.',
    });
  }
}

function guessLegacy(bytes: Buffer, file: string, warnings: string[]): string {
  const lossy = bytes.toString('utf8');
  const first = lossy.indexOf('\ufffd');
  const line = lineEnds(lossy.slice(0, first)) + 1;
  let balance = 0;
  for (let at = 0; at < lossy.length; at++) {
    const code = lossy.charCodeAt(at);
    if (code > 0x7f) balance += code === 0xfffd ? -1 : 1;
  }
  // Reading this as Windows-1252 would garble more than it mends.
  if (balance >= 0) {
    const near = lossy.slice(Math.max(0, first - 20), first + 20);
    throw new TercetError({
      code: 'bad-encoding',
      what: `The file is partly UTF-8 and partly not, near ${quoted(near)}.`,
      where: `${file}, line ${line}`,
      fix: 'Retype the broken characters and save the file as UTF-8, or set `encoding`.',
    });
  }
  const text = decodeWindows1252(bytes);
  const word = /\p{L}{0,20}\P{ASCII}\p{L}{0,20}/u.exec(text.slice(Math.max(0, first - 20)))?.[0] ?? '';
  warnings.push(
    `The file is not UTF-8, so it was read as Windows-1252: line ${line} has ${quoted(word)}. ` +
      'If that looks wrong, set `encoding`.',
  );
  return text;
}

export function decode(bytes: Buffer, given: string | undefined, file: string, warnings: string[]): string {
  const encoding = findMarkedEncoding(bytes) ?? given ?? unmarkedUtf16(bytes);
  let text: string;
  if (encoding !== undefined) text = decodeAs(bytes, encoding, file);
  else text = isUtf8(bytes) ? bytes.toString('utf8') : guessLegacy(bytes, file, warnings);
  let from = 0;
  let to = text.length;
  while (text[from] === '\ufeff') from++;
  // Old DOS tools end a file with Ctrl-Z.
  while (text[to - 1] === '\x1a' || text[to - 1] === '\0') to--;
  return text.slice(from, to);
}
