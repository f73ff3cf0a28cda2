import { formatClaim } from '../../claims/format.js';
import { chooseHeadline } from '../../claims/headline.js';
import { findReviewed } from '../../claims/lookup.js';
import { type Cited, cite, type Phrase, phrase, plainText } from '../../prose/phrase.js';
import type { Claim } from '../../schema/claim.js';
import { OUTCOMES, type Outcome } from '../../schema/outcome.js';
import type { StudyFacts } from '../model/types.js';
import { describeDifference } from './comparison.js';
import { capitalised, plural } from './format.js';
import { findClaim, findSibling, groupName, isListed } from './lookup.js';
import { describeDirection, findWording, isScore, nameTopic } from './measures.js';
import { isEstimate, nameReview, nameTwin } from './review.js';
import { nameSystem } from './systems.js';

export interface Finding {
  claim: Claim;
  /** A count over its denominator, wherever the claim has one. */
  big: Cited;
  /** What the big number counts or measures. */
  counts: string;
  denominator: Phrase;
  sentence: Phrase;
}

export function findLeadMetric(study: StudyFacts): string | undefined {
  const lead = chooseHeadline(study);
  return lead && nameTwin(lead);
}

/** The headline's metric for every arm, or every comparison, that has it. */
export function headlineClaims(study: StudyFacts): Claim[] {
  const lead = chooseHeadline(study);
  if (!lead) return [];
  const shown = study.claims
    .filter(
      (claim) => claim.metric === nameTwin(lead) && claim.group === lead.group && isListed(study, claim),
    )
    .filter(({ against }) => (against === undefined) === (lead.against === undefined))
    .map((claim) => findReviewed(study, claim) ?? claim);
  return shown.includes(lead) ? shown : [lead, ...shown];
}

/** Declining everything would look perfect on some measures, and answering or calling everything on others. */
const COUNTERWEIGHTS: Record<string, string> = {
  invented: 'refused_answerable',
  invented_figure: 'refused_answerable',
  correctly_declined: 'refused_answerable',
  risk: 'refused_answerable',
  answer_accuracy: 'refused_answerable',
  wrong: 'refused_answerable',
  correct: 'invented',
  correct_verified: 'invented',
  refused_answerable: 'invented',
  task_success: 'tool_precision',
};

/** The claim that must stand beside this one. */
export function findCounterweight(study: StudyFacts, claim: Claim): Claim | undefined {
  const metric = nameTwin(claim);
  if (claim.against !== undefined || !Object.hasOwn(COUNTERWEIGHTS, metric)) return undefined;
  const other = findSibling(study, claim, COUNTERWEIGHTS[metric] ?? '');
  return other && (findReviewed(study, other) ?? other);
}

export const isCounted = ({ count, unit }: Claim): boolean =>
  count !== undefined && (unit === 'rate' || unit === 'count');

function kindOfQuestion(claim: Claim): string {
  const metric = nameTwin(claim);
  if (metric === 'correct') return 'answerable ';
  const outcome = metric === 'invented_figure' ? 'invented' : metric;
  if (!Object.hasOwn(OUTCOMES, outcome)) return '';
  return OUTCOMES[outcome as Outcome].answerable ? 'answerable ' : 'unanswerable ';
}

function describeDenominator(study: StudyFacts, claim: Claim): Phrase {
  const group = claim.group === undefined ? '' : ` in “${groupName(claim.group)}”`;
  const kind = kindOfQuestion(claim);
  const goesWithoutSaying = kind === 'answerable ' && claim.questions === study.questions.counted;
  const noun = `${goesWithoutSaying ? '' : kind}${plural(claim.questions, 'question')}`;
  const questions = phrase`${cite(claim, 'questions')} ${noun}${group}`;
  const runs = phrase`${cite(claim, 'runs')} ${plural(claim.runs.length, 'run')}`;
  if (claim.against !== undefined) return phrase`${questions}, paired across ${runs}.`;
  if (claim.unit === 'rank') return phrase`From ${questions}.`;
  if (claim.unit === 'count') return phrase`${questions}, each asked in ${runs}.`;
  if (claim.review && !isEstimate(claim)) return phrase`A sample of ${questions}, from ${runs}.`;
  // A metric may weigh its rows, and then the product is not its denominator.
  if (claim.of !== undefined && claim.of !== claim.questions * claim.runs.length)
    return phrase`From ${questions} in ${runs}.`;
  return phrase`${questions} × ${runs}.`;
}

/** Some of its rows were unusable, and might have counted. */
export const isUnsettled = ({ extremes }: Pick<Claim, 'extremes'>): boolean =>
  extremes !== undefined && extremes[0] !== extremes[1];

const citeValue = (claim: Claim): Cited => cite(claim, isUnsettled(claim) ? 'extremes' : 'mean');

