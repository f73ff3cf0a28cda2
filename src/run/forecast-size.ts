import { statSync } from 'node:fs';
import { join } from 'node:path';
import { isClean } from '../ledger/history.js';
import { SHORTEST_REMOVED } from '../sealed/long-texts.js';
import { PART_BYTES } from '../sealed/parts.js';
import { countedQuestions } from '../sealed/question-set.js';
import { listStored } from '../store/files.js';
import { LARGE_RUN_ROWS } from '../store/parted-files.js';
import type { Forecast } from './forecast.js';
import type { ArmPlan, Plan } from './plan.js';

/** A row's three lines without its texts: ids, hashes, times, a provider's envelope and the grader's words. */
const ROW_BYTES = 1000;
const BYTES_A_TOKEN = 4;
/** What gzip leaves of rows. */
const PACKED = 0.25;
const RUN_FILES = ['responses.jsonl', 'grades.jsonl', 'outcomes.jsonl', 'judgments.jsonl'];

export interface SealedSize {
  files: number;
  bytes: number;
  /** The length that was taken for an answer. */
  answerBytes: number;
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

const weighRun = ({ runsDir }: Plan, run: string): number =>
  sum(RUN_FILES.flatMap((name) => listStored(join(runsDir, run, name))).map((path) => statSync(path).size));

/** A row holds its answer twice: in the reply, and as the grader saw it. */
function estimateRun(plan: Plan, { settings }: ArmPlan, { calls, input, output }: Forecast): number {
  const questions = countedQuestions(plan.set);
  const sent = questions.flatMap(({ question, context }) => [
    question,
    settings.system,
    settings.access === 'context' ? context : '',
  ]);
  const removed = sum(sent.map((text = '') => (text.length < SHORTEST_REMOVED ? 0 : text.length)));
  const perRun = (tokens: number): number => (tokens * BYTES_A_TOKEN * questions.length) / calls;
  const plain = questions.length * ROW_BYTES + Math.max(0, perRun(input) - removed) + 2 * perRun(output);
  return questions.length >= LARGE_RUN_ROWS || plain > PART_BYTES ? plain * PACKED : plain;
}

/** What runs/ will hold of the study once `run` is done. An arm's own runs, where it has some, tell best. */
export function forecastSealed(plan: Plan, forecasts: Forecast[]): SealedSize {
  const { history, method, arms } = plan;
  const { text, commitments } = method.questions;
  const made = [...history.runs.keys()];
  const coming = arms.map((arm, index) => {
    const forecast = forecasts[index];
    if (!forecast?.calls) return 0;
    const known = history
      .liveRuns(arm.id)
      .findLast((run) => isClean(run) && run.start.settings === arm.settingsHash);
    return forecast.runs * (known ? weighRun(plan, known.id) : estimateRun(plan, arm, forecast));
  });
  const bytes = text.bytes + commitments.bytes + sum(made.map((run) => weighRun(plan, run))) + sum(coming);
  const runs = made.length + sum(forecasts.map((forecast) => forecast.runs));
  const calls = sum(forecasts.map((forecast) => forecast.calls));
  const answerBytes = (BYTES_A_TOKEN * sum(forecasts.map(({ output }) => output))) / (calls || 1);
  return { files: 3 + 5 * runs + Math.floor(bytes / PART_BYTES), bytes, answerBytes };
}
