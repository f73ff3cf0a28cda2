import { sameValue } from '../../digest/canonical.js';
import type { AssessmentRecord, RunRecord } from '../../ledger/history.js';
import { amendQuestions, digestQuestions } from '../../sealed/earlier-questions.js';
import { readQuestionSet } from '../../sealed/question-changes.js';
import { commitmentsPath, type QuestionSet, type Roster } from '../../sealed/question-set.js';
import type { Replay } from './replay.js';

/** All that commitments can show: each question is as it was or as the amendment has it, and so is its exclusion. */
function fitsCommitments(made: Roster, own: Roster, now: Roster): boolean {
  return own.commitments.every((was, index) => {
    const is = made.commitments[index];
    const present = now.commitments[now.indexOfKey.get(was.key) ?? -1];
    if (is?.key !== was.key) return false;
    const isShared = is.posed === present?.posed && is.answerable === present?.answerable;
    const isOwn =
      is.sha256 === was.sha256 && is.answerable === was.answerable && is.posed === (was.posed ?? is.posed);
    return (
      (isShared || isOwn) &&
      (is.excluded === was.excluded || (isShared && is.excluded === true && present?.excluded === true))
    );
  });
}

/** An amendment gives an earlier series the present references of the questions that it shares, and changes no other. */
export async function verifyEarlierQuestions(
  { artifacts, faults }: Replay,
  run: RunRecord,
  { method, basis }: AssessmentRecord,
  columns: string[] | undefined,
): Promise<void> {
  if (!basis) return;
  const files = {
    has: (path: string) => artifacts.hasText || path.endsWith('.commitments.jsonl'),
    open: (path: string) => artifacts.open(path),
  };
  const read = (one: typeof method) => readQuestionSet(files, one) as Promise<QuestionSet>;
  const [own, now] = [await read(basis[0]), await read(basis[1])];
  const { text, commitments } = method.questions;
  const fits = artifacts.hasText
    ? sameValue(digestQuestions(amendQuestions(own, now, method, columns)), { text, commitments })
    : fitsCommitments(await read(method), own, now);
  if (fits) return;
  const what = `Series ${run.series} of ${run.arm} was regraded with other questions than the amendment gives it.`;
  faults.add('wrong-amendment', artifacts.pathOf(commitmentsPath(method)), what);
}
