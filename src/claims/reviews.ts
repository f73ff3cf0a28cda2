import type { Draw, ReviewInput, Round } from '../editions/edition.js';
import { TercetError } from '../schema/error.js';
import { RESTORE } from '../schema/stored.js';
import type { GateInput } from './gate.js';
import type { ArmReport, DrawReport } from './report.js';

/** Only published runs are read, in the author's view too, so that author and reader see one review. */
export function toReviewInput(
  { history, outcomes }: Pick<GateInput, 'history' | 'outcomes'>,
  arms: ArmReport[],
): ReviewInput {
  const published = new Set(arms.flatMap(({ runs }) => runs.flatMap((run) => (run.published ? run.id : []))));
  return {
    history,
    roster: (method) => outcomes.roster(method),
    table: (assessment) => outcomes.table(assessment),
    isPublished: (run) => published.has(run),
    refuse(seq, what) {
      throw new TercetError({
        code: 'wrong-draw',
        what,
        where: `${history.ledger.where}, line ${seq}`,
        fix: RESTORE,
      });
    },
  };
}

function classifyDraw(draw: Draw, { basis, counted, isCurrent, draws }: Round): DrawReport['status'] {
  if (!basis) return 'lapsed';
  if (draw === counted) return isCurrent ? 'counted' : 'earlier';
  if (draw !== draws.at(-1) || draw.rows.length <= (counted?.rows.length ?? 0)) return 'extended';
  return isCurrent ? 'open' : 'abandoned';
}

/** Every draw of every arm, whatever became of it, so that a review which went badly cannot be buried. */
export function reportDraws(rounds: Round[]): DrawReport[] {
  return rounds.flatMap((round) =>
    round.draws.map((draw) => ({
      arm: round.arm,
      line: draw.seq,
      size: draw.size,
      status: classifyDraw(draw, round),
      rows: draw.rows.length,
      labelled: draw.rows.filter(({ label }) => label).length,
      agreeing: draw.rows.filter(({ agrees }) => agrees).length,
      tied: draw.rows.filter(({ label, voters }) => !label && voters.length > 0).length,
    })),
  );
}
