import { canonical } from '../../../digest/canonical.js';
import { hashValue } from '../../../digest/sha256.js';
import type { Grading } from '../../../schema/method.js';
import type { ScorerMethod } from '../../../schema/scorer.js';
import type { Edition, Graded, Grader, RowScore, ScorerInput } from '../../edition.js';
import { RUBRIC_PROMPT } from './rubric.js';
import { isBuiltIn, nameFact, scoring } from './scoring.js';

const BY_RULES: Grading = { kind: 'rules' };

export const needsNoReference = ({ kind }: Grading): boolean => kind === 'none' || kind === 'scorer';

function scoreRow(
  name: string,
  scorer: ScorerMethod,
  graded: Graded,
  input: ScorerInput,
  grader: Grader,
): RowScore {
  const { row, question, answer } = graded;
  // `answerable: false` is a decline whatever stands beside it, and the text is then the whole object.
  if (isBuiltIn(scorer) && answer.declined) return { score: 0 };
  if (isBuiltIn(scorer)) return { score: scoring.compute(scorer, input) };
  if (scorer.kind === 'imported') {
    const given =
      row.sourceScores && Object.hasOwn(row.sourceScores, name) ? row.sourceScores[name] : undefined;
    const read = scoring.readScore(scorer, given);
    return typeof read === 'string' ? {} : read;
  }
  // Its direction and place change no score, so a change to them asks nothing again.
  const key = hashValue([
    name,
    { ...scorer, better: undefined, place: undefined },
    scorer.kind === 'rubric' && RUBRIC_PROMPT,
    // A command is told the id, and may find its tests by that alone.
    scorer.kind === 'command' && question.id,
    input,
  ]);
  return { ...grader.scored?.get(key), request: { key, scorer: name, id: question.id, input } };
}

function addScores(graded: Graded, grader: Grader): void {
  const { question, answer, ruling, facts } = graded;
  // A user never saw the answer that an evidence gate withheld.
  const given = scoring.toInput(question, ruling.grader === 'gate' ? '' : answer.saw);
  // A stored question has its keys in order, and one that was just read has not.
  const input = { ...given, fields: question.fields ? JSON.parse(canonical(given.fields)) : {} };
  graded.scores = {};
  for (const name of Object.keys(grader.scorers ?? {}).sort()) {
    const scorer = grader.scorers?.[name] as ScorerMethod;
    if (isBuiltIn(scorer) && question.reference === null) continue;
    const result = scoreRow(name, scorer, graded, input, grader);
    graded.scores[name] = result;
    if (result.score !== undefined) facts[nameFact(name)] = result.score;
  }
}

/** The scorer decides what is right. The rules only tell a refusal from the rest. */
function ruleByScorer(graded: Graded, { scorer = '', atLeast, atMost }: Grading, edition: number): void {
  const { ruling } = graded;
  const { score, request } = graded.scores?.[scorer] ?? {};
  const base = { grader: `scorer/${edition}`, figure: ruling.figure, judgment: request?.key };
  // The check `complete` reports a missing score.
  if (score === undefined) {
    graded.ruling = { ...base, verdict: 'answered', reason: `${scorer} gave no score` };
    graded.outcome = null;
    return;
  }
  const isRight = atMost === undefined ? score >= (atLeast ?? 0) : score <= atMost;
  const bar = atMost === undefined ? `at least ${atLeast}` : `at most ${atMost}`;
  const missed = ruling.verdict === 'declined' ? 'declined' : 'wrong';
  const reason = `${scorer} gave ${score}, and a right answer gets ${bar}`;
  graded.ruling = { ...base, verdict: isRight ? 'correct' : missed, reason };
  if (isRight) graded.outcome = graded.trace ? 'correct_verified' : 'correct_unverified';
  else graded.outcome = missed === 'declined' ? 'refused_answerable' : 'wrong';
  if (!isRight) graded.trace = undefined;
}

function leaveUngraded(graded: Graded): void {
  graded.ruling = { grader: 'none', verdict: 'answered', reason: 'the study has no grader', figure: false };
  graded.outcome = 'scored';
  graded.trace = undefined;
}

/** Scores each answer. An unanswerable question is still the rules' to grade, whatever the grader. */
export function scoreRows(gradeRow: Edition['gradeRow']): Edition['gradeRow'] {
  return (question, row, arm, grader) => {
    if (!grader.scorers) return gradeRow(question, row, arm, grader);
    const { grading } = grader;
    const isOwn = needsNoReference(grading);
    const byRules = grading.refusals ? { ...BY_RULES, refusals: grading.refusals } : BY_RULES;
    const graded = gradeRow(question, row, arm, isOwn ? { ...grader, grading: byRules } : grader);
    if (graded.outcome === null && !graded.ruling.judgment) return graded;
    addScores(graded, grader);
    if (!isOwn || !question.answerable) return graded;
    if (grading.kind === 'none') leaveUngraded(graded);
    else if (graded.ruling.grader !== 'gate') ruleByScorer(graded, grading, grader.edition.number);
    return graded;
  };
}
