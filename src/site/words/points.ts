import type { Claim } from '../../schema/claim.js';
import type { StudyFacts } from '../model/types.js';
import { listed } from './format.js';
import { findClaim, passingArms } from './lookup.js';

/* Titles that state a chart's point. Each holds for any result, and none holds a number. */

export function outcomesPoint(study: StudyFacts): string {
  const asked = passingArms(study).filter((arm) => findClaim(study, `${arm.id}.invented`));
  const inventing = asked.filter((arm) => arm.disqualified);
  const [only] = asked;
  if (!only) return 'Every question had an answer, so nothing here tests invention';
  const what = 'answered at least one unanswerable question';
  if (asked.length === 1) return `${only.name} ${only.disqualified ? what : 'invented no answer'}`;
  if (inventing.length === 0) return 'No arm invented an answer';
  if (inventing.length === passingArms(study).length) return `Every arm ${what}`;
  if (inventing.length === asked.length)
    return 'Every arm that faced unanswerable questions answered at least one';
  const who = inventing.length > 2 ? 'Some arms' : `Only ${listed(inventing.map(({ name }) => name))}`;
  return `${who} ${what}`;
}

export function spreadPoint(claims: Claim[]): string {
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

export function movedPoint(study: StudyFacts): string {
  const moved = passingArms(study).some((arm) => findClaim(study, `${arm.id}.rows_moved`)?.count);
  return `${moved ? 'Some questions' : 'No question'} changed outcome between identical runs`;
}
