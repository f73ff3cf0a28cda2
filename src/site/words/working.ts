import { cite, type Phrase, phrase } from '../../prose/phrase.js';
import type { Claim } from '../../schema/claim.js';
import type { StudyFacts } from '../model/types.js';
import { capitalised } from './format.js';
import { findClaim } from './lookup.js';

/** The two claims that a difference is made from. */
export function listSides(study: StudyFacts, claim: Claim): Claim[] {
  if (claim.against === undefined) return [];
  const rest = claim.id.slice(claim.id.indexOf('.'));
  return [claim.arm, claim.against].flatMap((arm) => findClaim(study, arm + rest) ?? []);
}

/** Only where each is of the very questions that the difference is. Two series may share only some. */
export function listWholeSides(study: StudyFacts, claim: Claim): Claim[] {
  const sides = listSides(study, claim);
  const [a, b] = sides;
  const addsUp = a && b && Math.abs(a.mean - b.mean - claim.mean) < 1e-9;
  return addsUp && sides.every(({ questions }) => questions === claim.questions) ? sides : [];
}

/** A sum of times or scores is no count, so it says what it is. */
const SUMS: Partial<Record<Claim['unit'], string>> = {
  ms: ' ms in all',
  tokens: ' tokens in all',
  money: ' in all',
  score: ' in all',
};

function explainDifference({ mean, floor = 0, lower = 0, upper = 0, verdict }: Claim): string {
  if (verdict === 'real') return 'it is larger than the noise floor, and its interval leaves out zero';
  const holdsZero = lower <= 0 && upper >= 0;
  if (holdsZero && Math.abs(mean) > floor) return 'its interval includes zero';
  return `it is no larger than the noise floor${holdsZero ? ', and its interval includes zero' : ''}`;
}

function explainInterval(claim: Claim): Phrase {
  const clusters = claim.clusters ? phrase` in ${cite(claim, 'clusters')} clusters` : [];
  const noun = claim.questions === 1 ? 'question' : 'questions';
  const from = phrase`${cite(claim, 'interval')}, from ${cite(claim, 'questions')} ${noun}${clusters}`;
  return claim.nEff === undefined ? from : phrase`${from}, an effective sample of ${cite(claim, 'nEff')}`;
}

/** How a claim was worked out, step by step, with its own numbers filled in. */
export function explainWorking(study: StudyFacts, claim: Claim): [label: string, words: Phrase][] {
  if (claim.unit === 'rank')
    return [
      ['Formula', [`${capitalised(claim.formula)}.`]],
      ['By its result alone', [cite(claim, 'mean')]],
      ['Best and worst rank', [cite(claim)]],
    ];
  const isDifference = claim.against !== undefined;
  const [a, b] = listWholeSides(study, claim);
  const mean = cite(claim, 'mean');
  const sum =
    a && b
      ? phrase`${cite(a, 'mean')} − ${cite(b, 'mean')} = ${mean}`
      : phrase`${cite(claim, 'count')}${SUMS[claim.unit] ?? ''} ÷ ${cite(claim, 'of')} = ${mean}`;
  const floor = cite(claim, 'floor');
  const steps: [string, Phrase | false][] = [
    ['Formula', [`${isDifference ? claim.formula : capitalised(claim.formula)}.`]],
    ['Filled in', (a || claim.count !== undefined) && sum],
    ['Band', claim.min !== undefined && phrase`${cite(claim, 'band')}, from the lowest run to the highest`],
    [
      'Noise floor',
      claim.floor !== undefined &&
        phrase`${floor}, the width of the ${isDifference ? 'wider band of the two arms' : 'band'}`,
    ],
    ['95% interval', claim.lower !== undefined && explainInterval(claim)],
    [
      'Extremes',
      claim.extremes !== undefined &&
        phrase`${cite(claim, 'extremes')}, had every unusable row gone one way or the other`,
    ],
    ['In rows', claim.rows !== undefined && phrase`${cite(claim, 'rows')} in an average run`],
    [
      'Verdict',
      claim.verdict !== undefined &&
        phrase`The difference is ${cite(claim, 'verdict')}: ${explainDifference(claim)}.`,
    ],
  ];
  return steps.flatMap(([label, words]) => (words ? [[label, words]] : []));
}
