import { findBetter, judgeDifference } from '../editions/comparing.js';
import type { ClaimsInput, Step } from '../editions/edition.js';
import type { Claim } from '../schema/claim.js';
import { countedIndexes } from '../sealed/question-set.js';
import type { Gated } from './gate.js';
import type { ArmReport } from './report.js';

type TestedArm = Pick<ArmReport, 'id' | 'passes' | 'earlierSeries' | 'runs'>;

/** What the test needs of a gated study. */
export type Tested = Pick<Gated, 'series' | 'steps' | 'input'> & { report: { arms: TestedArm[] } };

/** One arm beside its previous series. */
export interface ArmChange {
  arm: string;
  status: 'worse' | 'not-worse' | 'not-compared';
  /** Why it was not compared. */
  reason?: string;
  /** It has no earlier series, so nothing is amiss in its not being compared. */
  isFirst?: true;
  against?: string;
  /** The questions that the two series share, and all that the arm is asked now. */
  shared?: number;
  questions?: number;
  /** A difference for each measure that has a direction, in the corrected interval. */
  measures: (Claim & { change: 'better' | 'worse' | 'within-noise' })[];
}

export interface Regressions {
  /** How many measures were tested, over all arms and studies. Every interval is corrected for that many. */
  tested: number;
  /** In the order of the studies given. */
  studies: ArmChange[][];
}

const findStep = ({ steps }: Tested, arm: string): Step | undefined =>
  steps.find(({ later, isPrevious }) => later.arm === arm && later.isCurrent && isPrevious);

function measureStep(step: Step, input: ClaimsInput, tested: number): ArmChange['measures'] {
  const withheld = input.withhold(step.later.arm, 'study');
  return (input.edition.trends?.compareStep(step, input, tested) ?? []).filter(findBetter).map((draft) => ({
    ...draft,
    published: withheld === undefined,
    withheld,
    change: judgeDifference(draft) ?? 'within-noise',
  }));
}

function explainFirst({ series }: Tested, { id, earlierSeries }: TestedArm): string {
  if (series.some((one) => one.arm === id))
    return 'Every earlier series that passed is carried into this one.';
  return earlierSeries > 0 ? 'No earlier series passed.' : 'This is its first series.';
}

function explainUncompared({ earlier, shared }: Step): string {
  if (!earlier.isComparable)
    return `${earlier.id} was graded under another method, ${earlier.method.version}.`;
  return `It shares no ${shared.length === 0 ? 'question' : 'measure'} with ${earlier.id}.`;
}

function testArm(gated: Tested, report: TestedArm, tested: number): ArmChange {
  const { id: arm } = report;
  const skipped: ArmChange = { arm, status: 'not-compared', measures: [] };
  if (!report.passes || !gated.input) return { ...skipped, reason: 'It does not pass the gate.' };
  const step = findStep(gated, arm);
  // A damaged series no longer passes, and an older one must not stand in for it unnoticed.
  const lost = report.runs.find(
    ({ series, sha256, failed }) =>
      series > (step?.earlier.series ?? 0) && sha256 && failed.includes('intact'),
  );
  if (lost?.status === 'superseded')
    return { ...skipped, reason: `The files of ${lost.id} no longer match their hashes.` };
  if (!step) return { ...skipped, reason: explainFirst(gated, report), isFirst: true };
  const measures = measureStep(step, gated.input, tested);
  const compared = {
    against: step.earlier.id,
    shared: step.shared.length,
    questions: countedIndexes(step.later.roster).length,
  };
  if (measures.length === 0) return { ...skipped, ...compared, reason: explainUncompared(step) };
  const isWorse = measures.some(({ change }) => change === 'worse');
  return { arm, status: isWorse ? 'worse' : 'not-worse', ...compared, measures };
}

/** One exit code answers for every measure of every arm of these studies, so they share one correction. */
export function findRegressions(studies: Tested[]): Regressions {
  const testAll = (tested: number): ArmChange[][] =>
    studies.map((gated) => gated.report.arms.map((arm) => testArm(gated, arm, tested)));
  const tested = testAll(1)
    .flat()
    .reduce((sum, { measures }) => sum + measures.length, 0);
  return { tested, studies: testAll(tested) };
}
