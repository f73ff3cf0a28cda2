import { canonical } from '../../digest/canonical.js';
import { asText } from '../../digest/json.js';
import type { CannedResult } from '../../schema/tools.js';

export type CannedOutcome = Pick<CannedResult, 'result' | 'error'>;

const plain = (value: unknown): string =>
  (typeof value === 'object' ? canonical(value) : asText(value)).trim().replace(/\s+/g, ' ').toLowerCase();

/** `*` stands for any text. */
function fits(given: string, wanted: string): boolean {
  const [first = '', ...rest] = wanted.split('*');
  const last = rest.pop();
  if (last === undefined) return given === wanted;
  let at = given.startsWith(first) ? first.length : -1;
  for (const part of rest) {
    const found = at < 0 ? -1 : given.indexOf(part, at);
    at = found < 0 ? -1 : found + part.length;
  }
  return at >= 0 && given.slice(at).endsWith(last);
}

function matches(given: unknown, wanted: unknown): boolean {
  if (given === undefined) return false;
  if (Array.isArray(wanted) && !Array.isArray(given)) return wanted.some((choice) => matches(given, choice));
  // Only stars at an end make a pattern, so "6 * 7" is just itself.
  const isPattern = typeof wanted === 'string' && /^\*|\*$/.test(wanted);
  return isPattern ? fits(plain(given), plain(wanted)) : plain(given) === plain(wanted);
}

/** The canned results of one question, which remember how far each sequence has got. */
export class Canned {
  private readonly used = new Map<CannedResult, number>();

  constructor(private readonly id: string) {}

  next(entries: CannedResult[], args: Record<string, unknown>): CannedOutcome | undefined {
    const entry = entries.find(
      ({ question = this.id, arguments: wanted = {} }) =>
        [question].flat().includes(this.id) &&
        Object.entries(wanted).every(([key, value]) => matches(args[key], value)),
    );
    if (!entry?.sequence) return entry;
    const times = this.used.get(entry) ?? 0;
    this.used.set(entry, times + 1);
    return entry.sequence[Math.min(times, entry.sequence.length - 1)];
  }
}
