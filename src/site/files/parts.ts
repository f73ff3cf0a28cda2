import { LARGEST_PART, nameDataPart } from '../../schema/data-parts.js';
import type { ReleasedStudy } from '../../schema/release.js';
import type { Download } from '../model/types.js';
import type { Output } from './output.js';

/** What makes each part a whole file: a header row, or the JSON around a list. */
export interface Frame {
  head: string;
  between?: string;
  tail?: string;
}

const BUFFERED = 1 << 18;

export const chooseLimit = ({ pages }: Pick<ReleasedStudy, 'pages'>): number =>
  pages === 'lean' ? LARGEST_PART : Number.POSITIVE_INFINITY;

/** Writes records to one file or, where they pass the limit in bytes, to numbered parts. */
export class Parts {
  private readonly done: Download[] = [];
  private file: ReturnType<Output['begin']>;
  private pending: string;
  private bytes = 0;

  constructor(
    private readonly output: Output,
    private readonly path: string,
    private readonly frame: Frame,
    private limit: number,
  ) {
    this.file = output.begin(path);
    this.pending = frame.head;
    this.limit -= Buffer.byteLength(frame.head + (frame.tail ?? ''));
  }

  add(record: string): void {
    const { head, between = '' } = this.frame;
    const bytes = Buffer.byteLength(record) + between.length;
    if (this.bytes > 0 && this.bytes + bytes > this.limit) {
      this.close(true);
      this.file = this.output.begin(this.path);
      [this.pending, this.bytes] = [head, 0];
    }
    this.pending += this.bytes > 0 ? between + record : record;
    this.bytes += bytes;
    if (this.pending.length < BUFFERED) return;
    this.file.add(this.pending);
    this.pending = '';
  }

  end(): Download[] {
    this.close(this.done.length > 0);
    return this.done;
  }

  private close(isPart: boolean): void {
    this.file.add(this.pending + (this.frame.tail ?? ''));
    const file = this.file.end();
    this.done.push(isPart ? this.output.rename(file, nameDataPart(this.path, this.done.length + 1)) : file);
  }
}
