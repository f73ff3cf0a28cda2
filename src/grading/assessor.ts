import { parseJson } from '../digest/json.js';
import { sha256 } from '../digest/sha256.js';
import type {
  Check,
  Graded,
  Inspection,
  JudgeRequest,
  Offend,
  RunContext,
  RunEnd,
  ScoreRequest,
} from '../editions/edition.js';
import type { CheckResult, Evidence } from '../schema/check.js';
import { type GradeRow, type OutcomeRow, ResponseRow } from '../schema/row.js';
import { restoreTexts } from '../sealed/long-texts.js';
import { OutcomeTable } from '../sealed/outcome-table.js';
import { makeRowGrader } from './row-grader.js';

const MOST_EVIDENCE = 50;

/** A row's lines of grades.jsonl and outcomes.jsonl, without their line breaks. */
export interface AssessedRow {
  graded: Graded;
  grade: string;
  outcome: string;
}

export interface Assessment {
  checks: CheckResult[];
  table: OutcomeTable;
  model?: string;
  /** Requests that the judge or a scorer has no sealed reply to, by key. */
  awaited: Map<string, JudgeRequest | ScoreRequest>;
}

interface Watch {
  check: Check;
  inspection: Inspection;
  offend: Offend;
  evidence: Evidence[];
  offences: number;
}

export const parseRow = (line: string): ResponseRow | undefined =>
  ResponseRow.safeParse(parseJson(line)).data;

function listScores(scores: NonNullable<Graded['scores']>): GradeRow['scores'] {
  const given = Object.entries(scores).flatMap(([name, { score, reason, request }]) =>
    score === undefined ? [] : [[name, { score, reason, judgment: request?.key }]],
  );
  return Object.fromEntries(given);
}

/**
 * Grades and checks one run, a line of responses.jsonl at a time.
 * Running, regrading, importing and auditing all go through this, so they cannot disagree.
 */
export class Assessor {
  readonly table: OutcomeTable;
  /** Lines read so far. */
  lines = 0;
  private readonly watches: Watch[];
  private readonly gradeRow: ReturnType<typeof makeRowGrader>;
  private readonly awaited: Assessment['awaited'] = new Map();
  private readonly end: RunEnd;

  constructor(readonly context: RunContext) {
    this.table = new OutcomeTable(context.set.questions.length);
    this.gradeRow = makeRowGrader(context);
    this.end = { table: this.table, rows: 0, damage: [], strays: [] };
    this.watches = context.grader.edition.checks.map((check) => {
      const watch: Watch = {
        check,
        inspection: check.inspect(context),
        evidence: [],
        offences: 0,
        offend: (found, id) => {
          if (watch.offences++ >= MOST_EVIDENCE) return;
          watch.evidence.push(id === undefined ? { found } : { row: this.label(id), found });
        },
      };
      return watch;
    });
  }

  private label(id: string): string {
    const { set, hideIds } = this.context;
    return hideIds ? (set.commitments[set.indexOfId.get(id) ?? -1]?.key ?? 'unknown') : id;
  }

  /** No further row can make this run clean. */
  get certainlyVoid(): boolean {
    return this.end.damage.length > 0 || this.watches.some((watch) => watch.offences > 0);
  }

  /** Undefined for a line that is damaged, or names an unknown or repeated question. */
  add(line: string, stored = parseRow(line)): AssessedRow | undefined {
    const { set, grader } = this.context;
    this.lines++;
    if (!stored) return void this.end.damage.push(`line ${this.lines} of responses.jsonl is not a row`);
    const index = set.indexOfId.get(stored.id) ?? -1;
    const question = set.questions[index];
    const commitment = set.commitments[index];
    if (!question || !commitment || this.table.has(index)) {
      return void this.end.strays.push({
        id: stored.id,
        found: question ? 'is answered twice' : 'is no question',
      });
    }

    const row = restoreTexts(stored, question, this.context.arm);
    if (!row)
      return void this.end.damage.push(
        `line ${this.lines} of responses.jsonl names a text that is not sealed`,
      );

    const graded = this.gradeRow(question, row, commitment.excluded);
    if (!commitment.excluded) {
      const { awaited } = graded.ruling;
      if (awaited) this.awaited.set(awaited.key, awaited);
      for (const name in graded.scores) {
        const { request, score } = graded.scores[name] ?? {};
        if (request && score === undefined) this.awaited.set(request.key, request);
      }
      this.end.rows++;
      if (graded.reply.model) this.end.model ??= grader.edition.nameModel(graded.reply.model);
      for (const { inspection, offend } of this.watches) {
        const found = inspection.row?.(graded, index);
        if (found) offend(found, row.id);
      }
    }

    const { answer, ruling, reply, outcome, facts, trace, notes } = graded;
    const { id, salt } = question;
    const { grader: by, verdict, reason, basis, judgment } = ruling;
    const saw = answer.saw;
    const grade: GradeRow = {
      id,
      salt,
      saw,
      grader: by,
      verdict,
      reason,
      basis,
      outcome,
      verification: trace,
      judgment,
      notes,
      scores: graded.scores && listScores(graded.scores),
    };
    const digest = (text: string): string => sha256(salt + text).slice(0, 13);
    const stamp = digest(reply.stamp ?? `${row.at} ${row.ms}`);
    const result: OutcomeRow = { key: commitment.key, outcome, text: digest(answer.whole), stamp, facts };
    this.table.set(index, result);
    return { graded, grade: JSON.stringify(grade), outcome: JSON.stringify(result) };
  }

  /** Call once. `damage` lists files that the caller found changed. */
  finish(known: { batchMs?: number; damage?: string[] } = {}): Assessment {
    const end = {
      ...this.end,
      batchMs: known.batchMs,
      damage: [...this.end.damage, ...(known.damage ?? [])],
    };
    const checks = this.watches.map((watch): CheckResult => {
      const { id } = watch.check;
      const seen = watch.inspection.end(end, watch.offend);
      const observed = typeof seen === 'string' ? { measured: seen, awaited: [] } : seen;
      const isSupported = 'measured' in observed;
      const measured = isSupported ? observed.measured : observed.unsupported;
      for (const request of isSupported ? observed.awaited : []) this.awaited.set(request.key, request);
      if (watch.offences > 0)
        return { id, status: 'failed', measured, offences: watch.offences, evidence: watch.evidence };
      const unshown = this.context.start?.source?.cannotShow[id];
      if (unshown) return { id, status: 'unsupported', measured: unshown };
      return { id, status: isSupported ? 'passed' : 'unsupported', measured };
    });
    return { checks, table: this.table, model: end.model, awaited: this.awaited };
  }
}
