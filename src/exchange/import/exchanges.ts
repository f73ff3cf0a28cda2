import { resolve } from 'node:path';
import { redactor } from '../../arms/redact.js';
import { canonical } from '../../digest/canonical.js';
import { sha256 } from '../../digest/sha256.js';
import { NEWEST } from '../../editions/index.js';
import { NOT_SCORED } from '../../schema/not-scored.js';
import type { Question } from '../../schema/question.js';
import type { Exchange, ProgramReply } from '../../schema/row.js';
import type { Source } from '../../schema/run.js';
import { type FoundRow, type FoundRun, groupedBy } from '../formats/found.js';
import { listScores, type Scoring } from '../formats/scores.js';
import { publicName, withoutHome } from '../formats/scrub.js';
import type { Scores } from './kept-scores.js';
import { listShownChoices } from './same-question.js';

const MOST_OF_AN_ERROR = 300;

/** The run without its source's keys, and with no local path in any name. */
export function scrubbed(run: FoundRun): FoundRun {
  const { file, secrets, rows, ...rest } = run;
  const { value } = redactor(secrets);
  const facts = value(rest) as typeof rest;
  const { model, prompt, parameters } = facts.system;
  const names = new Map<string, string>();
  const nameOf = (name: string | undefined): string | undefined => {
    if (name === undefined) return undefined;
    if (!names.has(name)) names.set(name, publicName(name.replace(/(?<=.)[/\\]+$/, '')));
    return names.get(name);
  };
  const system = { model: nameOf(model), prompt: prompt && withoutHome(prompt), parameters };
  const clean = (value(rows) as FoundRow[]).map((row) => ({
    ...row,
    model: nameOf(row.model),
    // What follows the first line is a stack trace, or a dump of the request with its headers.
    error: row.error && publicName(row.error.trim().split('\n', 1)[0] ?? '').slice(0, MOST_OF_AN_ERROR),
  }));
  return {
    ...facts,
    file,
    secrets: [],
    label: nameOf(facts.label),
    named: facts.named && { ...facts.named, arm: facts.named.arm && withoutHome(facts.named.arm) },
    system,
    rows: clean,
  };
}

const digestRows = ({ rows }: FoundRun, part: (row: FoundRow) => unknown[]): string =>
  sha256(
    rows
      .map((row) => canonical([row.inline?.question ?? row.question ?? row.id, ...part(row)]))
      .sort()
      .join('\n'),
  );

const digestAnswers = (run: FoundRun): string =>
  digestRows(run, ({ answer }) => [NEWEST.rules.stripReasoning(answer).trim()]);
const digestContent = (run: FoundRun): string =>
  digestRows(run, (row) => [
    // Runs may well score alike, so without replies only their number tells a run from a copy.
    run.unreplied ? [run.named?.run, listScores(row)] : row.answer.trim(),
    row.ms,
    row.at,
  ]);

/** Samples of one file may agree by chance, and are then no copies. They get names that a saved copy would have too. */
export function stampSamples(runs: FoundRun[]): FoundRun[] {
  const counts = new Map<string, number>();
  return runs.map((run) => {
    if (!run.sampled) return run;
    const content = digestContent(run).slice(0, 16);
    const key = `${resolve(run.file)} ${content}`;
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    const stamp = `run ${content} ${count}`;
    return count === 1
      ? run
      : { ...run, rows: run.rows.map((row) => ({ ...row, stamp: row.stamp ?? stamp })) };
  });
}

/** Whether some of a file's samples agree, while others show that its lists are not one reply written again. */
function agreesByChance(runs: FoundRun[]): boolean {
  const sampled = runs.filter(({ sampled, unreplied }) => sampled && !unreplied);
  return [...groupedBy(sampled, ({ sha256: file }) => file).values()].some((own) => {
    const { size } = new Set(own.map(digestAnswers));
    return size > 1 && size < own.length;
  });
}

/** Whether two of the runs have the same answers although the source shows a call of its own behind each. */
export function repeatsHonestly(runs: FoundRun[]): boolean {
  const witnessed = runs.filter(
    ({ rows, unreplied }) => !unreplied && rows.every(({ stamp, cached }) => stamp && cached === false),
  );
  const answers = witnessed.map(digestAnswers);
  const stamps = witnessed.map((run) => digestRows(run, ({ stamp }) => [stamp]));
  return new Set(answers).size < new Set(stamps).size || agreesByChance(runs);
}

/** A run, and how its rows' grades and scores are read. */
export interface Marked {
  run: FoundRun;
  scoring: Scoring | undefined;
  /** The scores that are kept as scores, and whether they stand in for a grader. */
  scores: Map<FoundRow, Scores>;
  isScored: boolean;
}

/** What the ledger records of where the run came from, and of the checks that it holds no evidence for. */
export function describeSource({ run, scoring, isScored }: Marked): Source {
  const { tool, version, sha256: hash, part, partial } = run;
  const answered = run.rows.filter(({ error }) => !error);
  const cannotShow: Source['cannotShow'] = {
    ...run.cannotShow,
    'no-leak': 'another tool wrote the prompts, so a leaked reference cannot be told from their own words',
  };
  if (answered.some(({ finishReason }) => !finishReason))
    cannotShow['not-truncated'] = 'the source does not say why each reply ended';
  if (answered.some(({ model }) => !model))
    cannotShow['one-model'] = 'the source does not name the model behind each reply';
  if (answered.some(({ ms }) => ms === undefined))
    cannotShow['time-floor'] = 'the source does not give the time of each row';
  if (isScored)
    cannotShow['grader-probes'] = "the scores are the source's own, and its scorer cannot be probed";
  if (run.unreplied) {
    for (const id of ['no-blanks', 'readable', 'fresh'] as const)
      cannotShow[id] = 'the source kept no replies';
  }
  // Only a closed-book arm is forbidden its tools.
  if (run.access !== 'closed-book') delete cannotShow['tool-policy'];
  return { tool, version, sha256: hash, part, partial, grader: scoring?.grader, cannotShow };
}

/** `needsGrade`: the study keeps the source's grades, so a row without one was never measured. */
export function toExchanges(
  { run, scoring, scores }: Marked,
  questions: (Question | undefined)[],
  needsGrade: boolean,
  now: string,
): Exchange[] {
  // Replies with no id of their own are named by the whole run, so that a copy shows however it was saved.
  const content = `run ${digestContent(run).slice(0, 16)}`;
  return run.rows.map((row, index) => {
    const { answer, model, finishReason, usage, messages } = row;
    // An arm that was imported before its passages were read is closed-book, and its series goes on as it began.
    const retrieved = run.access === 'closed-book' ? undefined : row.retrieved;
    const shownChoices = listShownChoices(questions[index], row);
    const reply: ProgramReply = {
      answer: run.unreplied ? undefined : answer,
      model,
      finishReason,
      usage,
      retrieved,
      stamp: row.stamp ?? content,
    };
    const sourceGrade = row.error ? undefined : scoring?.gradeOf(row);
    const ungraded = needsGrade && scoring && !sourceGrade && answer.trim() !== '' && row.reference !== null;
    const error = row.error ?? (ungraded ? NOT_SCORED.error : undefined);
    return {
      at: row.at ?? run.at ?? now,
      ms: row.ms === undefined ? null : Math.max(0, Math.round(row.ms * 10) / 10),
      protocol: 'program',
      request: messages || shownChoices ? { messages, shownChoices } : null,
      reply,
      calls: row.calls,
      cacheHit: row.cached ? 'cached' : undefined,
      error: error === undefined ? undefined : { message: error },
      sourceGrade,
      sourceScores: scores.get(row),
    };
  });
}
