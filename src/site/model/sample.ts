import type { Gated } from '../../claims/gate.js';
import { differsBetweenRuns } from '../../sealed/outcome-table.js';
import { countPaged, EXPLORER_LIMIT, LEAN_LIMIT } from '../explorer/forecast.js';
import type { StudyModel } from './types.js';

const RARE = 10;
const MOST_REVIEWED = 200;

type Sampled = Gated & { facts?: Pick<StudyModel, 'amendments' | 'pages'> };

/** The first few questions of each outcome in each arm, and those that a notice, a warning or an amendment names. */
function indispensable({ report, roster, measured, rounds, facts }: Sampled, indexes: number[]): number[] {
  const named = [...report.figures, ...report.warnings].flatMap((one) =>
    'questions' in one ? (one.questions ?? []).slice(0, 100) : [],
  );
  const amended = (facts?.amendments ?? []).flatMap(({ revised, moves }) =>
    [...revised.slice(0, 100), ...moves.slice(0, 100)].map(({ key }) => key),
  );
  // A reader who doubts a label needs the question's record.
  const reviewed = rounds.flatMap(({ draws }) => draws.at(-1)?.rows.slice(0, MOST_REVIEWED) ?? []);
  const kept = [...named, ...amended, ...reviewed.map(({ key }) => key)]
    .flatMap((key) => roster.indexOfKey.get(key) ?? [])
    .filter((index) => !roster.commitments[index]?.excluded);
  for (const arm of measured) {
    const seen = new Map<string | undefined, number>();
    const take = (kind: string | undefined, index: number): void => {
      const count = seen.get(kind) ?? 0;
      if (count >= RARE) return;
      seen.set(kind, count + 1);
      kept.push(index);
    };
    for (const index of indexes) {
      for (const { table } of arm.runs) take(table.outcome(index), index);
      if (differsBetweenRuns(arm, 'outcomes', index)) take('moved', index);
    }
  }
  return kept;
}

/** Keys are salted hashes, so the lowest ones are a random sample that stays the same between releases. */
export function explored(
  gated: Sampled,
  limit = gated.facts?.pages === 'lean' ? LEAN_LIMIT : EXPLORER_LIMIT,
): number[] {
  const { roster, slices, measured } = gated;
  const [{ indexes }] = slices;
  const runs = measured.reduce((sum, arm) => sum + arm.runs.length, 0);
  const most = countPaged(indexes.length, runs, limit);
  if (indexes.length <= most) return indexes;
  const key = (index: number): string => roster.commitments[index]?.key ?? '';
  const byKey = indexes.toSorted((a, b) => (key(a) < key(b) ? -1 : 1));
  const chosen = new Set(indispensable(gated, byKey));
  for (const index of byKey) if (chosen.size < most) chosen.add(index);
  return [...chosen].sort((a, b) => a - b);
}
