import type { Claim } from '../../schema/claim.js';
import { OUTCOMES } from '../../schema/outcome.js';
import type { StudyFacts } from '../model/types.js';
import { findCounterweight, findLeadMetric, headlineClaims } from '../words/finding.js';
import { findClaim, grouped, nameGroup, nameSubject } from '../words/lookup.js';
import { describeDirection, isScore, listTelling } from '../words/measures.js';
import { listStandings } from '../words/ranking.js';
import { listSides } from '../words/working.js';
import type { Block } from './spreads.js';

/* Which claims each chart of dots and intervals shows, and under which headings. */

/** A chart shows whole metrics up to this many rows. Its table has them all. */
export const MOST_ROWS = 36;
const MOST_OTHERS = 2;
const MOST_SCORES = 6;

export const headMeasure = (claim: Claim): string => claim.title + describeDirection(claim);

/** The claims that get a chart: the rates in one, and a few other metrics each in its own. */
export function chooseCharted(study: StudyFacts, claims: Claim[]): Claim[][] {
  // What a kind of study measures for itself says more than the finer outcomes, which the bars show too.
  const own = study.metrics.map(({ id }) => id).filter((id) => id !== 'correct' && !(id in OUTCOMES));
  const first = [findLeadMetric(study), 'invented', 'correct', 'refused_answerable', ...own];
  const rank = ([{ metric }]: [Claim, ...Claim[]]): number =>
    first.includes(metric) ? first.indexOf(metric) : first.length;
  const metrics = grouped(claims, ({ metric }) => metric).sort((a, b) => rank(a) - rank(b));
  const telling = listTelling(study);
  const kept = new Set<Claim>();
  for (const rates of metrics.filter(([{ unit }]) => unit === 'rate')) {
    const hasRoom = telling.includes(rates[0].metric) && kept.size + rates.length <= MOST_ROWS;
    if (kept.size === 0 || hasRoom) for (const claim of rates) kept.add(claim);
  }
  const others = metrics.filter(([{ unit }]) => unit !== 'rate');
  return [
    claims.filter((claim) => kept.has(claim)),
    ...others.filter(([claim]) => !isScore(claim)).slice(0, MOST_OTHERS),
    ...others.filter(([claim]) => isScore(claim)).slice(0, MOST_SCORES),
  ].filter((some) => some.length > 0);
}

/** The shorter list goes inside: one arm's metrics under its name, or many arms under each metric. */
export function buildBlocks(study: StudyFacts, claims: Claim[]): Block[] {
  const subject = (claim: Claim): string => nameSubject(study, claim);
  const subjects = grouped(claims, ({ arm, against }) => `${arm} ${against}`);
  const bySubject = subjects.length === 1 || (claims[0]?.against !== undefined && subjects.length <= 5);
  const [outer, inner] = bySubject ? [subject, ({ title }: Claim) => title] : [headMeasure, subject];
  return (bySubject ? subjects : grouped(claims, ({ metric }) => metric)).map((some) => ({
    heading: outer(some[0]),
    rows: some.map((claim) => ({ label: inner(claim), claim })),
  }));
}

/** The chart that a study opens with: its leaderboard, or the headline's measure and what weighs against it. */
export function buildLeadBlocks(study: StudyFacts): Block[] {
  const standings = listStandings(study);
  if (standings[0]) {
    const rows = standings.map(({ name, claim, rank }) => ({ label: name, claim, rank }));
    return [{ heading: headMeasure(standings[0].claim), rows }];
  }
  const sides = headlineClaims(study).flatMap((claim) => (claim.against ? listSides(study, claim) : claim));
  const claims = [...new Set(sides)].filter(({ unit }) => unit !== 'count' && unit !== 'rank');
  const against = claims.flatMap((claim) => findCounterweight(study, claim) ?? []);
  const hasReviewed = claims.some(({ review }) => review);
  const qualify = ({ review }: Claim): string =>
    !hasReviewed ? '' : review ? ', reviewed' : ', by the grader alone';
  return [claims, claims.length + against.length <= MOST_ROWS ? against : []].flatMap((some) => {
    const plain = some[0] && (findClaim(study, some[0].id.replace('.reviewed_', '.')) ?? some[0]);
    const rows = some.map((claim) => ({ label: nameSubject(study, claim) + qualify(claim), claim }));
    const group = plain?.group === undefined ? '' : `. ${nameGroup(study, plain.group)}`;
    return plain ? { heading: headMeasure(plain) + group, rows } : [];
  });
}

/** The headline's measure in each group, where that fits. */
export function buildGroupBlocks(study: StudyFacts): Block[] {
  const metric = findLeadMetric(study);
  const claims = study.claims.filter(
    (one) => one.metric === metric && one.group !== undefined && !one.against,
  );
  return grouped(claims.length <= MOST_ROWS ? claims : [], ({ group }) => `${group}`).map((some) => ({
    heading: nameGroup(study, some[0].group ?? ''),
    rows: some.map((claim) => ({ label: nameSubject(study, claim), claim })),
  }));
}
