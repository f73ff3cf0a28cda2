import type { TrendReport } from '../../claims/report.js';
import type { Claim } from '../../schema/claim.js';
import type { Block } from '../charts/spreads.js';
import type { ArmModel, StudyFacts } from '../model/types.js';
import { sortDifferences } from './comparison.js';
import { isUnsettled } from './finding.js';
import { capitalised, listed } from './format.js';
import { armName, findClaim, passingArms } from './lookup.js';
import { nameTopic } from './measures.js';
import { listStep } from './trend.js';

/* Titles that state a chart's point. Each holds for any result, and none holds a number. */

export function outcomesPoint(study: StudyFacts): string {
  const asked = passingArms(study).filter((arm) => findClaim(study, `${arm.id}.invented`));
  const inventing = asked.filter((arm) => arm.disqualified);
  const [only] = asked;
  if (!only) return 'What became of each answer';
  // An unusable reply may have been an invention, so its arm is not said to have invented nothing.
  const isCleared = ({ id }: ArmModel): boolean => !isUnsettled(findClaim(study, `${id}.invented`) ?? {});
  if (!asked.every((arm) => arm.disqualified || isCleared(arm)))
    return 'Some replies to unanswerable questions were unusable, and may have been inventions';
  const what = 'answered at least one unanswerable question';
  if (asked.length === 1) return `“${only.name}” ${only.disqualified ? what : 'invented no answer'}`;
  if (inventing.length === 0) return 'No arm invented an answer';
  if (inventing.length === passingArms(study).length) return `Every arm ${what}`;
  if (inventing.length === asked.length)
    return 'Every arm that faced unanswerable questions answered at least one';
  const who = inventing.length > 2 ? 'Some arms' : `Only ${listed(inventing.map(({ name }) => `“${name}”`))}`;
  return `${who} ${what}`;
}

export function spreadPoint(claims: Claim[]): string {
  if (claims.every(({ runs }) => runs.length === 1)) return 'One run gives no band';
  if (claims.every(({ floor }) => !floor)) return 'Every run gave the same result';
  const wider = claims.filter(({ lower = 0, upper = 0, floor = 0 }) => upper - lower > floor);
  if (wider.length === claims.length)
    return 'Another sample of questions could move these more than rerunning did';
  return 'Rerunning alone moved some of these as far as their intervals reach';
}

export function differencesPoint(claims: Claim[]): string {
  const real = claims.filter(({ verdict }) => verdict === 'real').length;
  const all = claims.length === 1 ? 'The difference' : 'Every difference';
  if (real === 0) return `${all} is within noise`;
  if (real === claims.length) return `${all} is real`;
  const rest = claims.length - real === 1 ? 'one is' : 'the rest are';
  return `${real === 1 ? 'One difference is' : 'Some differences are'} real, and ${rest} within noise`;
}

export function leadPoint(study: StudyFacts, blocks: Block[]): string {
  const topics = blocks.flatMap(({ rows: [row] }) => (row ? nameTopic(row.claim) : []));
  const [row, ...others] = blocks[0]?.rows ?? [];
  if (row?.rank) return `The ranking on ${topics[0]}, best first`;
  const isAlone = row && others.length === 0;
  return (
    capitalised(listed(topics)) + (isAlone ? `, for “${armName(study, row.claim.arm)}”` : ', side by side')
  );
}

export function trendPoint(study: StudyFacts, { arm, series }: TrendReport, metrics: string[]): string {
  const name = `“${armName(study, arm)}”`;
  const step = series.slice(-1).flatMap((last) => listStep(study, last));
  const drawn = step.filter(({ metric }) => metrics.includes(metric));
  const moves = sortDifferences(drawn.filter(({ verdict }) => verdict === 'real')).map(
    ([judgment, some]) => `${judgment} on ${listed(some.map(nameTopic))}`,
  );
  if (drawn.length === 0 || series.at(-1)?.carriedFrom !== undefined) return `${name}, series by series`;
  return `At its last step, ${name} ${moves.length > 0 ? `got ${moves.join(', and ')}` : 'moved only within noise'}`;
}

export function movedPoint(study: StudyFacts): string {
  const moved = passingArms(study).some((arm) => findClaim(study, `${arm.id}.rows_moved`)?.count);
  return `${moved ? 'Some questions' : 'No question'} changed outcome between identical runs`;
}
