import { formatClaim } from '../../claims/format.js';
import { isRecord } from '../../digest/json.js';
import type { Claim } from '../../schema/claim.js';
import type { Faults } from '../report/faults.js';
import { close } from '../report/first-difference.js';
import { DATA_KEYS } from './markup.js';
import type { Truth } from './pages/page.js';

const RUN_KEYS = ['count', 'of', 'mean'];
const isEmpty = (value: unknown): boolean => value === undefined || value === null || value === '';

function agrees(expected: unknown, found: unknown): boolean {
  if (isEmpty(expected) || isEmpty(found)) return isEmpty(expected) && isEmpty(found);
  if (typeof expected === 'number') return close(expected, Number(found));
  // A CSV cell that a spreadsheet would run as a formula starts with an apostrophe.
  return found === expected || found === `'${expected}`;
}

function listValues(claim: Claim, row: Record<string, unknown>): Record<string, unknown> {
  const values: Record<string, unknown> = Object.fromEntries(DATA_KEYS.map((key) => [key, claim[key]]));
  values.text = formatClaim(claim, isEmpty(row.part) ? undefined : String(row.part));
  if (isEmpty(row.run)) return values;
  const run = claim.runs.find(({ id }) => id === row.run);
  const own = [run?.count, run?.of, run?.of ? (run.count ?? 0) / run.of : undefined];
  return { ...values, ...Object.fromEntries(RUN_KEYS.map((key, index) => [key, own[index]])) };
}

/** Holds the rows of one CSV or JSON file to the claims that they name. */
export class DataFile {
  rows = 0;

  constructor(
    private readonly path: string,
    /** The study in whose folder the file lies. */
    private readonly study: string | undefined,
    private readonly truth: Truth,
    private readonly faults: Faults,
  ) {}

  row(row: Record<string, unknown>, where = this.path): void {
    for (const key of ['claim', 'xClaim', 'yClaim']) {
      const id = row[key];
      if (typeof id !== 'string' || id === '') continue;
      const reference = id.includes('/') ? id : `${row.study ?? this.study}/${id}`;
      if (this.truth.unknown.has(reference.split('/')[0] ?? '')) continue;
      this.rows++;
      const claim = this.truth.claims.get(reference);
      if (!claim) {
        this.faults.add('wrong-data', where, `The file gives ${reference}, which is no published claim.`);
        continue;
      }
      const values = key === 'claim' ? listValues(claim, row) : { [key.charAt(0)]: claim.mean };
      for (const [name, expected] of Object.entries(values)) {
        if (!Object.hasOwn(row, name) || agrees(expected, row[name])) continue;
        this.faults.add('wrong-data', where, `The file misstates the ${name} of ${reference}.`, {
          expected,
          found: row[name],
        });
      }
    }
  }

  /** Every object in a JSON value, however deep. */
  json(value: unknown): void {
    for (const pending = [value]; pending.length > 0; ) {
      const next = pending.pop();
      if (isRecord(next)) this.row(next);
      if (typeof next === 'object' && next !== null)
        for (const inner of Object.values(next)) pending.push(inner);
    }
  }
}
