import type { MeasuredSeries, Step } from '../editions/edition.js';
import type { History } from '../ledger/history.js';
import type { LineOf } from '../schema/ledger.js';
import { countedIndexes } from '../sealed/question-set.js';
import { formatNumber } from './format.js';
import type { SeriesReport, TrendReport } from './report.js';

const SYSTEM = { model: 'the model', kind: 'the kind of arm', access: 'what it may consult' } as const;

function describeSystem({ system: was }: MeasuredSeries, { system: is }: MeasuredSeries): string[] {
  return (['model', 'kind', 'access'] as const)
    .filter((key) => was[key] !== is[key])
    .map((key) => `${SYSTEM[key]} went from ${was[key] ?? 'none'} to ${is[key] ?? 'none'}`);
}

/** Commitments are public, so a private study can say this too. */
function describeQuestions({ roster: was }: MeasuredSeries, { roster: is }: MeasuredSeries): string[] {
  const kept = is.commitments.flatMap(({ key, posed }) => {
    const old = was.commitments[was.indexOfKey.get(key) ?? -1];
    return old ? [old.posed === posed || !old.posed] : [];
  });
  const counts = {
    added: is.commitments.length - kept.length,
    removed: was.commitments.length - kept.length,
    edited: kept.filter((isSame) => !isSame).length,
  };
  return Object.entries(counts)
    .filter(([, count]) => count > 0)
    .map(
      ([edit, count]) => `${formatNumber(count)} ${count === 1 ? 'question was' : 'questions were'} ${edit}`,
    );
}

/** `lines` run from the earlier series' own to the later one's, through any that never passed. */
function listChanges(earlier: MeasuredSeries, later: MeasuredSeries, lines: LineOf<'series'>[]): string[] {
  const system = describeSystem(earlier, later);
  const isSaid = (name: string): boolean => Object.hasOwn(SYSTEM, name) || name.startsWith('the questions');
  const settings = [...new Set(lines.slice(1).flatMap(({ changed = [] }) => changed))].filter(
    (name) => !isSaid(name),
  );
  const isSame = lines[0]?.settings === lines.at(-1)?.settings;
  const named = [
    ...system,
    ...(settings.length > 0 && !isSame ? [`its settings changed (${settings.join(', ')})`] : []),
    ...describeQuestions(earlier, later),
  ];
  if (named.length > 0) return named;
  return [isSame ? 'it was run again with the same settings' : 'its settings changed'];
}

function reportSeries(
  one: MeasuredSeries,
  before: MeasuredSeries | undefined,
  steps: Step[],
  history: History,
): SeriesReport {
  const { arm, series, id: name, isCurrent, system, isComparable } = one;
  const lines = history.series.filter(
    (line) => line.arm === arm && line.series <= series && line.series >= (before?.series ?? series),
  );
  const runs = one.runs.flatMap(({ id }) => history.runs.get(id) ?? []);
  const step = steps.find(({ later, isPrevious }) => later === one && isPrevious);
  return {
    series,
    name,
    isCurrent,
    system,
    startedAt: runs[0]?.start.at ?? '',
    sealedAt: runs.at(-1)?.seal?.at ?? '',
    version: one.method.version,
    isComparable,
    questions: countedIndexes(one.roster).length,
    changes: before ? listChanges(before, one, lines) : [],
    reason: lines.at(-1)?.reason ?? '',
    carriedFrom: one.carries[0],
    step: step && { against: step.earlier.series, prefix: step.prefix, shared: step.shared.length },
  };
}

export function reportTrends(series: MeasuredSeries[], steps: Step[], history: History): TrendReport[] {
  return [...new Set(series.map(({ arm }) => arm))].map((arm) => {
    const own = series.filter((one) => one.arm === arm);
    return { arm, series: own.map((one, place) => reportSeries(one, own[place - 1], steps, history)) };
  });
}
