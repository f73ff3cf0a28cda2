import { sameValue } from '../../digest/canonical.js';
import { TercetError } from '../../schema/error.js';
import { Unreadable } from '../files/site-files.js';

export interface Fault {
  /** Stable. docs/audit.md lists them. */
  code: string;
  /** Its path in the site, perhaps with a line. */
  file: string;
  what: string;
  expected?: string;
  found?: string;
}

const MOST_OF_A_KIND = 10;
const LONGEST_VALUE = 300;

// These are listed first, since other faults follow from them.
const CAUSES = ['line-ends', 'changed-file', 'missing-file', 'soft-404', 'broken-seal'];
// These say that the audit cannot go on, not that the site is wrong.
const GIVING_UP = ['unreachable', 'over-limit', 'cannot-tell'];
const TOO_NEW = ['newer-format', 'unknown-edition', 'unknown-kind'];

function shown(value: unknown): string {
  const text = typeof value === 'string' ? value : (JSON.stringify(value) ?? 'nothing');
  return text.length > LONGEST_VALUE + 1 ? `${text.slice(0, LONGEST_VALUE)}…` : text;
}

/** Collects faults. One forgery can cause thousands, so only the first of each kind are kept. */
export class Faults {
  readonly listed: Fault[] = [];
  count = 0;

  add(code: string, file: string, what: string, values?: { expected: unknown; found: unknown }): void {
    const same = this.listed.filter((other) => other.code === code);
    if (same.length >= MOST_OF_A_KIND) return void this.count++;
    const shownValues = values && { expected: shown(values.expected), found: shown(values.found) };
    const fault = { code, file, what, ...shownValues };
    if (same.some((other) => sameValue(other, fault))) return;
    this.count++;
    const later = CAUSES.includes(code) ? this.listed.findIndex((other) => !CAUSES.includes(other.code)) : -1;
    this.listed.splice(later < 0 ? this.listed.length : later, 0, fault);
  }

  /** Changed line ends are one cause of many faults, so beside it only the other causes are told. */
  summarise(): { faults: Fault[]; faultCount: number } {
    const cause = this.listed.find(({ code }) => code === 'line-ends');
    if (!cause) return { faults: this.listed, faultCount: this.count };
    const faults = [cause, ...this.listed.filter(({ code }) => code !== cause.code && CAUSES.includes(code))];
    return { faults, faultCount: faults.length };
  }

  absorb(others: Pick<Faults, 'listed' | 'count'>): void {
    for (const { code, file, what, expected, found } of others.listed) {
      this.add(code, file, what, expected === undefined ? undefined : { expected, found });
    }
    this.count += others.count - others.listed.length;
  }

  /** Runs a step. A file that it cannot read or parse is a fault, and the audit goes on without the result. */
  async attempt<Result>(file: string, step: () => Promise<Result> | Result): Promise<Result | undefined> {
    try {
      return await step();
    } catch (error) {
      if (!(error instanceof TercetError) || GIVING_UP.includes(error.code)) throw error;
      // In a file that fails its hash, a newer version number is only more damage.
      if (TOO_NEW.includes(error.code) && this.count === 0) throw error;
      this.add(error.code, error instanceof Unreadable ? error.path : (error.where ?? file), error.message);
      return undefined;
    }
  }
}
