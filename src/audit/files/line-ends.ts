import type { Chunks } from '../../digest/lines.js';
import { createHasher } from '../../digest/sha256.js';

const [CR, LF] = [13, 10];

export const CHANGED_LINE_ENDS =
  'The line ends of this file, and perhaps of others, were changed between LF and CRLF, as git does on Windows. ' +
  'Clone with `git clone -c core.autocrlf=false`. If the host or the repository has them so, its publisher must ' +
  'put `* -text` in .git/info/attributes and commit the site again. Other faults may show once that is mended.';

/** Whether the file would have the expected hash with LF, or with CRLF, at the end of every line. */
export async function differsInLineEnds(chunks: Chunks, expected: string): Promise<boolean> {
  const [unix, windows] = [createHasher(), createHasher()];
  let held = false;
  for await (const chunk of chunks) {
    const [plain, doubled] = [new Uint8Array(chunk.length + 1), new Uint8Array(2 * chunk.length + 1)];
    let [inPlain, inDoubled] = [0, 0];
    for (const byte of chunk) {
      if (held && byte !== LF) plain[inPlain++] = CR;
      if (held || byte === LF) doubled[inDoubled++] = CR;
      held = byte === CR;
      if (held) continue;
      plain[inPlain++] = byte;
      doubled[inDoubled++] = byte;
    }
    unix.update(plain.subarray(0, inPlain));
    windows.update(doubled.subarray(0, inDoubled));
  }
  return !held && [unix.hex(), windows.hex()].includes(expected);
}
