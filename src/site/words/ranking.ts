import type { Plot } from '../../claims/exhibits/exhibit.js';
import { listRanks } from '../../claims/lookup.js';
import { cite, type Phrase, phrase } from '../../prose/phrase.js';
import type { Claim } from '../../schema/claim.js';
import type { StudyFacts } from '../model/types.js';
import { counted, listed } from './format.js';
import { armName, findClaim } from './lookup.js';
import { nameTopic } from './measures.js';
import { quoteArm } from './systems.js';

/** A row of a leaderboard. */
export interface Standing {
  name: string;
  rank: Claim;
  /** What it is ranked on. */
  claim: Claim;
  cost?: Claim;
}

const MOST_NAMED = 3;

/** The best first. Empty unless the study ranks its arms. */
export function listStandings(study: StudyFacts): Standing[] {
  return listRanks(study).flatMap((rank) => {
    const claim = findClaim(study, `${rank.arm}.${rank.rankBy}`);
    const cost = findClaim(study, `${rank.arm}.cost`);
    return claim ? { name: armName(study, rank.arm), rank, claim, cost } : [];
  });
}

/** The difference between two arms' claims, whichever way round it was taken. */
export function findGap(study: StudyFacts, one: Claim, other: Claim): Claim | undefined {
  return findClaim(study, `${one.arm}-vs-${other.id}`) ?? findClaim(study, `${other.arm}-vs-${one.id}`);
}

/** It names a winner only where every other arm is really behind. */
export function describeRanking(study: StudyFacts): Phrase | undefined {
  const standings = listStandings(study);
  const [top, last] = [standings[0], standings.at(-1)];
  if (!top || !last || top === last) return undefined;
  const topic = nameTopic(top.claim);
  const contenders = standings.filter(({ rank }) => rank.lower === 1);
  const leader = quoteArm(study, top.rank.arm);
  const span = phrase`Results run from ${cite(top.claim, 'mean')} for ${leader} to ${cite(last.claim, 'mean')} for ${quoteArm(study, last.rank.arm)}.`;
  if (top.rank.upper === 1) return phrase`On ${topic}, ${leader} is really ahead of every other. ${span}`;
  if (contenders.length === standings.length)
    return phrase`On ${topic}, none can be told from another. ${span}`;
  if (contenders.length === 1)
    return phrase`On ${topic}, only ${leader} has none really ahead of it, though not all can be told from it. ${span}`;
  const who =
    contenders.length > MOST_NAMED
      ? `any of the ${counted(contenders.length, 'leader')}`
      : listed(
          contenders.map(({ name }) => `“${name}”`),
          'or',
        );
  return phrase`On ${topic}, there is no clear winner: ${who} could be first. ${span}`;
}

/** Cost against the ranked measure, for the arms whose prices are stated. */
export function planCostPlot(standings: Standing[]): Plot | undefined {
  const priced = standings.flatMap(({ name, claim, cost, rank }) =>
    cost ? { label: name, x: cost.id, y: claim.id, couldLead: rank.lower === 1 } : [],
  );
  const [top] = standings;
  if (!top || priced.length < 2) return undefined;
  const series = [
    { label: 'Could be first', points: priced.filter(({ couldLead }) => couldLead) },
    { label: 'Really behind another', points: priced.filter(({ couldLead }) => !couldLead) },
  ];
  return {
    type: 'plot',
    id: 'cost',
    title: `“${top.claim.title}” against cost`,
    x: { title: 'Cost per question, at the publisher’s prices', unit: 'score' },
    y: { title: top.claim.title, unit: top.claim.unit === 'rate' ? 'rate' : 'score' },
    series: series.filter(({ points }) => points.length > 0),
  };
}
