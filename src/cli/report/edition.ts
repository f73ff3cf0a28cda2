import { counted } from '../../audit/report/text.js';
import { describeMove, NEWEST } from '../../editions/index.js';
import { type MovedRun, type MovePreview, previewMove } from '../../run/move-preview.js';
import type { GatedStudy } from '../../run/standing.js';

function describeRun({ id, moved, awaited, failing }: MovedRun): string[] {
  const changes = [
    awaited > 0 && `the judge would be asked ${counted(awaited, 'new request')}`,
    moved > 0 && `${counted(moved, 'row')} would move`,
    failing &&
      (failing.length > 0 ? `it would be void (${failing.join(', ')})` : 'it would no longer be void'),
  ].filter(Boolean);
  return changes.length > 0 ? [`  ${id}: ${changes.join(', and ')}`] : [];
}

function describePreview({ runs, restarting, obstacle }: MovePreview): string[] {
  const under = `Under edition ${NEWEST.number}`;
  if (obstacle) return [`${under} it could not be read as it stands: ${obstacle}`];
  const changed = runs.flatMap(describeRun);
  const moved = runs.reduce((sum, run) => sum + run.moved, 0);
  const restarts = restarting.map(
    (arm) => `  ${arm} would be asked other questions, so it would need new runs`,
  );
  if (changed.length + restarts.length === 0) return [`${under} no row and no run would change.`];
  const rows = moved > 0 ? `, ${counted(moved, 'row')} would get another outcome` : '';
  return [`${under}${rows}:`, ...changed, ...restarts];
}

/** For a study on an older edition: what moving would change. Past `mostRows`, only where to ask that. */
export async function describeOlderEdition(
  { plan, standing }: GatedStudy,
  mostRows = Number.POSITIVE_INFINITY,
): Promise<string[]> {
  const sealed = plan.arms.flatMap(({ id }) => plan.history.liveRuns(id)).filter(({ seal }) => seal);
  const isSettled = standing.differs.length === 0 && Object.keys(standing.damaged).length === 0;
  if (plan.edition === NEWEST || sealed.length === 0 || !isSettled) return [];
  const [first, ...rest] =
    sealed.length * plan.set.questions.length > mostRows
      ? [`\`tercet check ${plan.id}\` says what edition ${NEWEST.number} would change.`]
      : describePreview(await previewMove(plan));
  const lead = `${plan.id} keeps edition ${plan.edition.number} of the rules.`;
  return [`${lead} ${first}`, ...rest, describeMove(plan.id)];
}
