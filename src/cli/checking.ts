import { counted } from '../audit/report/text.js';
import { computeChance, describeChance } from '../claims/chance.js';
import { formatNumber, formatValue } from '../claims/format.js';
import { describeColumns } from '../dataset/index.js';
import { refuseUnamended } from '../run/changes.js';
import { compareReadings } from '../run/dataset-cautions.js';
import { adviseExtension } from '../run/extend.js';
import { type Forecast, forecast, listCautions, probe } from '../run/forecast.js';
import { isPending, type Plan, runsLacking } from '../run/plan.js';
import { refuseRenamed } from '../run/renamed.js';
import { preflightArms, preflightJudge } from '../run/session.js';
import { describeSettingsChange } from '../run/settings-change.js';
import { gatePlan } from '../run/standing.js';
import { type ScorerTrial, tryScorer } from '../run/try-scorer.js';
import { isModelArm } from '../schema/arm.js';
import { countedQuestions } from '../sealed/question-set.js';
import { watched } from './progress.js';
import { describeOlderEdition } from './report/edition.js';
import { describePower } from './report/planning.js';
import { describeSize } from './report/size.js';
import { say, table, warn } from './terminal.js';

function forecastText({ runs, calls, input, output, cost }: Forecast, isModel: boolean): string {
  if (runs === 0) return 'nothing to run';
  const tokens = `, about ${formatNumber(input)} tokens in and up to ${formatNumber(output)} out`;
  const money = cost === undefined ? '' : `, costing up to about ${formatValue(cost, 'money')}`;
  return `${counted(runs, 'run')} to make: ${counted(calls, 'call')}${isModel || money ? tokens : ''}${money}`;
}

/** Prints what `run` would do. Gives the forecasts, and whether the grader passed its probes. */
export async function checkStudy(
  plan: Plan,
  detect?: number,
): Promise<{ forecasts: Forecast[]; sound: boolean }> {
  const { dataset, method, study } = plan;
  for (const change of await compareReadings(plan)) warn(`${plan.id}: ${change}`);
  await refuseRenamed(plan);
  refuseUnamended(plan);
  preflightArms(
    plan,
    plan.arms.filter((arm) => runsLacking(plan, arm) > 0),
  );
  preflightJudge(plan);

  const questions = countedQuestions(plan.set);
  const unanswerable = questions.filter(({ answerable }) => !answerable).length;
  const among = questions.length < dataset.total ? ` of the file's ${formatNumber(dataset.total)}` : '';
  const { probes, failures } = await watched((control) => probe(plan, control));
  const chance = computeChance(plan.set.commitments);
  const rows = [
    [
      'dataset',
      `${study.dataset.path}: ${counted(questions.length, 'question')}${among}, ${unanswerable} unanswerable`,
    ],
    ['columns', describeColumns(dataset.columns)],
    ...dataset.notes.map((note) => ['', note]),
    ...(chance ? [['chance', describeChance(chance)]] : []),
    [
      'grader',
      `${method.grader.kind}, edition ${method.edition}: ${probes - failures.length} of ${probes} probes pass`,
    ],
    ...failures.map(({ row, found }) => ['', `${row}: ${found}`]),
    ...(failures.length > 0
      ? [['', 'fix: Mend these references or the grader, or `grader-probes` will void every run.']]
      : []),
  ];
  const trials: ScorerTrial[] = [];
  for (const scorer of plan.scorers) {
    const trial = await watched((control) => tryScorer(plan, scorer, control));
    trials.push(trial);
    rows.push([`scorer ${scorer.name}`, `${scorer.method.kind}: ${trial.found}`]);
    if (trial.isBroken) rows.push(['', 'fix: Mend the scorer, or no run can be sealed.']);
  }
  const forecasts: Forecast[] = [];
  for (const arm of plan.arms) {
    const expected = await forecast(plan, arm);
    forecasts.push(expected);
    const restarts = isPending(plan, arm) && plan.history.runsOf(arm.id).length > 0;
    const note = restarts ? ` (a new series, since ${describeSettingsChange(plan, arm)})` : '';
    rows.push([`arm ${arm.id}`, forecastText(expected, isModelArm(arm.arm)) + note]);
  }
  const size = await describeSize(plan, forecasts);
  say(`${plan.id}\n${table([...rows, ['size', size.text]])}`);
  const gated = await gatePlan(plan, 'author');
  for (const line of await describePower(gated, detect)) say(line);
  for (const line of await describeOlderEdition(gated)) say(line);
  const cautions = [...listCautions(plan, gated.report), ...[...trials, size].flatMap((one) => one.cautions)];
  for (const caution of cautions) warn(`${plan.id}: ${caution}`);
  const advice = await adviseExtension(plan, plan.arms, false);
  if (advice) warn(`${plan.id}: ${advice}`);
  return { forecasts, sound: failures.length === 0 && !trials.some(({ isBroken }) => isBroken) };
}

export function totalText(forecasts: Forecast[]): string {
  const calls = forecasts.reduce((sum, one) => sum + one.calls, 0);
  const priced = forecasts.flatMap(({ cost }) => cost ?? []);
  const cost = formatValue(
    priced.reduce((sum, one) => sum + one, 0),
    'money',
  );
  const money = calls > 0 && priced.length > 0 ? `, costing up to about ${cost} where prices are given` : '';
  return `\`tercet run\` would make ${counted(calls, 'call')}${money}.`;
}
