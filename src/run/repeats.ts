import { join } from 'node:path';
import { type Responder, Unfinished } from '../arms/index.js';
import { asRecord, parseJson } from '../digest/json.js';
import { isClean } from '../ledger/history.js';
import { type Exchange, ResponseRow } from '../schema/row.js';
import { storedLines } from '../store/files.js';
import type { OpenRun } from './open-run.js';
import { type ArmPlan, isPending, type Plan } from './plan.js';

const CODE = 'identical-answers';
/** A second run stops once its first answers are the first run's, if enough of it is left to be worth saving. */
const COMPARED = 20;
const FEW_LEFT = 30;
/** The rows of the first run among which those are looked for. */
const MOST_READ = 2000;

/** The setting that takes chance out of an arm's answers, unless the arm says that it expects as much. */
function findFixedSetting({ arm }: ArmPlan): string | undefined {
  if (arm.deterministic || arm.kind === 'imported') return undefined;
  const { parameters } = asRecord(arm);
  const all = {
    ...asRecord(asRecord(parameters).generationConfig),
    ...asRecord(parameters),
    ...asRecord(arm),
  };
  if (all.temperature === 0) return 'temperature 0';
  if ((all.top_k ?? all.topK) === 1) return 'a top-k of 1';
  return typeof all.seed === 'number' && all.seed >= 0 ? 'a fixed seed' : undefined;
}

const listClean = (plan: Plan, arm: ArmPlan) =>
  isPending(plan, arm) ? [] : plan.history.liveRuns(arm.id).filter(isClean);

/** For arms that may well repeat themselves, and have not yet shown that they do not. */
export function listRepeatCautions(plan: Plan, arms: ArmPlan[]): string[] {
  return arms.flatMap((arm) => {
    const setting = findFixedSetting(arm);
    if (!setting || plan.study.runs < 2 || listClean(plan, arm).length > 1) return [];
    const isSealed = [...plan.history.runs.values()].some(({ seal }) => seal);
    return (
      `${arm.id} has ${setting}. If two runs give the very same answers, the second is paid for and void, ` +
      'unless the arm says `deterministic: true`. ' +
      (isSealed
        ? 'Saying so takes an amendment.'
        : 'Say so now: once a run is sealed, it takes an amendment.')
    );
  });
}

function readWhole({ edition }: Plan, { protocol, reply }: Exchange): string {
  const { text, calls } = edition.readReply(protocol, reply);
  return JSON.stringify([text, calls.map((call) => call.arguments)]);
}

async function readFirstAnswers(plan: Plan, run: string): Promise<Map<string, string>> {
  const answers = new Map<string, string>();
  for await (const lines of storedLines(join(plan.runsDir, run, 'responses.jsonl'))) {
    for (const line of lines) {
      const row = ResponseRow.safeParse(parseJson(line)).data;
      if (row && !row.error) answers.set(row.id, readWhole(plan, row));
    }
    if (answers.size >= MOST_READ) break;
  }
  return answers;
}

/** Stops such an arm's second run, once, where it begins as a copy of the first. */
export async function watchRepeats(
  open: OpenRun,
  left: number,
  ask: Responder['ask'],
): Promise<Responder['ask']> {
  const { plan, arm } = open;
  const setting = findFixedSetting(arm);
  // A study of edition 1 may be run by a script that expects no such stop.
  if (!setting || plan.edition.number < 2 || left <= COMPARED + FEW_LEFT) return ask;
  const [first, second] = listClean(plan, arm);
  if (!first || second || open.run.pauses.some(({ cause }) => cause === CODE)) return ask;
  const before = await readFirstAnswers(plan, first.id);
  let same = 0;
  let differs = false;
  return async (asked, asking) => {
    if (same >= COMPARED && !differs) {
      const what = `With ${setting}, its first ${same} answers are the very same as in ${first.id}. If all are, it will be void.`;
      const fix =
        'Give the arm `deterministic: true`, raise `version`, and run `tercet regrade --reason TEXT`. ' +
        'Or run again as it is. Either way it continues from here.';
      throw new Unfinished({ code: CODE, what, where: plan.file.place(['arms', arm.id]), fix }, true);
    }
    const exchange = await ask(asked, asking);
    const earlier = differs || exchange.error ? undefined : before.get(asked.id);
    if (earlier === undefined) return exchange;
    differs = earlier !== readWhole(plan, exchange);
    same++;
    return exchange;
  };
}
