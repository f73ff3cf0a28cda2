import type { LedgerLine, LineOf, Revised } from '../schema/ledger.js';
import type { Method } from '../schema/method.js';
import { type Affected, type AmendmentRecord, applyAmendment } from './amendments.js';
import { type Branch, copyBranch } from './branch.js';
import { verifyCarry, verifySource } from './carrying.js';
import { listEarlierSeries, listRuleChanges } from './earlier-series.js';
import { joinBranches } from './join.js';
import { getMerged } from './lineage.js';
import { analyticChanges, claimChanges, gradingChanges } from './method-change.js';
import { brokenLedger, type Ledger } from './parse.js';
import { ReviewLog } from './reviews.js';
import { isClean, type RunRecord } from './runs.js';
import { verifyStop } from './stops.js';

export type { Affected, AmendmentRecord } from './amendments.js';
export * from './runs.js';

/** What a ledger says, replayed line by line. A line that tercet would never write is an error. */
export class History implements Branch {
  method: Method | undefined;
  readonly series: LineOf<'series'>[] = [];
  readonly carries: LineOf<'carry'>[] = [];
  readonly runs = new Map<string, RunRecord>();
  readonly past: LedgerLine[] = [];
  readonly amendments: AmendmentRecord[] = [];
  /** Analytic changes that format 1 let a new series make with no amendment. They have no reason. */
  readonly unamended: AmendmentRecord[] = [];
  readonly reviews = new ReviewLog();

  constructor(readonly ledger: Ledger) {
    const { lines, hashes } = ledger;
    const isTurn = (line: LedgerLine, place: number): boolean => place > 0 && line.prev !== hashes[place - 1];
    const needed = new Set(
      lines.flatMap((line, place) => [getMerged(line), isTurn(line, place) && line.prev]),
    );
    const branches = new Map<string | null | undefined, Branch>();
    for (const [place, line] of lines.entries()) {
      const turn = isTurn(line, place) && branches.get(line.prev);
      if (turn) Object.assign(this, copyBranch(turn));
      this.replay(line, place, branches.get(getMerged(line)));
      if (hashes[place] && needed.has(hashes[place])) branches.set(hashes[place], copyBranch(this));
    }
    // Where both branches regraded a run, only one's grades stand.
    for (const record of branches.size > 0 ? this.amendments : []) {
      const files = new Set(record.line.amendment?.regraded.map((entry) => entry.files));
      const stands = (run: string): boolean | undefined =>
        this.runs.get(run)?.assessments.some((one) => one.files && files.has(one.files));
      record.runs = record.runs.filter(({ run }) => stands(run));
    }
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

  /** The series whose answers `run --extend` carried into this one. */
  carriedFrom(arm: string, series: number): number | undefined {
    return this.carries.some((line) => line.arm === arm && line.series === series) ? series - 1 : undefined;
  }

  /** Whether the series' clean runs are graded under the present rules, so that it can be compared with others. */
  isInStep(arm: string, series: number): boolean {
    return this.runsOf(arm).every((run) => {
      const own = run.assessments.at(-1)?.method;
      if (!own || !this.method || run.series !== series || !isClean(run)) return true;
      return !run.isBehind && listRuleChanges(own, this.method, arm).length === 0;
    });
  }

  /**
   * What moving to this method would change for sealed runs, and the runs to regrade. Any change needs an
   * amendment. Arms in `restarting` are about to begin a new series, so their runs no longer count.
   */
  affectedBy(method: Method, restarting: readonly string[] = [], revised?: Revised): Affected {
    const { changes, stale } = this.findLiveChanges(method, restarting);
    const isSealed = [...this.runs.values()].some((run) => run.seal);
    const all = isSealed ? analyticChanges(this.method ?? method, method, revised) : [];
    const earlier = listEarlierSeries(this, method, restarting);
    // An arm that comes back has missed the amendments in between.
    const missed = earlier
      .filter(({ runs: [run] }) => !this.method?.arms.some(({ id }) => id === run?.arm))
      .flatMap((series) => series.changes);
    return { changes: [...new Set([...changes, ...all, ...missed])], stale, earlier };
  }

  /** The changes that touch runs of a latest series: all that needed an amendment under format 1. */
  private findLiveChanges(method: Method, restarting: readonly string[] = []): Omit<Affected, 'earlier'> {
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

  /** Takes in the line at this place of the ledger, and the other branch where the line merges one. */
  replay(line: LedgerLine, place: number, merged?: Branch): void {
    const refuse = (what: string): never => {
      throw brokenLedger(this.ledger.where, place + 1, what);
    };
    const known = (id: string): RunRecord => this.runs.get(id) ?? refuse(`The run ${id} was never started.`);

    if (line.format < (merged ? 2 : (this.past.at(-1)?.format ?? 1)))
      refuse('The line goes back to an older format.');
    if (line.type === 'method') {
      if (merged && line.amendment) refuse('A merge cannot be an amendment.');
      if (merged) Object.assign(this, joinBranches([this, merged], this.amendments, refuse));
      this.amend(line, refuse);
    } else if (line.type === 'carry') {
      verifyCarry(this, line, refuse);
      this.carries.push(line);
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
      this.runs.set(id, {
        id,
        arm,
        n,
        series,
        start: line,
        startHash: this.ledger.hashes[place] ?? '',
        origin: verifySource(this, line, refuse)?.origin ?? line,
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
    this.past.push(line);
  }

  private amend(line: LineOf<'method'>, refuse: (what: string) => never): void {
    const { method, amendment } = line;
    const from = this.method?.version ?? '';
    if (method.edition === 1 && this.past.some(({ type }) => type === 'draw'))
      refuse('Edition 1 would hide the review.');
    if (method.edition === 1 && this.carries.length > 0) refuse('Edition 1 cannot check carried answers.');
    const affected = this.affectedBy(method, [], amendment?.revised);
    const { changes } = affected;
    if (changes.length > 0 && !amendment) {
      if (line.format > 1 || this.findLiveChanges(method).changes.length > 0)
        refuse(`The method changed with no amendment: ${changes.join('; ')}.`);
      this.unamended.push({ line, from, reason: '', changes, runs: [] });
    }
    if (amendment) {
      if (this.past.some((other) => other.type === 'method' && other.method.version === method.version))
        refuse(`An amendment keeps the methodology version ${method.version}.`);
      const runs = applyAmendment(line, affected, refuse);
      const { reason, damaged } = amendment;
      if (damaged?.length) changes.push(`${damaged.join(', ')} had damaged files, and kept the old grades`);
      this.amendments.push({ line, from, reason, changes, runs });
    }
    this.method = method;
  }
}