function describeDeed(study: StudyFacts, claim: Claim, name: Phrase): Phrase | undefined {
  const { deeds } = findWording(claim) ?? {};
  if (!deeds) return undefined;
  const mean = citeValue(claim);
  if (claim.review) return phrase`By ${nameReview(claim)}, ${name} ${deeds[0]} ${mean} of the time.`;
  if (isUnsettled(claim)) return phrase`${name} ${deeds[0]} ${mean} of the time.`;
  if (claim.count === 0) {
    const declined =
      claim.metric === 'invented' && findSibling(study, claim, 'correctly_declined')?.mean === 1;
    return phrase`${name} ${declined ? 'declined every time, and invented nothing' : deeds[1]}.`;
  }
  const figures = claim.metric === 'invented' ? findSibling(study, claim, 'invented_figure') : undefined;
  const allFigures = figures?.count === claim.count;
  const deed = allFigures ? 'invented a figure' : deeds[0];
  const often = claim.mean === 1 ? ['every time'] : phrase`${mean} of the time`;
  if (!figures?.count || allFigures) return phrase`${name} ${deed} ${often}.`;
  return phrase`${name} ${deed} ${often}. Any such answer counts as invented, and ${cite(figures, 'count')} held a figure.`;
}

function describeValue(study: StudyFacts, claim: Claim, name: Phrase): Phrase {
  const mean = citeValue(claim);
  const ranked = findClaim(study, `${claim.arm}.${claim.rankBy}`);
  if (ranked) return phrase`On ${nameTopic(ranked)}, ${name} ranks ${cite(claim)}.`;
  if (isScore(claim)) return phrase`${name} averaged ${mean} on ${nameTopic(claim)}.`;
  const wording = findWording(claim);
  const comma = plainText(name).endsWith(',') ? '' : ',';
  if (wording) return phrase`For ${name}${comma} ${mean} of ${wording.counted}.`;
  return phrase`On “${claim.title}”, ${name} has ${mean}.`;
}

const describeDoubt = (claim: Claim): string[] =>
  isUnsettled(claim) ? [' The range depends on how its unusable replies would have gone.'] : [];

function writeSentence(study: StudyFacts, claim: Claim): Phrase {
  if (claim.against !== undefined) return [...describeDifference(study, claim), ...describeDoubt(claim)];
  const name = nameSystem(study, claim.arm);
  const [first = '', ...rest] = describeDeed(study, claim, name) ?? describeValue(study, claim, name);
  return [typeof first === 'string' ? capitalised(first) : first, ...rest, ...describeDoubt(claim)];
}

/** "Half of the time" would be read as half of all questions, where it is half of one kind. */
export function scopeSentence(study: StudyFacts, { claim, sentence }: Finding): Phrase {
  const [first, ...rest] = sentence;
  const kind = kindOfQuestion(claim);
  const isOfAll = claim.questions === study.questions.counted;
  if (!kind || isOfAll || claim.against !== undefined || typeof first !== 'string') return sentence;
  return [`On ${kind}questions, ${first.charAt(0).toLowerCase()}${first.slice(1)}`, ...rest];
}

/** The part that stands for a claim. With unusable rows, "0 / 60" would say that there were none. */
export function chooseBig(claim: Claim): 'full' | 'extremes' | 'slash' | 'mean' {
  if (claim.unit === 'rank') return 'full';
  if (isUnsettled(claim)) return 'extremes';
  return isCounted(claim) ? 'slash' : 'mean';
}

function describeCount(claim: Claim): string {
  const wording = findWording(claim);
  if (claim.against !== undefined) return `difference in ${nameTopic(claim)}`;
  if (claim.unit === 'rank') return 'from its best possible rank to its worst';
  if (wording) return chooseBig(claim) === 'slash' ? wording.counted : `of ${wording.counted}`;
  if (chooseBig(claim) === 'slash') return claim.formula;
  const scale = claim.range ? `, on a scale from ${claim.range[0]} to ${claim.range[1]}` : '';
  return `${isScore(claim) ? 'mean score' : claim.formula}${scale}${describeDirection(claim)}`;
}

export function writeFinding(study: StudyFacts, claim: Claim): Finding {
  return {
    claim,
    big: cite(claim, chooseBig(claim)),
    counts: describeCount(claim),
    denominator: describeDenominator(study, claim),
    sentence: writeSentence(study, claim),
  };
}

/** For metadata and badges: a shared finding keeps its denominator. */
export function findingText(study: StudyFacts, claim = chooseHeadline(study)): string {
  if (!claim) return study.reasons.join(' ');
  const { denominator, sentence } = writeFinding(study, claim);
  const count = chooseBig(claim) === 'slash' ? `${formatClaim(claim, 'fraction')}: ` : '';
  return `${count}${plainText(denominator)} ${plainText(sentence)}`;
}
