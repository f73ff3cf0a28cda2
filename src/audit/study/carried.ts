import { canonical } from '../../digest/canonical.js';
import { type Chunks, digestChunks, lineBatches, readText } from '../../digest/lines.js';
import { listRuleChanges } from '../../ledger/earlier-series.js';
import type { AssessmentRecord, RunRecord } from '../../ledger/history.js';
import { OutcomeRow } from '../../schema/row.js';
import { Manifest, Settings } from '../../schema/run.js';
import { parseStored } from '../../schema/stored.js';
import {
  askedHash,
  commitmentsPath,
  type QuestionSet,
  type Roster,
  readRoster,
} from '../../sealed/question-set.js';
import { firstDifference } from '../report/first-difference.js';
import type { Replay } from './replay.js';

/** One assessment of a run, beside that of the run which it carries, as it then stood. */
interface Carrying {
  run: RunRecord;
  assessment: AssessmentRecord;
  set: QuestionSet;
  source: RunRecord;
  before: AssessmentRecord;
  roster: Roster;
}

/** It reads to the end, since only then is a file held to its hash. */
async function* takeBytes(chunks: Chunks, count: number): AsyncGenerator<Uint8Array> {
  let left = count;
  for await (const chunk of chunks) {
    if (left > 0) yield chunk.subarray(0, left);
    left -= chunk.length;
  }
}

/** The run begins with the very bytes of its source, got with the same settings for the same questions. */
async function verifySealed(
  { artifacts, faults }: Replay,
  { run, source, set, roster }: Carrying,
): Promise<void> {
  const read = (below: string): Promise<string> => readText(artifacts.open(below));
  const fault = (name: string, what: string, values?: { expected: unknown; found: unknown }): void =>
    faults.add('wrong-carry', artifacts.pathOf(`${run.id}/${name}`), what, values);
  const path = `${source.id}/manifest.json`;
  const { rows, files } = parseStored(Manifest, await read(path), artifacts.pathOf(path));
  if (rows !== run.start.carries?.rows) {
    const values = { expected: rows, found: run.start.carries?.rows };
    fault('manifest.json', `${run.id} does not carry every answer of ${source.id}.`, values);
  }
  const isKept = roster.commitments.every(
    ({ key, posed }) => set.commitments[set.indexOfKey.get(key) ?? -1]?.posed === posed,
  );
  if (!isKept) fault('manifest.json', `A question of ${source.id} is missing from ${run.id}, or is another.`);
  if (!artifacts.hasText) return;

  const { sha256: expected, bytes = 0 } = files['responses.jsonl'] ?? {};
  const { sha256: found } = await digestChunks(takeBytes(artifacts.open(`${run.id}/responses.jsonl`), bytes));
  if (found !== expected)
    fault('responses.jsonl', `${run.id} does not begin with the answers of ${source.id}.`, {
      expected,
      found,
    });
  const [was, is] = [
    parseStored(Settings, await read(`${source.id}/settings.json`), source.id),
    parseStored(Settings, await read(`${run.id}/settings.json`), run.id),
  ];
  const carried = set.questions.filter((_, index) =>
    roster.indexOfKey.has(set.commitments[index]?.key ?? ''),
  );
  const difference = firstDifference(was, { ...is, asked: askedHash(carried, is.arm.columns) });
  if (difference)
    fault(
      'settings.json',
      `${run.id} carries answers that were got with another ${difference.at}.`,
      difference,
    );
}

async function* readOutcomeRows(
  { artifacts }: Replay,
  { folder }: AssessmentRecord,
): AsyncGenerator<OutcomeRow, void> {
  const below = `${folder}/outcomes.jsonl`;
  for await (const lines of lineBatches(artifacts.open(below))) {
    for (const line of lines) yield parseStored(OutcomeRow, line, artifacts.pathOf(below));
  }
}

/** A carried answer keeps its digests and its grade. This needs no text, and stops a judge from being asked twice. */
async function verifyOutcomes(
  replay: Replay,
  { run, assessment, set, source, before, roster }: Carrying,
): Promise<void> {
  const hasSameRules = listRuleChanges(before.method, assessment.method, run.arm).length === 0;
  const own = readOutcomeRows(replay, assessment);
  let number = 0;
  for await (const was of readOutcomeRows(replay, before)) {
    const is = (await own.next()).value;
    const [then, now] = [roster, set].map((one) => one.commitments[one.indexOfKey.get(was.key) ?? -1]);
    const isAlike = hasSameRules && then?.posed === now?.posed && !then?.excluded && !now?.excluded;
    const pick = (row: OutcomeRow): unknown => (isAlike ? row : { key: row.key });
    number++;
    if (is && canonical(pick(was)) === canonical(pick(is))) continue;
    const file = `${replay.artifacts.pathOf(assessment.folder)}/outcomes.jsonl, line ${number}`;
    const what = `The carried answer to ${was.key} is not as ${source.id} has it.`;
    replay.faults.add('wrong-carry', file, what, is ? firstDifference(pick(was), pick(is)) : undefined);
  }
  for await (const _ of own);
}

/** Holds a run that carries another's answers to that run, which the gate publishes with it. */
export async function verifyCarried(
  replay: Replay,
  run: RunRecord,
  assessment: AssessmentRecord,
  set: QuestionSet,
): Promise<void> {
  const source = replay.history.runs.get(run.start.carries?.run ?? '');
  const before = source?.assessments.findLast(({ seq }) => seq <= assessment.seq);
  if (!source || !before) return;
  const path = commitmentsPath(before.method);
  const roster = await readRoster(replay.artifacts.open(path), replay.artifacts.pathOf(path));
  const carrying = { run, assessment, set, source, before, roster };
  if (assessment === run.assessments[0]) await verifySealed(replay, carrying);
  await verifyOutcomes(replay, carrying);
}
