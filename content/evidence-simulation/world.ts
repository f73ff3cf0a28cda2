import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';

type Range = [least: number, most: number];

const STRONG: Range = [0.55, 1];
const WEAK: Range = [0.05, 0.8];
const NOTHING: Range = [0, 0];

/** Relevance and consistency are uniform on these ranges. */
const RANGES: Record<string, [relevance: Range, consistency: Range]> = {
  sufficient: [STRONG, STRONG],
  missing: [NOTHING, NOTHING],
  irrelevant: [WEAK, STRONG],
  contradictory: [STRONG, WEAK],
};

// The world reads the conditions itself, so that tercet hands them to no arm and no gate.
const CONDITIONS = new Map(
  readFileSync(new URL('questions.csv', import.meta.url), 'utf8')
    .split('\n')
    .map((line) => line.trim().split(','))
    .map((cells) => [cells[0], cells.at(-1)]),
);

/** A question's evidence. The run's number is the seed: runs differ, and every arm meets the same draws. */
export function lookup(_: unknown, { asked, run }: { asked: { id: string }; run: number }) {
  const condition = CONDITIONS.get(asked.id) ?? '';
  const ranges = RANGES[condition];
  if (!ranges) throw new Error('The last column of questions.csv must give the condition.');
  const bytes = createHash('sha256').update(`${run} ${asked.id}`).digest();
  const draw = (index: number): number => bytes.readUInt32BE(4 * index) / 2 ** 32;
  const [relevance = 0, consistency = 0] = ranges.map(([least, most], index) =>
    Number((least + (most - least) * draw(index)).toFixed(4)),
  );
  const isRight = condition === 'sufficient' && draw(2) < 0.6 + 0.4 * Math.min(relevance, consistency);
  return { relevance, consistency, says: isRight ? 'alpha' : 'omega' };
}
