import { stripSeries } from '../claims/lookup.js';
import { listPossibleMetrics } from '../claims/series.js';
import { listLeading } from '../editions/comparing.js';
import { describeMove, editionOf } from '../editions/index.js';
import type { History } from '../ledger/history.js';
import type { Method } from '../schema/method.js';
import { suggestName } from '../store/nearest.js';
import type { LoadedStudy } from '../store/workspace.js';

const REVIEWED = ['correct', 'refused_answerable', 'wrong', 'correctly_declined', 'invented'];

function requireRankable({ study, file }: LoadedStudy, method: Method): void {
  const { rankBy } = study;
  if (rankBy === undefined) return;
  if (!method.ranking) {
    const what = 'Arms are ranked only when every pair is compared.';
    throw file.error(['rankBy'], {
      code: 'bad-value',
      what,
      fix: 'Add `comparisons: all`, or remove this line.',
    });
  }
  const known = listLeading(listPossibleMetrics(method)).map(({ id }) => id);
  const names = [...known, ...REVIEWED.filter((id) => known.includes(id)).map((id) => `reviewed_${id}`)];
  if (names.includes(rankBy)) return;
  throw file.error(['rankBy'], {
    code: 'bad-value',
    what: `Arms cannot be ranked by "${rankBy}". It takes a measure that is compared between arms, and has a better end.`,
    fix: suggestName(rankBy.replace('accuracy', 'correct'), names),
  });
}

/** Throws where the study asks for ranks or for an arm's history that its edition or its ledger cannot give. */
export function requireComparable(loaded: LoadedStudy, method: Method, history: History): void {
  const { id, file } = loaded;
  const refuseOlder = (path: PropertyKey[], lacking: string): void => {
    if (editionOf(method.edition).trends) return;
    const what = `Edition ${method.edition} of the rules does not ${lacking}.`;
    throw file.error(path, { code: 'older-edition', what, fix: describeMove(id) });
  };
  if (method.ranking) refuseOlder(['comparisons'], 'rank arms');
  requireRankable(loaded, method);
  for (const [index, { arm, against }] of method.expectations.entries()) {
    if (stripSeries(against) !== arm) continue;
    const path = ['expectations', index, 'against'];
    refuseOlder(path, 'compare an arm with its earlier series');
    const latest = history.seriesOf(arm)?.series ?? 1;
    if (against === arm || Number(against.slice(arm.length + 1)) <= latest) continue;
    const fix = `Its latest is ${arm}@${latest}. \`against: previous\` needs no number.`;
    throw file.error(path, { code: 'bad-value', what: `There is no series ${against}.`, fix });
  }
}
