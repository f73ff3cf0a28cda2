import type { CheckId, CheckResult } from '../schema/check.js';
import type { LedgerLine, LineOf, Revised } from '../schema/ledger.js';
import type { Method } from '../schema/method.js';
import type { Files } from '../schema/run.js';
import { analyticChanges, claimChanges, gradingChanges } from './method-change.js';
import { brokenLedger, type Ledger } from './parse.js';
import { ReviewLog } from './reviews.js';
import { reportLoss, verifyStop } from './stops.js';

/** One grading and checking of a sealed run: its own at sealing, or an amendment's. */
export interface AssessmentRecord {
  /** The ledger line that records it. */
  seq: number;
  method: Method;
  /** Where its grades.jsonl, outcomes.jsonl and judgments.jsonl are, below the study's folder. */
  folder: string;
  /** An amendment lists its files; a run's own are in its manifest. */
  files?: Files;
  checks: CheckResult[];
}

export interface RunRecord {
  id: string;
  arm: string;
  /** The run's number within its arm. */
  n: number;
  series: number;
  start: LineOf<'start'>;
  startHash: string;
  pauses: LineOf<'pause'>[];
  /** A run ends with a loss or a seal. No amendment regrades one that lost answers. */
  loss?: LineOf<'loss'>;
  seal?: LineOf<'seal'>;
  /** Empty until it is sealed. The last one counts. */
  assessments: AssessmentRecord[];
  waived: CheckId[];
}

export interface AmendmentRecord {
  line: LineOf<'method'>;
  from: string;
  reason: string;
  changes: string[];
  runs: { run: string; moved: number; was: 'clean' | 'void'; is: 'clean' | 'void' }[];
}

export interface Affected {
  changes: string[];
  stale: RunRecord[];
}

export const listFailed = (checks: CheckResult[]): CheckId[] =>
  checks.filter(({ status }) => status === 'failed').map(({ id }) => id);
export const getLatestChecks = (run: RunRecord): CheckResult[] =>
  run.loss ? [reportLoss(run.loss.found)] : (run.assessments.at(-1)?.checks ?? []);
/** It was started, and may still take answers. */
export const isOpen = (run: RunRecord): boolean => !run.seal && !run.loss;
export const isClean = (run: RunRecord): boolean =>
  run.seal !== undefined && listFailed(getLatestChecks(run)).length === 0;
const classifyRun = (checks: CheckResult[]): 'clean' | 'void' =>
  listFailed(checks).length > 0 ? 'void' : 'clean';

/** What a ledger says, replayed line by line. A line that tercet would never write is an error. */
export class History {
  method: Method | undefined;
  readonly series: LineOf<'series'>[] = [];
  readonly runs = new Map<string, RunRecord>();
  readonly amendments: AmendmentRecord[] = [];
  /** Analytic changes that format 1 let a new series make with no amendment. They have no reason. */
  readonly unamended: AmendmentRecord[] = [];
  readonly reviews = new ReviewLog();

  constructor(readonly ledger: Ledger) {
    for (const line of ledger.lines) this.replay(line);
  }

  /** The id that the study had when its ledger began. Every method and manifest keeps it. */
  get study(): string | undefined {
    return this.ledger.lines.find((line) => line.type === 'method')?.study;
  }

  seriesOf(arm: string): LineOf<'series'> | undefined {
    return this.series.findLast((line) => line.arm === arm);
  }

  runsOf(arm: string): RunRecord[] {
    return [...this.runs.values()].filter((run) => run.arm === arm);
  }

  /** The runs of the arm's latest series. */
  liveRuns(arm: string): RunRecord[] {
    const series = this.seriesOf(arm)?.series;
    return this.runsOf(arm).filter((run) => run.series === series);
  }

  /**
   * What moving to this method would change for sealed runs, and the runs to regrade. Any change needs an
   * amendment. Arms in `restarting` are about to begin a new series, so their runs no longer count.
   */
  affectedBy(method: Method, restarting: readonly string[] = [], revised?: Revised): Affected {
    const { changes, stale } = this.findLiveChanges(method, restarting);
    const isSealed = [...this.runs.values()].some((run) => run.seal);
    const all = isSealed ? analyticChanges(this.method ?? method, method, revised) : [];
    return { changes: [...new Set([...changes, ...all])], stale };
  }

  /** The changes that touch runs of a latest series: all that needed an amendment under format 1. */
  private findLiveChanges(method: Method, restarting: readonly string[] = []): Affected {
    const sealed = (arm: string): RunRecord[] =>
      restarting.includes(arm) ? [] : this.liveRuns(arm).filter((run) => run.seal);
    const changes = new Set<string>();
    const stale = method.arms
      .flatMap(({ id }) => sealed(id))
      .filter((run) => {
        const found = gradingChanges(run.assessments.at(-1)?.method ?? method, method, run.arm);
        for (const change of found) changes.add(change);
        return found.length > 0;
      });
    const measured = new Set(this.method?.arms.map(({ id }) => id).filter((id) => sealed(id).length > 0));
    for (const change of claimChanges(this.method ?? method, method, measured)) changes.add(change);
    return { changes: [...changes], stale };
  }

