import type { ArmReport } from '../../claims/report.js';
import { asText } from '../../digest/json.js';
import { sha256 } from '../../digest/sha256.js';
import { NEWEST } from '../../editions/index.js';
import type { Method } from '../../schema/method.js';
import { OUTCOMES } from '../../schema/outcome.js';
import { GradeRow, ResponseRow } from '../../schema/row.js';
import type { StoredQuestion } from '../../schema/run.js';
import { questionsPath, readStoredQuestions } from '../../sealed/question-set.js';
import { isSuccess, storedRows } from '../stored-rows.js';
import { countedRuns, type Exported, listClaims } from './exported.js';

/** The keys that tie each sample to its arm's record. */
export interface RecordKeys {
  schema_version: string;
  evaluation_id: string;
  model_id: string;
  evaluation_name: string;
}

function toInteraction({ calls }: ResponseRow, question: string, reply: string): object {
  if (!calls?.length) return { interaction_type: 'single_turn', output: { raw: reply ? [reply] : [] } };
  const turns = calls.flatMap((call, index) => {
    const id = `call-${index + 1}`;
    const request = { id, name: call.name, arguments: { json: asText(call.arguments) } };
    return [
      { role: 'assistant', tool_calls: [request] },
      { role: 'tool', content: call.result, tool_call_id: [id] },
    ];
  });
  const messages = [{ role: 'user', content: question }, ...turns, { role: 'assistant', content: reply }];
  return {
    interaction_type: 'agentic',
    messages: messages.map((message, turn_idx) => ({ turn_idx, ...message })),
  };
}

interface Result {
  metric: string;
  score: number;
  isCorrect: boolean;
}

/** The row's grade, and each of its scores. The format wants a flag even of a score, and only the best is right. */
function listResults({ outcome, scores = {} }: GradeRow, { grader, scorers = {} }: Method): Result[] {
  const scored = Object.entries(scores).map(([metric, { score }]) => {
    const { range, better } = scorers[metric] ?? {};
    return { metric, score, isCorrect: score === range?.[better === 'lower' ? 0 : 1] };
  });
  if (!outcome || (grader.kind === 'none' && OUTCOMES[outcome].answerable)) return scored;
  const metric = OUTCOMES[outcome].answerable ? 'correct' : 'correctly_declined';
  return [{ metric, score: Number(isSuccess(outcome)), isCorrect: isSuccess(outcome) }, ...scored];
}

function toSample(question: StoredQuestion, row: ResponseRow, grade: GradeRow, result: Result): object {
  const reply = NEWEST.readReply(row.protocol, row.reply);
  const { input, output } = row.usage ?? reply.usage;
  const reference = [question.reference ?? []].flat();
  const turn = row.calls?.length ? 2 * row.calls.length + 1 : 0;
  return {
    sample_id: question.id,
    sample_hash: sha256(question.question + reference.join('')),
    input: { raw: question.question, reference, choices: question.choices },
    ...toInteraction(row, question.question, reply.text || grade.saw),
    answer_attribution: [
      {
        turn_idx: turn,
        source: turn ? `messages[${turn}].content` : 'output.raw',
        extracted_value: grade.saw,
        extraction_method: grade.grader,
        is_terminal: true,
      },
    ],
    evaluation: { score: result.score, is_correct: result.isCorrect, tool_calls_count: row.calls?.length },
    token_usage:
      Number.isInteger(input) && Number.isInteger(output)
        ? { input_tokens: input, output_tokens: output, total_tokens: Number(input) + Number(output) }
        : undefined,
    performance: { latency_ms: row.ms },
  };
}

/** A line for each result of each row. While a claim is withheld, so are the lines that would give it. */
export async function* sampleLines(one: Exported, arm: ArmReport, keys: RecordKeys): AsyncGenerator<string> {
  const { history, open } = one;
  const exported = new Set(listClaims(one).map(({ id }) => id));
  if (!history.method || !open) return;
  const path = questionsPath(history.method);
  const questions = new Map((await readStoredQuestions(open(path), path)).map((asked) => [asked.id, asked]));
  for (const run of countedRuns(arm)) {
    const gradesPath = `${history.runs.get(run.id)?.assessments.at(-1)?.folder}/grades.jsonl`;
    const grades = new Map<string, GradeRow>();
    for await (const grade of storedRows(open, gradesPath, GradeRow)) grades.set(grade.id, grade);
    for await (const row of storedRows(open, `${run.id}/responses.jsonl`, ResponseRow)) {
      const question = questions.get(row.id);
      const grade = grades.get(row.id);
      if (!question || !grade?.outcome) continue;
      for (const result of listResults(grade, history.method)) {
        const claim = `${arm.id}.${result.metric}`;
        if (!exported.has(claim)) continue;
        const sample = {
          ...keys,
          evaluation_result_id: claim,
          ...toSample(question, row, grade, result),
          metadata: { run: run.id, run_sha256: run.sha256, outcome: grade.outcome },
        };
        yield `${JSON.stringify(sample)}\n`;
      }
    }
  }
}
