import { parseJson } from '../digest/json.js';
import { sha256 } from '../digest/sha256.js';
import type { Check, Inspection, Offend, RunContext, RunEnd } from '../editions/1/checks/check.js';
import { CHECKS } from '../editions/1/checks/index.js';
import { modelName } from '../editions/1/checks/one-model.js';
import { type Graded, gradeRow } from '../editions/1/grading/grade-row.js';
import { Grader } from '../editions/1/grading/grader.js';
import { kindNamed } from '../editions/1/kinds/index.js';
import type { CheckResult, Evidence } from '../schema/check.js';
import { type GradeRow, type OutcomeRow, ResponseRow } from '../schema/row.js';
import { OutcomeTable } from './outcome-table.js';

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
}

interface Watch {
  check: Check;
  inspection: Inspection;
  offend: Offend;
  evidence: Evidence[];
  offences: number;
}

/**
 * Grades and checks one run, a line of responses.jsonl at a time.
 * Running, regrading, importing and auditing all go through this, so they cannot disagree.
 */
export class Assessor {
  readonly grader: Grader;
  readonly table: OutcomeTable;
  /** Lines read so far. */
  lines = 0;
  private readonly watches: Watch[];
  private readonly refine: ((graded: Graded) => void) | undefined;
  private readonly end: RunEnd;

  constructor(private readonly context: RunContext) {
    const { method, set, arm } = context;
    this.grader = new Grader(method.grader, method.edition, context.judged);
    this.table = new OutcomeTable(set.questions.length);
    this.refine = kindNamed(method.kind).refiner?.(method.scoring, arm);
    this.end = { table: this.table, grader: this.grader, rows: 0, damage: [], strays: [] };
    this.watches = CHECKS.map((check) => {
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
  add(line: string): AssessedRow | undefined {
    const { set, arm } = this.context;
    this.lines++;
    const row = ResponseRow.safeParse(parseJson(line)).data;
    if (!row) return void this.end.damage.push(`line ${this.lines} of responses.jsonl is not a row`);
    const index = set.indexOfId.get(row.id) ?? -1;
    const question = set.questions[index];
    const commitment = set.commitments[index];
    if (!question || !commitment || this.table.has(index)) {
      return void this.end.strays.push({
        id: row.id,
        found: question ? 'is answered twice' : 'is no question',
      });
    }

    // An excluded row is still read, so that the files stay in step, but it is never sent to a judge.
    const grader = commitment.excluded
      ? new Grader({ kind: 'rules' }, this.grader.options.edition)
      : this.grader;
    const graded = gradeRow(question, row, arm, grader);
    if (commitment.excluded) {
      graded.outcome = null;
    } else {
      if (graded.outcome !== null) this.refine?.(graded);
      this.end.rows++;
      if (graded.reply.model) this.end.model ??= modelName(graded.reply.model);
      for (const { inspection, offend } of this.watches) {
        const found = inspection.row?.(graded, index);
        if (found) offend(found, row.id);
      }
    }

    const { answer, ruling, reply, outcome, facts, verification, notes } = graded;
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
      verification,
      judgment,
      notes,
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
      const finding = watch.inspection.end(end, watch.offend);
      const measured = typeof finding === 'string' ? finding : finding.unsupported;
      if (watch.offences > 0)
        return { id, status: 'failed', measured, offences: watch.offences, evidence: watch.evidence };
      const unshown = this.context.start?.source?.cannotShow[id];
      if (unshown) return { id, status: 'unsupported', measured: unshown };
      return { id, status: typeof finding === 'string' ? 'passed' : 'unsupported', measured };
    });
    return { checks, table: this.table, model: end.model };
  }
}
