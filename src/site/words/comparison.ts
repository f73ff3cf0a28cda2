import { judgeDifference } from '../../editions/comparing.js';
import { cite, type Phrase, phrase } from '../../prose/phrase.js';
import type { Claim } from '../../schema/claim.js';
import type { StudyFacts } from '../model/types.js';
import { nameTopic } from './measures.js';
import { nameReview } from './review.js';
import { quoteArm } from './systems.js';
import { listWholeSides } from './working.js';

export const JUDGMENTS = {
  better: 'Better on',
  worse: 'Worse on',
  higher: 'Higher on',
  lower: 'Lower on',
  unclear: 'Cannot tell on',
};
export type Judgment = keyof typeof JUDGMENTS;

/** Some measures, such as attempts, have no good direction. */
export function judge(difference: Claim): Judgment {
  if (difference.verdict !== 'real') return 'unclear';
  return judgeDifference(difference) ?? (difference.mean > 0 ? 'higher' : 'lower');
}

/** Differences by what they show, the clear ones first. */
export function sortDifferences(differences: Claim[]): [Judgment, Claim[]][] {
  return (Object.keys(JUDGMENTS) as Judgment[])
    .map((judgment): [Judgment, Claim[]] => [judgment, differences.filter((one) => judge(one) === judgment)])
    .filter(([, some]) => some.length > 0);
}

/** Both results where they are of the same questions as the difference, and otherwise the difference. */
function citeSides(study: StudyFacts, difference: Claim): Phrase {
  const [a, b] = listWholeSides(study, difference);
  const gap = cite(difference, 'mean');
  return a && b ? phrase`${cite(a, 'mean')} against ${cite(b, 'mean')} (${gap})` : [gap];
}

/** Which arm is better, or that nobody can tell. */
export function describeDifference(study: StudyFacts, difference: Claim): Phrase {
  const [one, other] = [quoteArm(study, difference.arm), quoteArm(study, difference.against ?? '')];
  const sides = citeSides(study, difference);
  const judgment = judge(difference);
  const topic = nameTopic(difference) + (difference.review ? `, by ${nameReview(difference)}` : '');
  if (judgment === 'unclear') {
    const why = phrase`${sides} is ${cite(difference, 'verdict')}, so it may be chance`;
    return phrase`On ${topic}, the study cannot tell ${one} from ${other}: ${why}.`;
  }
  const verb = judgment === 'better' || judgment === 'worse' ? 'did' : 'is';
  return phrase`On ${topic}, ${one} ${verb} ${judgment} than ${other}: ${sides}.`;
}
