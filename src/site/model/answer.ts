import { asList, asRecord, asText } from '../../digest/json.js';
import type { Edition, Reply } from '../../editions/edition.js';
import type { Question } from '../../schema/question.js';
import type { GradeRow, Judgment, ResponseRow } from '../../schema/row.js';
import type { ArmSettings } from '../../schema/run.js';
import type { AnswerModel, Message } from './types.js';

const LONGEST = 20_000;
const AROUND = 60;

/** For records, prompts and tool results. An answer is never cut. */
export function clipped(text: string): string {
  return text.length <= LONGEST ? text : `${text.slice(0, LONGEST)}\n[… the rest is in the downloads]`;
}

/** A request of any protocol, as its messages. */
export function readMessages(request: unknown): Message[] {
  const { messages, input, instructions } = asRecord(request);
  const listed = asList(messages ?? input).map((message): Message => {
    const { role, content } = asRecord(message);
    const parts = asList(content).map((part) => asText(asRecord(part).text ?? part));
    return { role: asText(role), text: clipped(parts.join('\n') || asText(content ?? message)) };
  });
  if (listed.length > 0)
    return instructions ? [{ role: 'system', text: asText(instructions) }, ...listed] : listed;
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

function markTrace(
  record: string[],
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
    };
  });
  return { by, passages };
}

export interface StoredAnswer {
  question: Question;
  row: ResponseRow;
  grade: GradeRow;
  judgment?: Judgment;
  arm: ArmSettings;
  edition: Edition;
}

export function buildAnswer({
  question,
  row,
  grade,
  judgment,
  arm,
  edition,
}: StoredAnswer): Omit<AnswerModel, 'runs'> {
  const { saw, grader, verdict, reason, basis, outcome, notes, verification } = grade;
  const reply = edition.readReply(row.protocol, row.reply);
  const whole = showWholeReply(reply);
  const retrieved = reply.retrieved.map(clipped);
  return {
    saw,
    grader,
    verdict,
    reason,
    basis,
    outcome,
    notes,
    stepLimit: row.stepLimit,
    gateScore: row.gate?.score,
    whole: whole.trim() === saw ? undefined : whole,
    verified: verification && markTrace(edition.listRecord(question, row, reply, arm), verification),
    calls: row.calls?.map(({ name, arguments: given, result, error }) => ({
      name,
      error,
      arguments: asText(given),
      result: clipped(result),
    })),
    retrieved: retrieved.length > 0 ? retrieved : undefined,
    judge: judgment && {
      prompt: readMessages(judgment.request),
      reply: edition.readReply('chat', judgment.reply).text,
    },
  };
}
