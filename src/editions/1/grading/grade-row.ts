import { asList, asString } from '../../../digest/json.js';
import type { Outcome } from '../../../schema/outcome.js';
import type { Question } from '../../../schema/question.js';
import type { Exchange, GradeRow } from '../../../schema/row.js';
import type { ArmSettings } from '../../../schema/run.js';
import { type Reply, readReply } from '../protocols/index.js';
import { type Trace, traceToRecord } from '../rules/index.js';
import { type Answer, readAnswer, readConfidence, readQuotes } from './answer.js';
import type { Grader, Ruling } from './grader.js';
import { recaller } from './recall.js';

/** One row, read and graded. Checks look at it, and a kind of study may refine it. */
export interface Graded {
  question: Question;
  row: Exchange;
  reply: Reply;
  answer: Answer;
  ruling: Ruling;
  /** The ruling on an answer that an evidence gate then withheld. */
  ungated?: Ruling;
  outcome: Outcome | null;
  verification?: GradeRow['verification'];
  notes?: GradeRow['notes'];
  facts: Record<string, number>;
}

/** The passages that a program says it retrieved. */
export function listRetrieved(reply: Reply): string[] {
  const given = reply.extras?.retrieved ?? reply.extras?.passages;
  return asList(given).flatMap((passage) => asString(passage) ?? []);
}

/** What the arm was given or retrieved. Verification's passage numbers index this list. */
export function listRecord(
  question: Pick<Question, 'context'>,
  row: Exchange,
  reply: Reply,
  arm: Pick<ArmSettings, 'access'>,
): string[] {
  if (arm.access === 'closed-book') return [];
  return [
    ...(arm.access === 'context' && question.context ? [question.context] : []),
    ...(row.calls ?? []).flatMap((call) => (call.error ? [] : call.result)),
    ...listRetrieved(reply),
  ];
}

function decideOutcome(verdict: Ruling['verdict'], answerable: boolean, verified: boolean): Outcome | null {
  if (verdict === null || verdict === 'blank') return null;
  if (verdict === 'declined') return answerable ? 'refused_answerable' : 'correctly_declined';
  if (!answerable) return 'invented';
  if (verdict !== 'correct') return 'wrong';
  return verified ? 'correct_verified' : 'correct_unverified';
}

function rulingOn(question: Question, row: Exchange, answer: Answer, grader: Grader): Ruling {
  const unruled = (verdict: Ruling['verdict'], reason: string): Ruling => ({
    grader: `reader/${grader.options.edition}`,
    verdict,
    reason,
    figure: false,
  });
  if (row.error) return unruled(null, 'the call ended in an error');
  if (answer.unreadable) return unruled(null, answer.unreadable);
  if (answer.declined && !row.sourceGrade?.correct) return unruled('declined', answer.declined);
  const { question: text, reference } = question;
  return grader.rule({ question: text, reference, response: answer.saw }, row.sourceGrade);
}

// No tokeniser packs more than about six characters of ordinary text into a token.
const MOST_CHARACTERS_PER_TOKEN = 12;

function listFacts(
  { question, row, reply, answer, ruling }: Graded,
  arm: ArmSettings,
): Record<string, number> {
  const facts: Record<string, number> = {};
  const { input, output } = row.usage ?? reply.usage;
  if (row.ms !== null) facts.ms = row.ms;
  if (input !== undefined) facts.input = input;
  if (output !== undefined) facts.output = output;
  if (ruling.figure) facts.figure = 1;
  if (arm.access === 'tools') facts.calls = row.calls?.length ?? 0;
  if (row.stepLimit) facts.stepLimit = 1;
  if (row.protocol === 'program' && listRetrieved(reply).length > 0) facts.retrieved = 1;
  const sent = question.question.length + (arm.access === 'context' ? (question.context?.length ?? 0) : 0);
  if (input && sent > 4000 && sent > input * MOST_CHARACTERS_PER_TOKEN) facts.promptCut = 1;
  const confidence = readConfidence(answer);
  if (confidence !== undefined) facts.confidence = confidence;
  return facts;
}

const recall = recaller<Trace | null>();

function traceAnswer(
  { question, reference, context }: Question,
  answer: Answer,
  record: string[],
  grader: Grader,
) {
  const quotes = readQuotes(answer);
  const calculation = asString(answer.fields.calculation);
  const claimed = { question, reference, answer: answer.saw, quotes, calculation };
  // A record that the arm retrieved may be large, and is seldom the same twice.
  if (record.length > 1 || record[0] !== context) return traceToRecord(claimed, record, grader.options);
  const inputs = [
    reference,
    context,
    grader.grading,
    grader.options.edition,
    calculation,
    quotes.length,
    ...quotes,
  ];
  return recall(question, answer.saw, inputs, () => traceToRecord(claimed, record, grader.options));
}

export function gradeRow(question: Question, row: Exchange, arm: ArmSettings, grader: Grader): Graded {
  const reply = readReply(row.protocol, row.reply);
  const answer = readAnswer(reply, arm);
  const ruling = rulingOn(question, row, answer, grader);
  const graded: Graded = { question, row, reply, answer, ruling, outcome: null, facts: {} };

  const score = row.gate?.score;
  if (arm.gate && typeof score === 'number' && score < arm.gate.threshold && ruling.verdict !== null) {
    graded.ungated = ruling;
    const reason = `the gate withheld it: evidence scored ${score}, under ${arm.gate.threshold}`;
    if (ruling.verdict !== 'blank')
      graded.ruling = { grader: 'gate', verdict: 'declined', reason, figure: false };
  }

  const record = graded.ruling.verdict === 'correct' ? listRecord(question, row, reply, arm) : [];
  if (record.length > 0) graded.verification = traceAnswer(question, answer, record, grader) ?? undefined;
  graded.outcome = decideOutcome(
    graded.ruling.verdict,
    question.answerable,
    graded.verification !== undefined,
  );
  graded.facts = listFacts(graded, arm);
  return graded;
}
