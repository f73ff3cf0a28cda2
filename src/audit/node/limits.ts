import { TercetError } from '../../schema/error.js';
import type { SiteFiles } from '../files/site-files.js';

export interface Limits {
  /** All that is read, after decompression. */
  maxMegabytes?: number;
  maxSeconds?: number;
}

export const DEFAULT_LIMITS = { maxMegabytes: 8192, maxSeconds: 3600 };

/** A line of JSON Lines, or any other text file, is held in memory whole. */
const PIECE_MEGABYTES = 64;
const STREAMED = /\.(jsonl|csv)$/;
const MEGABYTE = 1024 * 1024;

const overLimit = (what: string, where: string, fix: string): TercetError =>
  new TercetError({ code: 'over-limit', what, where, fix });

export const overTime = ({ maxSeconds = DEFAULT_LIMITS.maxSeconds }: Limits, where: string): TercetError =>
  overLimit(`The work took over ${maxSeconds} s.`, where, 'Raise --max-seconds to go on.');

export const computeDeadline = ({ maxSeconds = DEFAULT_LIMITS.maxSeconds }: Limits): number =>
  Date.now() + maxSeconds * 1000;

/** Stops reading once a site has cost more than its limits. The clock starts now. */
export function limited(site: SiteFiles, limits: Limits): SiteFiles {
  const { maxMegabytes = DEFAULT_LIMITS.maxMegabytes } = limits;
  const deadline = computeDeadline(limits);
  let total = 0;

  async function* open(path: string): AsyncGenerator<Uint8Array> {
    const byLine = STREAMED.test(path);
    let piece = 0;
    for await (const chunk of site.open(path)) {
      total += chunk.length;
      const lineEnd = byLine ? chunk.lastIndexOf(10) : -1;
      piece = lineEnd < 0 ? piece + chunk.length : chunk.length - lineEnd;
      if (total > maxMegabytes * MEGABYTE) {
        throw overLimit(`The site is larger than ${maxMegabytes} MB.`, path, 'Raise --max-mb to read on.');
      }
      if (Date.now() > deadline) throw overTime(limits, path);
      if (piece > PIECE_MEGABYTES * MEGABYTE) {
        const what = `${byLine ? 'A line of the file' : 'The file'} is larger than ${PIECE_MEGABYTES} MB.`;
        throw overLimit(
          what,
          path,
          'tercet reads nothing that large at once. Check where the site came from.',
        );
      }
      yield chunk;
    }
  }
  return { ...site, open };
}
