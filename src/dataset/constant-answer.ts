import type { Question } from '../schema/question.js';
import { quoted } from './wording.js';

const FEWEST = 4;
const LEAST_SHARE = 0.25;
const LEAST_LEAD = 0.1;

/** Says so where giving one answer to every question scores clearly more than evenly spread references allow. */
export function warnOfConstant(questions: Question[]): string[] {
  const counts = new Map<string, { text: string; count: number }>();
  let [total, even] = [0, 0];
  for (const { reference, choices } of questions) {
    if (reference === null) continue;
    total++;
    if (choices) even += 1 / choices.length;
    const aliases = typeof reference === 'string' ? [reference] : reference;
    for (const [key, text] of new Map(aliases.map((alias) => [alias.toLowerCase(), alias]))) {
      const seen = counts.get(key) ?? { text, count: 0 };
      seen.count++;
      counts.set(key, seen);
    }
  }
  let best = { text: '', count: 0 };
  for (const seen of counts.values()) if (seen.count > best.count) best = seen;
  const expected = even > 0 ? even / total : 1 / Math.max(2, counts.size);
  const share = best.count / total;
  const lead = Math.max(LEAST_LEAD, 2 * Math.sqrt((expected * (1 - expected)) / total));
  if (best.count < FEWEST || share < LEAST_SHARE || (share < 1 && share <= expected + lead)) return [];
  const [count, of] = [best.count, total].map((number) => number.toLocaleString('en'));
  return [
    `One constant answer, ${quoted(best.text)}, would score ${Math.round(share * 100)}%: it is the reference of ` +
      `${count} of ${of} answerable questions. Judge each arm against that, or balance the references.`,
  ];
}
