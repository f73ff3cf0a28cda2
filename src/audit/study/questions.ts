import { lineBatches } from '../../digest/lines.js';
import type { Method } from '../../schema/method.js';
import { StoredQuestion } from '../../schema/run.js';
import { parseStored } from '../../schema/stored.js';
import { makeCommitter } from '../../sealed/posed.js';
import {
  commitmentsPath,
  type QuestionSet,
  questionSet,
  questionsPath,
  type Roster,
  readRoster,
} from '../../sealed/question-set.js';
import type { Faults } from '../report/faults.js';
import { firstDifference } from '../report/first-difference.js';
import type { Artifacts } from './artifacts.js';

async function verifyRoster(artifacts: Artifacts, method: Method, faults: Faults): Promise<Roster> {
  const file = artifacts.pathOf(commitmentsPath(method));
  const roster = await readRoster(artifacts.open(commitmentsPath(method)), file);
  const values = { expected: method.questions.count, found: roster.commitments.length };
  if (values.expected !== values.found)
    faults.add('wrong-questions', file, 'The ledger gives another number of questions.', values);
  if (roster.indexOfKey.size < roster.commitments.length)
    faults.add('wrong-questions', file, 'A question is listed twice.');
  if (method.edition > 1 && roster.commitments.some(({ posed }) => !posed))
    faults.add('wrong-questions', file, 'A commitment does not say what its question poses.');
  return roster;
}

/** Reads a method's questions and holds each to its commitment. Without the text, there are only commitments. */
export async function verifyQuestions(
  artifacts: Artifacts,
  method: Method,
  faults: Faults,
): Promise<QuestionSet> {
  const roster = await verifyRoster(artifacts, method, faults);
  const questions: StoredQuestion[] = [];
  if (!artifacts.hasText) return questionSet(roster, questions);

  const file = artifacts.pathOf(questionsPath(method));
  const commit = makeCommitter(
    method.edition,
    method.questions,
    () => roster.commitments[questions.length]?.excluded === true,
  );
  for await (const lines of lineBatches(artifacts.open(questionsPath(method)))) {
    for (const line of lines) {
      const question = parseStored(StoredQuestion, line, file, questions.length + 1);
      const commitment = roster.commitments[questions.length];
      const difference = firstDifference(commitment, commit(question, line));
      // The hash has done its work, and is a sixth of the memory that a short question takes.
      if (commitment) commitment.sha256 = '';
      questions.push(question);
      if (difference) {
        faults.add(
          'wrong-questions',
          `${file}, line ${questions.length}`,
          `The question ${question.id} does not match its commitment${difference.at && ` (${difference.at})`}.`,
          difference,
        );
      }
    }
  }
  if (questions.length < roster.commitments.length) {
    faults.add('wrong-questions', file, 'A question that has a commitment is missing.', {
      expected: roster.commitments.length,
      found: questions.length,
    });
  }
  return questionSet(roster, questions);
}
