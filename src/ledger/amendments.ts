import { sameValue } from '../digest/canonical.js';
import type { CheckResult } from '../schema/check.js';
import type { LineOf, Regraded } from '../schema/ledger.js';
import { type EarlierSeries, withQuestions } from './earlier-series.js';
import {
  type AssessmentRecord,
  amendmentFolder,
  getLatestChecks,
  listFailed,
  type RunRecord,
} from './runs.js';

export interface AmendmentRecord {
  line: LineOf<'method'>;
  from: string;
  reason: string;
  changes: string[];
  runs: { run: string; moved: number; was: 'clean' | 'void'; is: 'clean' | 'void' }[];
}

export interface Affected {
  changes: string[];
  /** The runs of latest series that must be regraded. */
  stale: RunRecord[];
  /** The superseded series that an amendment regrades with them. */
  earlier: EarlierSeries[];
}

const classifyRun = (checks: CheckResult[]): 'clean' | 'void' =>
  listFailed(checks).length > 0 ? 'void' : 'clean';

/** Gives each affected run the assessment that the line's amendment has for it. */
export function applyAmendment(
  { seq, method, amendment }: LineOf<'method'>,
  { stale, earlier }: Affected,
  refuse: (what: string) => never,
): AmendmentRecord['runs'] {
  const { regraded = [], damaged = [] } = amendment ?? {};
  const old = earlier.flatMap(({ runs }) => runs);
  const behind = old.filter(({ id }) => damaged.includes(id));
  const due = [...stale, ...old.filter((run) => !behind.includes(run))];
  const listed = regraded.map(({ run }) => run);
  if (listed.join() !== due.map(({ id }) => id).join() || behind.length !== damaged.length)
    refuse(`An amendment regrades ${listed.join(', ') || 'no run'}, and not the runs that it affects.`);
  for (const run of old) run.isBehind = behind.includes(run);

  function findMethod(run: RunRecord, { questions }: Regraded): Pick<AssessmentRecord, 'method' | 'basis'> {
    const series = earlier.find(({ runs }) => runs.includes(run));
    if (!series && !questions) return { method };
    const first = regraded.find((entry) => series?.runs.some(({ id }) => id === entry.run));
    if (!series || !questions || !sameValue(questions, first?.questions))
      return refuse(`An amendment regrades ${run.id} with other questions than its series'.`);
    return { method: withQuestions(series.method, questions), basis: [series.own, method] };
  }

  return regraded.map((entry, index) => {
    const { run: id, files, checks, moved } = entry;
    const run = due[index] as RunRecord;
    const was = classifyRun(getLatestChecks(run));
    run.assessments.push({ seq, ...findMethod(run, entry), folder: amendmentFolder(seq, id), files, checks });
    return { run: id, moved, was, is: classifyRun(checks) };
  });
}
