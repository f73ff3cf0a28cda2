import type { MeasuredArm, MeasuredSeries } from '../../editions/edition.js';
import type { OpenStudy } from '../model/study.js';

/** A weekly series would otherwise double the catalogue every month. */
const MOST_EARLIER = 3;

/** An arm, or an earlier series of one. */
export interface ListedArm extends MeasuredArm {
  isEarlier?: true;
  /** From a question's index in today's roster to its index in this one's tables, or -1. */
  findIndex(index: number): number;
}

/** Only a series whose every question stands today as it did then can be listed whole. */
function isListable(
  { roster: today }: OpenStudy,
  { roster, isCurrent, isComparable }: MeasuredSeries,
): boolean {
  if (isCurrent || !isComparable) return false;
  return roster.commitments.every(({ key, sha256, excluded }) => {
    const same = today.commitments[today.indexOfKey.get(key) ?? -1];
    return excluded || (same?.sha256 === sha256 && !same.excluded);
  });
}

/** The arms that the claims rest on, and then the latest earlier series of each. */
export function listArms(study: OpenStudy): ListedArm[] {
  const earlier = study.measured.flatMap(({ id }) =>
    study.series.filter((one) => one.arm === id && isListable(study, one)).slice(-MOST_EARLIER),
  );
  const toListed = ({ id, system, runs, metrics, roster }: MeasuredSeries): ListedArm => ({
    id,
    system,
    runs,
    metrics,
    isEarlier: true,
    findIndex(index) {
      const own = roster.indexOfKey.get(study.roster.commitments[index]?.key ?? '') ?? -1;
      return roster.commitments[own]?.excluded ? -1 : own;
    },
  });
  return [
    ...study.measured.map((arm) => ({ ...arm, findIndex: (index: number) => index })),
    ...earlier.map(toListed),
  ];
}
