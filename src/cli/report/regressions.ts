import { counted } from '../../audit/report/text.js';
import { formatNumber } from '../../claims/format.js';
import type { ArmChange } from '../../claims/regressions.js';
import { part, type Results } from './results.js';

/** It has an earlier series or should have passed, and still went untested. */
export const isUntested = ({ status, isFirst }: ArmChange): boolean => status === 'not-compared' && !isFirst;

export function describeChange({
  arm,
  status,
  reason,
  against,
  shared = 0,
  questions = 0,
  measures,
}: ArmChange): string {
  if (status === 'not-compared') return `${arm} was not compared. ${reason}`;
  const of = shared < questions ? ` of its ${formatNumber(questions)}` : '';
  const on = `on ${counted(shared, 'shared question')}${of}`;
  const list = (wanted: string): string =>
    measures.flatMap(({ change, metric }) => (change === wanted ? metric : [])).join(', ');
  if (status === 'worse') return `${arm} is worse than ${against} in ${list('worse')}, ${on}.`;
  return `${arm} is not shown to be worse than ${against}, ${on}.${list('better') && ` It is better in ${list('better')}.`}`;
}

/** The answer of `--fail-on worse`, in a line. */
export function concludeChanges(changes: ArmChange[]): string {
  const name = (holds: (change: ArmChange) => boolean): string =>
    changes
      .filter(holds)
      .map(({ arm }) => arm)
      .join(', ');
  const worse = name(({ status }) => status === 'worse');
  const untested = name(isUntested) && ` Not compared: ${name(isUntested)}.`;
  if (worse) return `Worse than before: ${worse}.${untested}`;
  if (changes.every(({ status }) => status === 'not-compared'))
    return 'Nothing was compared with an earlier series.';
  return `No arm${untested && ' that was compared'} is really worse than before.${untested}`;
}

/** Without `all`, only the measures that moved, and each arm's first. A withheld value shows only to its author. */
export function tabulateChanges(
  changes: ArmChange[],
  tested: number,
  view: { all: boolean; isPublic: boolean },
): Results {
  const rows = changes.flatMap(({ measures }) =>
    measures
      .filter(({ change }, place) => view.all || place === 0 || change !== 'within-noise')
      .map((claim) => {
        const names = claim.published || !view.isPublic ? ['mean', 'interval', 'floor'] : [];
        const [mean = 'withheld', interval = '', floor = ''] = names.map((name) => part(claim, name));
        return [claim.id, mean, interval, floor, claim.change.replace('-', ' ')];
      }),
  );
  const note =
    'A change counts when it exceeds the noise floor and its interval leaves out 0. ' +
    `The intervals are corrected for the ${counted(tested, 'measure')} tested.`;
  return { head: ['measure', 'change', 'corrected interval', 'noise floor', 'verdict'], rows, notes: [note] };
}
