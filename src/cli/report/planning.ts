import { counted } from '../../audit/report/text.js';
import { formatNumber } from '../../claims/format.js';
import type { Pilot } from '../../claims/planning/noise.js';
import { POWER, Power } from '../../claims/planning/power.js';
import { RUNS_TO_PASS } from '../../claims/report.js';
import { listPairs } from '../../editions/comparing.js';
import { findPilot } from '../../run/pilot.js';
import type { GatedStudy } from '../../run/standing.js';
import { countedIndexes } from '../../sealed/question-set.js';

const WITH_POWER = `with ${POWER * 100}% power`;
const STEADY = 'It assumes that whole runs do not drift, which a few runs cannot rule out.';

/** A point is a hundredth of the metric's range. */
function describeSize(points: string, share: number, { metric, span }: Pilot): string {
  const size = `${points} ${points === '1' ? 'point' : 'points'}`;
  if (metric.unit === 'rate') return `${size} of ${metric.id}`;
  return `${size} of ${metric.id} (${formatNumber(share * span, 3)} on its scale of ${metric.range?.join(' to ')})`;
}

function describeBasis({ arms, runs }: Pilot, comparisons: number): string {
  const corrected = comparisons > 1 ? ` It allows for ${counted(comparisons, 'comparison')}.` : '';
  if (arms === 0)
    return `No run is clean yet, so this assumes unrelated arms at 50%, and is likely too cautious.${corrected}`;
  const lone = arms === 1 ? ', beside an arm that errs on unrelated questions. A similar arm needs less' : '';
  return `That is estimated from the ${counted(runs, 'clean run')} so far${lone}.${corrected}`;
}

/** Up to three digits, since an estimate has no more. */
function roundUp(count: number): number {
  const step = 10 ** Math.max(0, Math.floor(Math.log10(count)) - 2);
  return Math.ceil(count / step) * step;
}

function describeNeed(points: number, power: Power, pilot: Pilot, questions: number): string {
  const size = describeSize(String(points), points / 100, pilot);
  const units = power.findUnits(points / 100);
  if (units === undefined) {
    const why =
      pilot.noise.drift > 0 ? 'Whole runs move by too much, so steady the system first.' : 'It is too small.';
    return `No number of questions would detect ${size} ${WITH_POWER}. ${why}`;
  }
  const needed = roundUp(units / pilot.unitsPerQuestion);
  const gap =
    needed > questions ? `${formatNumber(needed - questions)} more than it has` : 'so it has enough';
  return `To detect ${size} ${WITH_POWER} takes about ${counted(needed, 'question')} like these, ${gap}.`;
}

/** The smallest difference that the study can call real, and what one of `points` would take. */
export async function describePower(gated: GatedStudy, points?: number): Promise<string[]> {
  const { method, set, study } = gated.plan;
  const pilot = await findPilot(gated);
  if (!pilot) return ['The study has no measure on which one arm is better than another.'];
  const questions = countedIndexes(set).length;
  const comparisons = listPairs(method).length;
  const made = pilot.arms > 0 && gated.plan.arms.every(({ arm }) => arm.kind === 'imported');
  const runs = Math.max(RUNS_TO_PASS, made ? Math.round(pilot.runs / pilot.arms) : study.runs);
  const power = new Power(pilot.noise, { runs, comparisons });
  const share = power.findSmallest(questions * pilot.unitsPerQuestion);
  const smallest =
    share === undefined
      ? `On ${counted(questions, 'question')}, no difference in ${pilot.metric.id} can be called real ${WITH_POWER}.`
      : `The smallest difference that it can call real, ${WITH_POWER}, is about ` +
        `${describeSize(formatNumber(share * 100, 1), share, pilot)}.`;
  return [
    smallest,
    ...(points === undefined ? [] : [describeNeed(points, power, pilot, questions)]),
    describeBasis(pilot, comparisons),
    ...(points === undefined || pilot.noise.drift > 0 ? [] : [STEADY]),
  ].map((line) => `  ${line}`);
}
