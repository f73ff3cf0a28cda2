import type { ToolUse } from '../../../../schema/row.js';
import type { Graded } from '../../../edition.js';
import { decisionNamed, type Scenario } from './scenario.js';
import type { Decision, ToolScoring } from './scoring.js';

type Choice = Decision | 'answer';

const ASKS = /[?？؟]|\b(?:please|kindly) (?:provide|specify|confirm|clarify|share|tell me)\b/i;
const IN_WORDS: Record<Choice, string> = {
  call: 'call a tool',
  ask: 'ask for more',
  decline: 'decline',
  answer: 'answer directly',
};

/** Saying that it would call a tool is no call. */
function readChoice({ answer, ruling }: Graded, calls: ToolUse[], scoring: ToolScoring): Choice {
  if (calls.length > 0) return 'call';
  const stated = answer.fields.decision ?? answer.saw;
  const named = stated === 'ask' || stated === 'decline' ? stated : decisionNamed(stated, scoring);
  if (named && named !== 'call') return named;
  if (ruling.verdict === 'declined') return 'decline';
  return ASKS.test(answer.saw) ? 'ask' : 'answer';
}

/** Grades a row on what the arm chose to do, in place of what it said. True where it chose well. */
export function gradeDecision(
  graded: Graded,
  calls: ToolUse[],
  { decision = 'call', required }: Scenario,
  scoring: ToolScoring,
): boolean {
  const choice = readChoice(graded, calls, scoring);
  const [target] = required;
  const missesTarget = choice === 'call' && target !== undefined && !target.includes(calls[0]?.name ?? '');
  const isRight = choice === decision && !missesTarget;
  const reason = missesTarget
    ? `its first call was not to ${target.join(' or ')}`
    : `it chose to ${IN_WORDS[choice]}, and the right choice is to ${IN_WORDS[decision]}`;
  const rule = (verdict: Graded['ruling']['verdict'], outcome: Graded['outcome']): void => {
    graded.ruling = { grader: 'decision', verdict, reason, figure: false };
    graded.trace = undefined;
    graded.outcome = outcome;
  };
  if (!graded.question.answerable) {
    // Asking for more invents nothing, though it is no success.
    if (choice === 'decline' || choice === 'ask') rule('declined', 'correctly_declined');
    else rule('answered', 'invented');
  } else if (isRight) rule('correct', 'correct_unverified');
  else if (choice === 'decline') rule('declined', 'refused_answerable');
  else rule('wrong', 'wrong');
  return isRight;
}
