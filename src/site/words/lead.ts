import { findReviewed } from '../../claims/lookup.js';
import { cite, joinPhrases, type Phrase, phrase } from '../../prose/phrase.js';
import type { Claim } from '../../schema/claim.js';
import type { StudyFacts } from '../model/types.js';
import { describeDifference, type Judgment, judge, sortDifferences } from './comparison.js';
import { findCounterweight, isCounted, isUnsettled } from './finding.js';
import { counted, listed } from './format.js';
import { armName, findSibling, grouped, mainClaims } from './lookup.js';
import { describeMove, nameTopic } from './measures.js';
import { describeRanking } from './ranking.js';
import { nameTwin } from './review.js';
import { quoteArm } from './systems.js';
import { describeLatestSteps } from './trend.js';

/* The plain sentences that a study opens with, around its headline. */

const MOST_SPELLED_OUT = 2;
const TRADED = ['correct', 'invented', 'refused_answerable'];

const SUMMARIES: Record<Judgment, string> = {
  better: 'did better',
  worse: 'did worse',
  higher: 'came out higher',
  lower: 'came out lower',
  unclear: 'could not be told from it',
};

/** Too many comparisons to spell out are counted, for each arm that others are held against. */
function summariseGaps(study: StudyFacts, differences: Claim[]): Phrase {
  return grouped(differences, ({ against }) => `${against}`)
    .slice(0, MOST_SPELLED_OUT)
    .flatMap((some) => {
      const counts = sortDifferences(some).map(
        ([judgment, { length }]) =>
          `${length === some.length && length > 1 ? 'all ' : ''}${counted(length, 'other')} ${SUMMARIES[judgment]}`,
      );
      return phrase`Compared with ${quoteArm(study, some[0].against ?? '')} on ${nameTopic(some[0])}, ${listed(counts)}. `;
    });
}

function listGaps(study: StudyFacts, metric: string, group?: string): Claim[] {
  return mainClaims(study, 'differences', group)
    .filter((claim) => claim.metric === metric)
    .map((claim) => findReviewed(study, claim) ?? claim);
}

/** The other side of a trade: an arm that invents less may refuse more, and one that invents more may be right more. */
function describeTrade(study: StudyFacts, gap: Claim): Phrase {
  const others = TRADED.filter((metric) => metric !== nameTwin(gap))
    .flatMap((metric) => findSibling(study, gap, metric) ?? [])
    .map((other) => findReviewed(study, other) ?? other)
    .filter(({ verdict }) => verdict === 'real');
  if (others.length === 0) return [];
  const opposed = others.filter((other) => gap.verdict === 'real' && judge(other) !== judge(gap));
  const start =
    opposed.length > 0 ? 'But it' : gap.verdict === 'real' ? 'And it' : `But “${armName(study, gap.arm)}”`;
  const moves = (opposed.length > 0 ? opposed : others).map(
    (other) => phrase`${describeMove(other) ?? ''} (${cite(other, 'mean')})`,
  );
  return phrase` ${start} ${joinPhrases(moves, ', ', ' and ')}.`;
}

/** A wide gap that "may be chance" is a puzzle until its interval shows, and may be taken for no gap at all. */
function describeReach(gap: Claim): Phrase {
  const { verdict, lower = 0, upper = 0 } = gap;
  if (verdict === 'real' || lower >= 0 || upper <= 0) return [];
  return phrase` The gap could be anywhere from ${cite(gap, 'interval')}.`;
}

function describeComparisons(study: StudyFacts, lead: Claim): Phrase[] {
  const gaps = listGaps(study, nameTwin(lead), lead.group);
  const others = gaps.filter((gap) => gap !== lead);
  const spellOut = (gap: Claim): Phrase =>
    phrase`${describeDifference(study, gap)}${describeReach(gap)}${describeTrade(study, gap)} `;
  if (others.length <= MOST_SPELLED_OUT) return others.map(spellOut);
  const own = others.filter(({ arm }) => arm === lead.arm).slice(0, 1);
  return [summariseGaps(study, gaps), ...own.map(spellOut)];
}

/** What the study compares, if anything: its ranking, or its arms on the headline's measure, and their last change. */
export function listAnswers(study: StudyFacts, lead: Claim): Phrase[] {
  if (lead.group !== undefined) return describeComparisons(study, lead);
  const ranking = describeRanking(study);
  const answers = [
    ...(ranking ? [ranking] : describeComparisons(study, lead)),
    describeLatestSteps(study, lead),
  ];
  return answers.filter((answer) => answer.length > 0);
}

/** How far rerunning moved it, and how far other questions could. */
export function describeSureness(claim: Claim): Phrase {
  if (claim.unit === 'rank') return [];
  const runs = claim.floor
    ? phrase`From run to run it went from ${cite(claim, 'band')} (its band). `
    : [claim.runs.length > 1 ? 'Every run gave the same result. ' : 'It has one run, and so no band. '];
  const interval = phrase`With other questions like these, expect ${cite(claim, 'interval')}`;
  const kind = claim.against === undefined ? '95% interval' : 'interval';
  return [
    ...(claim.min === undefined ? [] : runs),
    ...(claim.lower === undefined ? [] : phrase`${interval} (its ${kind}).`),
  ];
}

export function describeCounterweight(study: StudyFacts, lead: Claim): Phrase {
  const other = findCounterweight(study, lead);
  if (!other) return [];
  const often = isUnsettled(other)
    ? phrase`${cite(other, 'extremes')} of the time`
    : isCounted(other)
      ? phrase`${cite(other, 'fraction')} times (${cite(other, 'mean')})`
      : phrase`${cite(other, 'mean')} of the time`;
  if (other.metric === 'tool_precision')
    return phrase`When it called a tool, the call was well judged ${often}.`;
  return nameTwin(other) === 'invented'
    ? phrase`On unanswerable questions it answered anyway ${often}.`
    : phrase`On answerable questions it refused ${often}.`;
}
