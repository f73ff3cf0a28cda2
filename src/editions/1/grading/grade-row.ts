import { asString } from '../../../digest/json.js';
import type { Outcome } from '../../../schema/outcome.js';
import type { Question } from '../../../schema/question.js';
import type { Exchange } from '../../../schema/row.js';
import type { ArmSettings } from '../../../schema/run.js';
import type { Answer, Case, Graded, Grader, Reply, Ruling, Trace } from '../../edition.js';
import { readQuotes } from './answer.js';
import { makeRecall } from './recall.js';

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
    ...reply.retrieved,
  ];
}

function decideOutcome(verdict: Ruling['verdict'], answerable: boolean, verified: boolean): Outcome | null {
  if (verdict === null || verdict === 'blank') return null;
  if (verdict === 'declined') return answerable ? 'refused_answerable' : 'correctly_declined';
  if (!answerable) return 'invented';
  if (verdict !== 'correct') return 'wrong';
  return verified ? 'correct_verified' : 'correct_unverified';
}

export function toCase({ question, reference, choices }: Question, response: string): Case {
  return { question, reference, choices, response };
}

function ruleOnAnswer(question: Question, row: Exchange, answer: Answer, grader: Grader): Ruling {
  const unruled = (verdict: Ruling['verdict'], reason: string): Ruling => ({
    grader: `reader/${grader.edition.number}`,
    verdict,
    reason,
    figure: false,
  });
  if (row.error) return unruled(null, 'the call ended in an error');
  if (answer.unreadable) return unruled(null, answer.unreadable);
  if (answer.declined && !row.sourceGrade?.correct) return unruled('declined', answer.declined);
  return grader.edition.rule(toCase(question, answer.saw), grader, row.sourceGrade);
}

const recall = makeRecall<Trace | null>();

function traceAnswer({ question: item, answer }: Graded, record: string[], grader: Grader): Trace | null {
  const { question, reference, choices, context } = item;
  const { edition, grading } = grader;
  const quotes = readQuotes(answer);
  const calculation = asString(answer.fields.calculation);
  const claimed = { question, reference, choices, answer: answer.saw, quotes, calculation };
  const trace = (): Trace | null => edition.rules.traceToRecord(claimed, record, grading);
  // A record that the arm retrieved may be large, and is seldom the same twice.
  if (record.length > 1 || record[0] !== context) return trace();
  const inputs = [reference, choices, context, grading, edition.rules, calculation, ...quotes];
  return recall(question, answer.saw, inputs, trace);
}

function applyEvidenceGate(graded: Graded, { gate }: ArmSettings): void {
  const { ruling } = graded;
  const score = graded.row.gate?.score;
  if (!gate || typeof score !== 'number' || score >= gate.threshold || ruling.verdict === null) return;
  graded.ungated = ruling;
  if (ruling.verdict === 'blank') return;
  const reason = `the gate withheld it: evidence scored ${score}, under ${gate.threshold}`;
  graded.ruling = { grader: 'gate', verdict: 'declined', reason, figure: false };
}

export function gradeRow(question: Question, row: Exchange, arm: ArmSettings, grader: Grader): Graded {
  const { edition } = grader;
  const request = edition.readRequest(row.protocol, row.turns?.[0]?.request ?? row.request);
  const reply = edition.readReply(row.protocol, row.reply);
  const answer = edition.readAnswer(reply, arm);
  const ruling = ruleOnAnswer(question, row, answer, grader);
  const graded: Graded = { question, row, request, reply, answer, ruling, outcome: null, facts: {} };
  applyEvidenceGate(graded, arm);
  const record = graded.ruling.verdict === 'correct' ? edition.listRecord(question, row, reply, arm) : [];
  if (record.length > 0) graded.trace = traceAnswer(graded, record, grader) ?? undefined;
  graded.outcome = decideOutcome(graded.ruling.verdict, question.answerable, graded.trace !== undefined);
  graded.facts = edition.listFacts(graded, arm);
  return graded;
}
