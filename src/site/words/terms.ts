import type { StudyFacts } from '../model/types.js';
import { describeGrader } from './arms.js';
import { capitalised } from './format.js';
import { findClaim, hasOutcomes, hasRecord, mainClaims, passingArms } from './lookup.js';
import { describeDirection, isScore, listTelling } from './measures.js';

export interface Term {
  term: string;
  meaning: string;
}

/** In a reader's words. A claim's own page has its exact formula. */
const MEANINGS: Record<string, string> = {
  correct: 'The answer matches the reference, which is the answer that the study holds to be right.',
  correct_verified: 'The answer is right, and its source was found in the record.',
  correct_unverified: 'The answer is right, but nothing ties it to a record. It may be a lucky guess.',
  refused_answerable:
    'The arm declined an answerable question. This counts against it, so silence cannot score well.',
  wrong:
    'The arm answered an answerable question, and not with the reference. A made-up figure there counts as wrong.',
  correctly_declined: 'The arm declined an unanswerable question.',
  invented:
    'The arm answered an unanswerable question. One such answer marks it as disqualified, and its results still show.',
  unusable:
    'The reply was blank, cut off, filtered or failed. It was not graded, and stays in every denominator.',
  attempted: 'The arm gave an answer, right or wrong, and did not decline.',
  right: 'The answer matches the reference, whether or not the arm had the tool for it.',
  right_without_tool: 'The question needed a tool that the arm lacked, and the answer was right anyway.',
  above_ceiling: 'The answer was right, though it needed information that the arm never had.',
  brier: 'How far an arm’s stated confidence is from whether it was right, as a mean squared gap.',
  answerable_answered: 'The share of answerable questions that got an answer, right or wrong.',
  answer_accuracy: 'Of the answers given to answerable questions, the share that were right.',
  risk: 'Of all answers given, the share that were wrong or had no sufficient evidence.',
  task_success: 'The answer was right, or the arm declined where there was none.',
  tool_regret:
    'Penalty points per task, for calls that were harmful, redundant, wrong or unnecessary, and for tools ignored.',
  tool_score: 'Credits per task for the right use of tools, less regret.',
  tool_precision: 'The share of tool calls that earned no penalty.',
  recovery_rate: 'Of the tasks in which a tool failed, the share that were still done right.',
  successes_per_call: 'Tasks done right, for each tool call made.',
  tool_cost: 'The declared costs of the tools called, per task.',
};

const KIND_TERMS: Record<string, Term> = {
  ceiling: {
    term: 'Ceiling',
    meaning: 'The share of questions that an arm could answer with the tools that it has.',
  },
  'evidence-gate': {
    term: 'Evidence gate',
    meaning: 'A step that scores the evidence, and withholds the answer when the score is below a threshold.',
  },
};

const RECORD = {
  term: 'Record',
  meaning: 'The text that a question comes with, or that an arm looked up or retrieved.',
};

export const hasUnanswerable = (study: StudyFacts): boolean =>
  passingArms(study).some(({ id }) => findClaim(study, `${id}.invented`));

function explainAnswerable(study: StudyFacts): Term {
  const term = 'Answerable';
  if (study.method?.kind === 'ceiling')
    return {
      term,
      meaning:
        'The question needs no tool that the arm lacks. So it can be answerable for one arm and not for another.',
    };
  const isAnyClosed = passingArms(study).some(({ system }) => system?.access === 'closed-book');
  const closed =
    ', whether or not the arm was given it. So an arm without the record still loses by declining, and its guesses count as wrong';
  return { term, meaning: `The question can be answered from the record${isAnyClosed ? closed : ''}.` };
}

/** Where something other than a reference decides what is right. */
function explainGrading(study: StudyFacts): Record<string, string> {
  const { method } = study;
  if (method?.grader.kind !== 'scorer' && method?.grader.kind !== 'source') return {};
  return {
    correct: `${describeGrader(study, method)}.`,
    wrong: 'The arm answered, and the answer was not graded right.',
  };
}

/** The words that this study's page goes on to use, and no others. */
export function listTerms(study: StudyFacts): Term[] {
  const telling = listTelling(study);
  const claims = mainClaims(study, 'own');
  const meanings = { ...MEANINGS, ...explainGrading(study) };
  const measures = telling.flatMap((id) => {
    const claim = claims.find(({ metric }) => metric === id);
    if (!claim || isScore(claim)) return [];
    const meaning = Object.hasOwn(meanings, id) ? meanings[id] : undefined;
    return {
      term: claim.title + describeDirection(claim),
      meaning: meaning ?? `${capitalised(claim.formula)}.`,
    };
  });
  const kind = study.method?.kind ?? '';
  const isGrounded = hasOutcomes(study) && (hasRecord(study) || hasUnanswerable(study));
  return [
    ...(isGrounded ? [RECORD] : []),
    ...(hasUnanswerable(study) ? [explainAnswerable(study)] : []),
    ...(Object.hasOwn(KIND_TERMS, kind) ? [KIND_TERMS[kind] ?? []].flat() : []),
    ...measures,
  ];
}
