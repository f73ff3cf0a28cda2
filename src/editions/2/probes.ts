import { sameValue } from '../../digest/canonical.js';
import type { Grading } from '../../schema/method.js';
import type { Question } from '../../schema/question.js';
import { toCase } from '../1/grading/grade-row.js';
import { probe as probeSample } from '../1/grading/probes.js';
import { listAliases } from '../1/rules/reference.js';
import type { Grader, Probed, Rules } from '../edition.js';
import { readChoice } from './rules/choice/options.js';
import { listKnownAnswers } from './rules/near-misses.js';
import { readAlias, unwrapAlias } from './rules/reference.js';

/** Why a reference is not of the type that the study fixes. */
function findWrongType(question: Question, { grading: { answer } }: Grader): string | undefined {
  const aliases = listAliases(question.reference);
  if (answer === 'choice' && !readChoice(question, aliases.map(unwrapAlias), answer))
    return 'grader.answer is choice, and the reference is no option';
  if (
    answer === 'number' &&
    aliases.every((alias) => readAlias(alias, question.question, answer).type === 'text')
  )
    return 'grader.answer is number, and the reference is no number';
  return undefined;
}

function probeReference(question: Question, grader: Grader, result: Findings): void {
  const { edition, grading } = grader;
  const expect = (fault: string | undefined | false): void => {
    result.probes++;
    if (fault) result.failures.push({ row: question.id, found: fault });
  };
  const isCredited = (response: string): boolean =>
    edition.rules.grade(toCase(question, response), grading).verdict === 'correct';
  if (grading.answer) expect(findWrongType(question, grader));
  const known = listKnownAnswers(question, grading);
  if (!known) return;
  expect(!known.right.every(isCredited) && 'the reference, as a declared answer, was not graded correct');
  for (const [change, misses] of Object.entries(known.wrong)) {
    if (misses.length > 0)
      expect(misses.every(isCredited) && `the reference with one ${change} changed was graded correct`);
  }
}

type Findings = Pick<Probed, 'probes' | 'failures'>;

/** The last findings for a list of questions, under its first. They are forgotten with the questions. */
const probed = new WeakMap<Question, Findings & { questions: Question[]; grading: Grading; rules: Rules }>();

/** The runs of a series have the same questions and rules, so one pass serves them all. */
function probeReferences(questions: Question[], grader: Grader): Findings {
  const { grading } = grader;
  const { rules } = grader.edition;
  const known = questions[0] && probed.get(questions[0]);
  const isKnown =
    known?.rules === rules &&
    sameValue(known.grading, grading) &&
    known.questions.length === questions.length &&
    known.questions.every((question, at) => question === questions[at]);
  if (isKnown) return known;
  const result: Findings = { probes: 0, failures: [] };
  for (const question of questions) if (question.answerable) probeReference(question, grader, result);
  if (questions[0]) probed.set(questions[0], { ...result, questions: [...questions], grading, rules });
  return result;
}

/** Edition 1's sample goes down the whole path. Then every number, formula and option meets its near misses. */
export function probe(questions: Question[], grader: Grader): Probed {
  const { edition, grading } = grader;
  const result = probeSample(questions, grader);
  if (grading.kind === 'exact') return result;
  if (grading.kind !== 'judge' && result.failures.length > 0) {
    // Prose that the rules cannot handle is counted on the study's page, and voids nothing.
    const failed = new Set(result.failures.map(({ row }) => row));
    const excused = questions.filter(
      (question) => failed.has(question.id) && edition.rules.isUngradable?.(question),
    );
    result.failures = result.failures.filter(
      ({ row, found }) =>
        !(/^(?:the reference|a wrong answer)/.test(found) && excused.some(({ id }) => id === row)),
    );
  }
  if (grading.send === 'all') return result;
  const { probes, failures } = probeReferences(questions, grader);
  return { ...result, probes: result.probes + probes, failures: [...result.failures, ...failures] };
}
