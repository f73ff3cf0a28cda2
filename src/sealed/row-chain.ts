import { sha256 } from '../digest/sha256.js';
import type { RunRecord } from '../ledger/history.js';

const KEY = ',"chain":"';
const ENDING = KEY.length + 64 + '"}'.length;

/** How many rows a run held at some moment, and the chain's hash there. A pause of format 1 has no hash. */
export interface ChainMark {
  answered: number;
  sha256?: string;
  /** The line of the ledger that records it, if one does. */
  seq?: number;
}

const nameMark = ({ seq }: ChainMark): string =>
  seq === undefined ? 'tercet stored' : `line ${seq} of the ledger recorded`;

export function describeShortfall(rows: number, mark: ChainMark): string {
  return `responses.jsonl holds ${rows} of the ${mark.answered} answers that ${nameMark(mark)}`;
}

/**
 * Follows responses.jsonl. Each row ends with a hash of itself and of all before it, so none can be changed or
 * taken out from among the others. The ledger's pauses hold the chain's end, so it cannot be cut or made anew.
 */
export class RowChain {
  rows = 0;
  head: string;
  private fault: string | undefined;
  /** A run that was started under format 1 may begin with rows that carry no hash. The next hash covers them. */
  private mayBeBare: boolean;
  private readonly hashed: Map<number, ChainMark[]> = new Map();

  private readonly marks: ChainMark[];

  /** A run that carries another's rows goes on with their chain, so those lines keep their bytes. */
  constructor({ start: { carries, seq }, origin, pauses }: RunRecord, marks: ChainMark[] = pauses) {
    this.head = sha256(origin.run);
    this.mayBeBare = origin.format === 1;
    this.marks = carries ? [{ answered: carries.rows, sha256: carries.chain, seq }, ...marks] : marks;
    for (const mark of this.marks.filter(({ sha256: hash }) => hash !== undefined)) {
      this.hashed.set(mark.answered, [...(this.hashed.get(mark.answered) ?? []), mark]);
    }
  }

  /** Makes the next row's line from its JSON. The chain moves on only once `write` has returned. */
  extend(json: string, write: (line: string) => void): string {
    const body = json.slice(0, -1);
    const head = sha256(this.head + body);
    const line = `${body}${KEY}${head}"}`;
    write(line);
    this.head = head;
    this.rows++;
    return line;
  }

  /** Takes in the next stored line. */
  add(line: string): void {
    this.rows++;
    if (this.fault) return;
    const isChained = line.startsWith(KEY, line.length - ENDING) && line.endsWith('"}');
    this.head = sha256(this.head + (isChained ? line.slice(0, -ENDING) : line));
    this.mayBeBare &&= !isChained;
    const contradicted = this.hashed.get(this.rows)?.find((mark) => mark.sha256 !== this.head);
    if (isChained ? !line.endsWith(`${this.head}"}`) : !this.mayBeBare) {
      this.fault = `an answer was changed, removed or added at line ${this.rows} of responses.jsonl`;
    } else if (contradicted) {
      this.fault = `the first ${this.rows} answers are not those that ${nameMark(contradicted)}`;
    }
  }

  /** After the last line: what was lost or changed, in words that hold no answer. */
  findLoss(): string | undefined {
    const missed = this.marks.findLast(({ answered }) => answered > this.rows);
    return missed ? describeShortfall(this.rows, missed) : this.fault;
  }
}