  /** Takes in the next line, which must already be in the ledger. */
  replay(line: LedgerLine): void {
    const refuse = (what: string): never => {
      throw brokenLedger(this.ledger.where, line.seq, what);
    };
    const known = (id: string): RunRecord => this.runs.get(id) ?? refuse(`The run ${id} was never started.`);

    if (line.format < (this.ledger.lines[line.seq - 2]?.format ?? 1))
      refuse('The line goes back to an older format.');
    if (line.type === 'method') {
      this.amend(line, refuse);
    } else if (line.type === 'series') {
      if (line.series !== (this.seriesOf(line.arm)?.series ?? 0) + 1)
        refuse(`A series of ${line.arm} is missing.`);
      this.series.push(line);
    } else if (line.type === 'start') {
      const { run: id, arm, series } = line;
      const n = this.runsOf(arm).length + 1;
      const current = this.seriesOf(arm);
      if (id !== `${arm}-${n}`) refuse(`The run ${arm}-${n} is missing: the next run of ${arm} is ${id}.`);
      if (current?.series !== series || current.settings !== line.settings) {
        refuse(`The run ${id} does not have the settings of its arm's latest series.`);
      }
      if (!this.method?.arms.some((one) => one.id === arm)) refuse(`The method has no arm ${arm}.`);
      const startHash = this.ledger.hashes[line.seq - 1] ?? '';
      this.runs.set(id, {
        id,
        arm,
        n,
        series,
        start: line,
        startHash,
        pauses: [],
        assessments: [],
        waived: [],
      });
    } else if (line.type === 'pause') {
      verifyStop(known(line.run), line, refuse);
      known(line.run).pauses.push(line);
    } else if (line.type === 'loss') {
      verifyStop(known(line.run), line, refuse);
      known(line.run).loss = line;
    } else if (line.type === 'seal') {
      const run = known(line.run);
      if (run.seal) refuse(`The run ${run.id} is sealed twice.`);
      verifyStop(run, line, refuse);
      run.seal = line;
      run.assessments.push({
        seq: line.seq,
        method: this.method as Method,
        folder: run.id,
        checks: line.checks,
      });
    } else if (line.type === 'waiver') {
      for (const run of line.runs.map(known)) run.waived = [...new Set([...run.waived, ...line.checks])];
    } else if (line.type === 'draw') {
      const stale = line.arms.find(({ arm, series }) => this.seriesOf(arm)?.series !== series);
      if (stale) refuse(`The draw is not of the latest series of ${stale.arm}.`);
      if ((this.method?.edition ?? 1) === 1) refuse('Edition 1 has no reviews.');
      this.reviews.addDraw(line, refuse);
    } else if (line.type === 'labels') {
      this.reviews.addLabels(line, refuse);
    }
  }

  private amend(line: LineOf<'method'>, refuse: (what: string) => never): void {
    const { method, amendment, seq } = line;
    if (method.edition === 1 && this.reviews.draws.length > 0) refuse('Edition 1 would hide the review.');
    const { changes, stale } = this.affectedBy(method, [], amendment?.revised);
    if (changes.length > 0 && !amendment) {
      if (line.format > 1 || this.findLiveChanges(method).changes.length > 0)
        refuse(`The method changed with no amendment: ${changes.join('; ')}.`);
      this.unamended.push({ line, from: this.method?.version ?? '', reason: '', changes, runs: [] });
    }
    if (amendment) {
      const used = this.ledger.lines.some(
        (other) => other.seq < seq && other.type === 'method' && other.method.version === method.version,
      );
      if (used) refuse(`An amendment keeps the methodology version ${method.version}.`);
      const listed = amendment.regraded.map(({ run }) => run);
      if (listed.join() !== stale.map(({ id }) => id).join()) {
        refuse(`An amendment regrades ${listed.join(', ') || 'no run'}, and not the runs that it affects.`);
      }
      const runs = amendment.regraded.map(({ run: id, files, checks, moved }, index) => {
        const run = stale[index] as RunRecord;
        const was = classifyRun(getLatestChecks(run));
        run.assessments.push({ seq, method, folder: amendmentFolder(seq, id), files, checks });
        return { run: id, moved, was, is: classifyRun(checks) };
      });
      this.amendments.push({
        line,
        from: this.method?.version ?? '',
        reason: amendment.reason,
        changes,
        runs,
      });
    }
    this.method = method;
  }
}

export function amendmentFolder(seq: number, run: string): string {
  return `amendments/${seq}/${run}`;
}
