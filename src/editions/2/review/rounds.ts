import type { RunRecord } from '../../../ledger/history.js';
import type { DrawnArm } from '../../../schema/review.js';
import type { Basis, Draw, LabelledRow, ReviewInput, Round, SampledRow } from '../../edition.js';
import { decide, relabel, toStratum } from './labels.js';
import { findSeed, isAnswerable, listCleanAt, takeSample } from './order.js';

const NOW = Number.POSITIVE_INFINITY;

interface OpenRound extends Round {
  /** The questions that earlier rounds drew. Mending only the sampled references would flatter a second look. */
  spent: ReadonlySet<string>;
}

/** Two bases with the same references, the same exclusions and the same sides. */
function hasSameQuestions(before: Basis, after: Basis): boolean {
  if (before.method.questions.text.sha256 !== after.method.questions.text.sha256) return false;
  const findSide = ({ runs }: Basis, index: number): boolean | undefined => {
    const outcome = runs[0]?.table.outcome(index);
    return outcome && isAnswerable(outcome);
  };
  return before.roster.commitments.every((_, index) => findSide(before, index) === findSide(after, index));
}

/** Follows one series through the ledger's draws. */
class SeriesReview {
  readonly rounds: OpenRound[] = [];
  private readonly runs: RunRecord[];
  private readonly drawn = new Set<string>();

  constructor(
    private readonly input: ReviewInput,
    private readonly arm: string,
    private readonly series: number,
  ) {
    this.runs = input.history.runsOf(arm).filter((run) => run.series === series);
  }

  private async loadBasis(seq: number, only?: string[]): Promise<Basis | undefined> {
    const clean = listCleanAt(this.runs, seq).filter(({ run }) => only?.includes(run.id) ?? true);
    const method = clean[0]?.assessment.method;
    if (!method || !clean.every(({ run }) => this.input.isPublished(run.id))) return undefined;
    const runs: Basis['runs'] = [];
    for (const { run, assessment } of clean) {
      runs.push({ id: run.id, assessment, table: await this.input.table(assessment) });
    }
    return { method, roster: await this.input.roster(method), runs };
  }

  /** The last round, where a draw at this line would go on with it. */
  async findOngoing(seq: number): Promise<OpenRound | undefined> {
    const last = this.rounds.at(-1);
    if (!last?.basis) return undefined;
    const ids = last.basis.runs.map(({ id }) => id);
    const then = await this.loadBasis(seq, ids);
    return then?.runs.length === ids.length && hasSameQuestions(last.basis, then) ? last : undefined;
  }

  async sample(seq: number, size: number): Promise<{ round: OpenRound; rows: SampledRow[] }> {
    const { arm, series } = this;
    const seed = findSeed(this.runs, seq);
    if (!seed || listCleanAt(this.runs, seq).length < 3) {
      return this.input.refuse(seq, `The draw is of ${arm}, which did not have three clean runs.`);
    }
    const round = (await this.findOngoing(seq)) ?? {
      arm,
      series,
      basis: await this.loadBasis(seq),
      draws: [],
      isCurrent: false,
      spent: new Set(this.drawn),
    };
    return { round, rows: round.basis ? takeSample(round.basis, seed, round.spent, size) : [] };
  }

  private label(seq: number, row: SampledRow, item: string, { roster }: Basis): LabelledRow {
    const { history, refuse } = this.input;
    const { answerable } = roster.commitments[row.index] ?? {};
    const misfit = history.reviews.items
      .get(item)
      ?.labels.find(({ label }) => label !== 'declined' && (label === 'answered') === answerable);
    if (misfit)
      refuse(Math.max(seq, misfit.seq), `The item ${item} cannot have the label "${misfit.label}".`);
    const decision = decide(history, item);
    const agrees = decision.label && relabel(row.outcome, decision.label) === toStratum(row.outcome);
    return { ...row, ...decision, item, agrees };
  }

  async follow(seq: number, size: number, listed: DrawnArm['rows']): Promise<void> {
    const { round, rows } = await this.sample(seq, size);
    const { basis } = round;
    const write = (some: { key: string; run: string }[]): string =>
      some.map((row) => row.key + row.run).join();
    if (basis && write(rows) !== write(listed)) {
      this.input.refuse(seq, `The sample of ${this.arm} is not the one that its runs and its size give.`);
    }
    const labelled = basis ? rows.map((row, at) => this.label(seq, row, listed[at]?.item ?? '', basis)) : [];
    const draw: Draw = { seq, size, rows: labelled };
    if (round.draws.push(draw) === 1) this.rounds.push(round);
    const isWhole = basis && labelled.every(({ label }) => label);
    if (isWhole && labelled.length >= (round.counted?.rows.length ?? 0)) round.counted = draw;
    for (const { key } of listed) this.drawn.add(key);
  }
}

async function followDraws(input: ReviewInput, only?: string): Promise<Map<string, SeriesReview>> {
  const reviews = new Map<string, SeriesReview>();
  for (const { seq, size, arms } of input.history.reviews.draws) {
    for (const { arm, series, rows } of arms.filter((one) => one.arm === (only ?? one.arm))) {
      const review = reviews.get(`${arm} ${series}`) ?? new SeriesReview(input, arm, series);
      reviews.set(`${arm} ${series}`, review);
      await review.follow(seq, size, rows);
    }
  }
  return reviews;
}

export async function readRounds(input: ReviewInput): Promise<Round[]> {
  const rounds: Round[] = [];
  for (const review of (await followDraws(input)).values()) {
    const ongoing = await review.findOngoing(NOW);
    if (ongoing) ongoing.isCurrent = input.history.seriesOf(ongoing.arm)?.series === ongoing.series;
    rounds.push(...review.rounds);
  }
  return rounds;
}

export async function planDraw(
  input: ReviewInput,
  arm: string,
  size: number,
): Promise<{ basis: Basis; rows: SampledRow[] }> {
  const series = input.history.seriesOf(arm)?.series ?? 0;
  const review =
    (await followDraws(input, arm)).get(`${arm} ${series}`) ?? new SeriesReview(input, arm, series);
  const { round, rows } = await review.sample(NOW, size);
  return { basis: round.basis ?? input.refuse(NOW, `The runs of ${arm} are not published.`), rows };
}
