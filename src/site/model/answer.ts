import { asText, isRecord } from '../../digest/json.js';
import type { Edition, Message, Protocol, Reply } from '../../editions/edition.js';
import { NEWEST } from '../../editions/index.js';
import type { Question } from '../../schema/question.js';
import type { GradeRow, Judgment, ResponseRow } from '../../schema/row.js';
import type { ArmSettings } from '../../schema/run.js';
import type { AnswerModel } from '../explorer/question.js';
import { shortened } from '../words/format.js';

const LONGEST = 20_000;
const AROUND = 60;

/** For records, prompts and tool results. An answer is never cut. */
export function clipped(text: string): string {
  return text.length <= LONGEST ? text : `${text.slice(0, LONGEST)}\n[… the rest is in the downloads]`;
}

/** A request of any protocol, as its messages. The newest edition reads the most, and this decides no grade. */
export function readMessages(protocol: Protocol, request: unknown): Message[] {
  const { messages = [] } = NEWEST.readRequest(protocol, request);
  if (messages.length > 0) return messages.map(({ role, text }) => ({ role, text: clipped(text) }));
  if (request === null || request === undefined) return [];
  const text = typeof request === 'string' ? request : JSON.stringify(request, undefined, 2);
  return [{ role: 'request', text: clipped(text) }];
}

function showWholeReply(reply: Reply): string {
  const { quotes, calculation, confidence } = reply.extras ?? {};
  const stated = Object.entries({ quotes, calculation, confidence }).filter(
    ([, value]) => value !== undefined,
  );
  return [
    reply.text,
    ...reply.calls.map((call) => `${call.name}(${call.arguments})`),
    ...stated.map(([name, value]) => `${name}: ${asText(value)}`),
  ]
    .filter(Boolean)
    .join('\n');
}

function nameOrigin({ origins }: Reply, index: number): string | undefined {
  const { source, page } = origins?.[index] ?? {};
  const parts = [source && shortened(source, 200), page && `page ${shortened(page, 40)}`];
  return parts.filter(Boolean).join(', ') || undefined;
}

function markTrace(
  record: string[],
  reply: Reply,
  { by, spans }: NonNullable<GradeRow['verification']>,
): AnswerModel['verified'] {
  const passages = spans.map(({ passage, start, end }) => {
    const text = record[passage] ?? '';
    const before = text.slice(Math.max(0, start - AROUND), start);
    const after = text.slice(end, end + AROUND);
    return {
      before: start > AROUND ? `…${before.replace(/^\S*/, '')}` : before,
      found: text.slice(start, end),
      after: end + AROUND < text.length ? `${after.replace(/\S*$/, '')}…` : after,
      // What was retrieved comes last in the record.
      origin: nameOrigin(reply, passage - (record.length - reply.retrieved.length)),
    };
  });
  return { by, passages };
}

function describeLack({ reply, error, sourceScores }: ResponseRow, text: string): string | undefined {
  if (error) return clipped(`The call failed: ${error.message}`);
  const hasScoresAlone = sourceScores !== undefined && isRecord(reply) && !('answer' in reply);
  if (reply === null || reply === undefined || hasScoresAlone) return 'The source kept no reply.';
  return text.trim() === '' ? 'The reply holds no answer.' : undefined;
}

export interface StoredAnswer {
  question: Question;
  row: ResponseRow;
  grade: GradeRow;
  /** By key. */
  judgments: ReadonlyMap<string, Judgment>;
  arm: ArmSettings;
  edition: Edition;
}

/** What a judge or a rubric's model was asked, and what it said. */
export function readJudgment({ judgments, edition }: StoredAnswer, key = ''): Message[] | undefined {
  const judgment = judgments.get(key);
  if (!judgment) return undefined;
  const reply = { role: 'reply', text: clipped(edition.readReply('chat', judgment.reply).text) };
  return [...readMessages('chat', judgment.request), reply];
}

export function buildAnswer(stored: StoredAnswer): Omit<AnswerModel, 'runs'> {
  const { question, row, grade, arm, edition } = stored;
  const { saw, grader, verdict, reason, basis, outcome, notes, verification } = grade;
  const reply = edition.readReply(row.protocol, row.reply);
  const whole = showWholeReply(reply);
  const retrieved = reply.retrieved.map((text, index) => ({
    role: nameOrigin(reply, index) ?? 'passage',
    text: clipped(text),
  }));
  return {
    saw,
    grader,
    verdict,
    reason,
    basis,
    outcome,
    notes,
    lack: saw.trim() === '' ? describeLack(row, whole) : undefined,
    stepLimit: row.stepLimit,
    gateScore: row.gate?.score,
    whole: whole.trim() === saw ? undefined : whole,
    verified: verification && markTrace(edition.listRecord(question, row, reply, arm), reply, verification),
    calls: row.calls?.map(({ name, arguments: given, result, error }) => ({
      name,
      error,
      arguments: asText(given),
      result: clipped(result),
    })),
    retrieved: retrieved.length > 0 ? retrieved : undefined,
    judge: readJudgment(stored, grade.judgment),
  };
}
