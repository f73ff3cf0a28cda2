import type { Exchange } from '../../../schema/row.js';
import type { Case, Grader, RuleGrade, Ruling } from '../../edition.js';
import { makeRecall } from './recall.js';

const recall = makeRecall<RuleGrade>();

export function ruleByJudge(item: Case, { edition, grading, judged }: Grader, figure = false): Ruling {
  const request = edition.judge.buildRequest(grading, item);
  const base = { grader: `judge/${edition.number}`, figure, judgment: request.key };
  const word = judged?.get(request.key);
  if (word === undefined)
    return { ...base, verdict: null, reason: 'the judge was not asked', awaited: request };
  const verdict = edition.judge.toVerdict(word, item.reference);
  return { ...base, verdict, reason: verdict ? `the judge said ${verdict}` : 'the judge gave no verdict' };
}

export function rule(item: Case, grader: Grader, source?: Exchange['sourceGrade']): Ruling {
  const { edition, grading } = grader;
  const { rules } = edition;
  const { kind, send } = grading;
  const { question, response, ...rest } = item;
  const { verdict, reason, basis, figure, plain } = recall(
    question,
    response,
    [grading, rules, ...Object.values(rest)],
    () => (kind === 'exact' ? rules.gradeExact(item, grading) : rules.grade(item, grading)),
  );
  const name = kind === 'exact' ? 'exact' : 'rules';
  const ruling = { grader: `${name}/${edition.number}`, verdict, reason, basis, figure };
  if (verdict === 'blank') return ruling;
  if (kind === 'judge' && (send === 'all' || !plain)) return ruleByJudge(item, grader, figure);
  if (kind !== 'source' || !source || item.reference === null) return ruling;
  // Other tools know right and not right. Our rules only tell a refusal from the rest of the latter.
  const missed = verdict === 'declined' ? 'declined' : 'wrong';
  return {
    grader: 'source',
    verdict: source.correct ? 'correct' : missed,
    reason: `the source graded it ${source.correct ? 'right' : 'not right'}`,
    figure,
  };
}
