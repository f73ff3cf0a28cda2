import { canonical } from '../../digest/canonical.js';
import { asText } from '../../digest/json.js';
import type { History, RunRecord } from '../../ledger/history.js';
import type { Plan } from '../../run/plan.js';
import type { Source } from '../../schema/run.js';
import { type FoundRun, groupedBy } from '../formats/found.js';
import { chooseScoring, describeScores } from '../formats/scores.js';
import { Arms } from './arms.js';
import type { Marked } from './exchanges.js';
import type { Keeping } from './grading.js';
import type { ImportOptions } from './options.js';

interface Incoming {
  run: FoundRun;
  /** Its record, where an import that was killed had begun it. */
  begun?: RunRecord;
}

export interface Placed extends Incoming, Marked {
  arm: string;
}

/** A run that the ledger has sealed already. */
interface Known {
  id: string;
  arm: string;
  found: FoundRun;
}

/** A run of a table with many arms names its own rows, so it is known again in a later version of that table. */
const identifySource = ({ sha256, part = '' }: Pick<Source, 'sha256' | 'part'>): string =>
  /\(rows [\da-f]+\)$/.test(part) ? part : `${sha256} ${part}`;

/** Tells the runs that are new from those that were imported before, or come twice. */
export function sortOut(
  found: FoundRun[],
  history: History | undefined,
  { note }: ImportOptions,
): { incoming: Incoming[]; known: Known[] } {
  const records = [...(history?.runs.values() ?? [])];
  const recorded = new Map(records.map((run) => [run.start.source && identifySource(run.start.source), run]));
  const firsts = new Map<string, FoundRun>();
  const incoming: Incoming[] = [];
  const known: Known[] = [];
  for (const run of found) {
    // A plain file may have been sealed whole, and now be read as its lists of replies, or the other way round.
    const otherwise = records.filter(({ seal, start: { source } }) => {
      const isSplitOtherwise =
        run.sampled && !run.named ? source?.part === undefined : run.part === undefined;
      return seal && source?.sha256 === run.sha256 && isSplitOtherwise;
    });
    const record = recorded.get(identifySource(run)) ?? otherwise[0];
    const first = firsts.get(identifySource(run));
    // A retry takes over the samples of the log that it continues, so the two are one run.
    const retry =
      run.partial && run.attempt
        ? found.find(({ attempt, at = '' }) => attempt === run.attempt && at > (run.at ?? at))
        : undefined;
    if (first) note(`${run.file} is a copy of ${first.file}, and is not counted again.`);
    else if (record?.seal) {
      const which = run.named
        ? `A run of ${run.file} that is already imported`
        : `${run.file} is already imported, and`;
      note(`${which} is not counted again.`);
      if (run.sampled && otherwise.length > 0)
        note(
          `${run.file} was imported as one run, with each list as a reply. Another --study would split it.`,
        );
      for (const { id, arm } of new Set([record, ...otherwise])) {
        if (!known.some((one) => one.id === id)) known.push({ id, arm, found: run });
      }
    } else if (retry && !record)
      note(`${run.file} is left out: it did not finish, and ${retry.file} continues it.`);
    else incoming.push({ run, begun: record?.loss ? undefined : record });
    firsts.set(identifySource(run), first ?? run);
  }
  return { incoming, known };
}

/**
 * No claim repeats the mean of a score that has a threshold, nor any of a void run. So they are told here, to be
 * held against the source's own figures. A kept score's overall mean is in the report.
 */
function noteMeans(placed: Placed[], { note, threshold }: ImportOptions): void {
  const scored = placed.flatMap(({ run, arm, scoring, scores }) =>
    run.rows.flatMap((row) => {
      const group = run.groupBy ? ` in ${asText(row.labels?.[run.groupBy])}` : '';
      const graded = scoring && threshold !== undefined && { [scoring.scorer]: scoring.gradeOf(row)?.score };
      return Object.entries({ ...graded, ...(run.groupBy && scores.get(row)) }).flatMap(([name, score]) =>
        typeof score === 'number' ? { score, name: `${name} of ${arm}${group}` } : [],
      );
    }),
  );
  for (const [name, rows] of groupedBy(scored, ({ name }) => name)) {
    const mean = rows.reduce((sum, { score }) => sum + score, 0) / rows.length;
    note(`The mean ${name} is ${Number(mean.toFixed(5))} (rows: ${rows.length}).`);
  }
}

/** No check can tell these from copies. */
function noteSameScores(placed: Placed[], { note }: ImportOptions): void {
  const silent = placed.filter(({ run }) => run.unreplied);
  for (const [arm, own] of groupedBy(silent, ({ arm }) => arm)) {
    const lists = own.map(({ run, scores }) =>
      run.rows
        .map((row) => canonical([row.id, scores.get(row)]))
        .sort()
        .join(),
    );
    if (new Set(lists).size < lists.length)
      note(`Two runs of ${arm} have the same score on every question. Make sure that one is no copy.`);
  }
}

function noteOtherScores(placed: Placed[], { note }: ImportOptions): void {
  for (const [arm, own] of groupedBy(placed, ({ arm }) => arm)) {
    const { scorer = '', others = [] } = own[0]?.scoring ?? {};
    if (others.length === 0) continue;
    const rows = own.flatMap(({ run }) => run.rows);
    const used = `The score ${describeScores(rows, [scorer])} is used for ${arm}.`;
    note(`${used} --scorer picks another: ${describeScores(rows, others)}. --score keeps any as a score.`);
  }
}

/** Gives each run its arm and its way of reading scores. */
export function place(
  incoming: Incoming[],
  before: Plan | undefined,
  { scorers, scores, grader }: Keeping,
  options: ImportOptions,
): Placed[] {
  const arms = new Arms(
    before?.study.arms ?? {},
    incoming.map(({ run }) => run),
  );
  const regrades = options.regrade || (before !== undefined && before.study.grader.kind !== 'source');
  const placed = incoming.map((one) => {
    const arm = one.begun?.arm ?? arms.nameFor(one.run, options.arm);
    const beside = [arm, ...Object.keys(before?.study.arms ?? {})].flatMap(
      (id) => before?.history.liveRuns(id) ?? [],
    );
    const earlier = beside[0]?.start.source?.grader;
    const scoring = grader ? undefined : chooseScoring(one.run, { ...options, regrade: regrades, earlier });
    if (!scoring && !regrades && !grader)
      options.note(`${one.run.file} has no grades of its own, so tercet's apply.`);
    const isScored =
      grader !== undefined && Object.hasOwn(scorers, grader.scorer ?? Object.keys(scorers)[0] ?? '');
    return { ...one, scoring, scores, isScored, arm };
  });
  if (options.scorer === undefined) noteOtherScores(placed, options);
  noteMeans(placed, options);
  noteSameScores(placed, options);
  return placed;
}
