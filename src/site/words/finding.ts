import { formatClaim } from '../../claims/format.js';
import { chooseHeadline } from '../../claims/headline.js';
import { findReviewed } from '../../claims/lookup.js';
import { type Cited, cite, type Phrase, phrase, plainText } from '../../prose/phrase.js';
import type { Claim } from '../../schema/claim.js';
import { OUTCOMES, type Outcome } from '../../schema/outcome.js';
import type { StudyFacts } from '../model/types.js';
import { plural } from './format.js';
import { armName, findClaim, groupName } from './lookup.js';
import { isEstimate, nameTwin } from './review.js';

export interface Finding {
  claim: Claim;
  /** A count over its denominator, wherever the claim has one. */
  big: Cited;
  denominator: Phrase;
  sentence: Phrase;
}

/** The headline's metric for every arm, or every comparison, that has it. */
export function headlineClaims(study: StudyFacts): Claim[] {
  const lead = chooseHeadline(study);
  const same = study.claims.filter(
    ({ metric, group, against }) =>
      lead &&
      metric === nameTwin(lead) &&
      group === lead.group &&
      (against === undefined) === (lead.against === undefined),
  );
  const shown = same.map((claim) => findReviewed(study, claim) ?? claim);
  return lead && !shown.includes(lead) ? [lead, ...shown] : shown;
}

export const isCounted = (claim: Claim): boolean =>
  claim.count !== undefined && (claim.unit === 'rate' || claim.unit === 'count');

/** What an arm did on some rows, and how to say that it did so on none. */
const DEEDS: Record<string, [some: string, none: string]> = {
  correct: ['was right', 'was never right'],
  correct_verified: ['gave a right, verified answer', 'gave no verified answer'],
  correct_unverified: ['gave a right answer that nothing verified', 'left no right answer unverified'],
  wrong: ['gave a wrong answer', 'gave no wrong answer'],
  refused_answerable: ['refused', 'never refused'],
  correctly_declined: ['declined', 'never declined'],
  invented: ['answered anyway', 'never invented an answer'],
  invented_figure: ['invented a figure', 'never invented a figure'],
};

function kindOfQuestion(claim: Claim): string {
  const metric = nameTwin(claim);
  if (metric === 'correct') return 'answerable ';
  const outcome = metric === 'invented_figure' ? 'invented' : metric;
  if (!Object.hasOwn(OUTCOMES, outcome)) return '';
  return OUTCOMES[outcome as Outcome].answerable ? 'answerable ' : 'unanswerable ';
}

function describeDenominator(claim: Claim): Phrase {
  const group = claim.group === undefined ? '' : ` in “${groupName(claim.group)}”`;
  const noun = `${kindOfQuestion(claim)}${plural(claim.questions, 'question')}`;
  const questions = phrase`${cite(claim, 'questions')} ${noun}${group}`;
  const runs = cite(claim, 'runs');
  if (claim.against !== undefined) return phrase`${questions}, paired across ${runs} runs.`;
  if (claim.unit === 'count') return phrase`${questions}, each asked in ${runs} runs.`;
  if (claim.review && !isEstimate(claim)) return phrase`A sample of ${questions}, from ${runs} runs.`;
  // A metric may weigh its rows, and then the product is not its denominator.
  if (!isEstimate(claim) && claim.of !== claim.questions * claim.runs.length)
    return phrase`From ${questions} in ${runs} runs.`;
  return phrase`${questions} × ${runs} runs.`;
}

function describeDeed(study: StudyFacts, claim: Claim, name: { name: string }): Phrase | undefined {
  const deeds = Object.hasOwn(DEEDS, nameTwin(claim)) ? DEEDS[nameTwin(claim)] : undefined;
  if (!deeds) return undefined;
  if (claim.review) {
    const kind = claim.review.reviewers.some((one) => one.kind === 'model') ? 'a model-labelled' : 'a';
    return phrase`By ${kind} review, ${name} ${deeds[0]} ${cite(claim, 'mean')} of the time.`;
  }
  const sibling = (metric: string): Claim | undefined =>
    findClaim(study, claim.id.replace(`.${claim.metric}`, `.${metric}`));
  if (claim.count === 0) {
    const declined = claim.metric === 'invented' && sibling('correctly_declined')?.mean === 1;
    return phrase`${name} ${declined ? 'declined every time, and invented nothing' : deeds[1]}.`;
  }
  const figures = claim.metric === 'invented' ? sibling('invented_figure') : undefined;
  const allFigures = figures?.count === claim.count;
  const deed = allFigures ? 'invented a figure' : deeds[0];
  const often = claim.mean === 1 ? ['every time'] : phrase`${cite(claim, 'mean')} of the time`;
  if (!figures?.count || allFigures) return phrase`${name} ${deed} ${often}.`;
  const count = cite(figures, 'count');
  return phrase`${name} ${deed} ${often}, and invented a figure in ${count} of those answers.`;
}

function writeSentence(study: StudyFacts, claim: Claim): Phrase {
  const name = { name: armName(study, claim.arm) };
  if (claim.against !== undefined) {
    const other = { name: armName(study, claim.against) };
    const gap = phrase`On “${claim.title}”, ${name} differs from ${other} by ${cite(claim, 'mean')}`;
    return phrase`${gap}. The difference is ${cite(claim, 'verdict')}.`;
  }
  return describeDeed(study, claim, name) ?? phrase`${claim.title}: ${cite(claim, 'mean')} for ${name}.`;
}

export function writeFinding(study: StudyFacts, claim: Claim): Finding {
  const big = cite(claim, isCounted(claim) ? 'slash' : 'mean');
  return { claim, big, denominator: describeDenominator(claim), sentence: writeSentence(study, claim) };
}

/** For metadata and badges: a shared finding keeps its denominator. */
export function findingText(study: StudyFacts, claim = chooseHeadline(study)): string {
  if (!claim) return study.reasons.join(' ');
  const { denominator, sentence } = writeFinding(study, claim);
  const count = isCounted(claim) ? `${formatClaim(claim, 'fraction')}: ` : '';
  return `${count}${plainText(denominator)} ${plainText(sentence)}`;
}
