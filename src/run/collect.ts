import { join } from 'node:path';
import { type ArmInput, type Responder, readUsage } from '../arms/index.js';
import type { Question } from '../schema/question.js';
import type { Exchange, Usage } from '../schema/row.js';
import type { ArmSettings } from '../schema/run.js';
import type { Budget } from './budget.js';
import { type Control, makeSignals } from './control.js';
import type { OpenRun } from './open-run.js';
import { workThrough } from './pool.js';

// A doomed run goes on until it has enough rows to show the pattern of its fault. One near its end is finished,
// since excluding a question can then make it clean.
const LEAST_ROWS = 20;
const FEW_LEFT = 30;

export interface Collecting extends Control {
  budget?: Budget;
  /** False finishes a run that is already certain to be void. */
  earlyStop?: boolean;
}

/** The only way by which a question reaches an arm. */
export function toArmInput({ id, question, choices, context, fields }: Question, arm: ArmSettings): ArmInput {
  const asked: ArmInput = { id, question };
  if (choices) asked.choices = [...choices];
  if (arm.access === 'context' && context !== undefined) asked.context = context;
  if (arm.columns) {
    asked.fields = Object.fromEntries(
      Object.entries(fields ?? {}).filter(([name]) => arm.columns?.includes(name)),
    );
  }
  return asked;
}

export const getUsage = ({ usage, protocol, reply }: Exchange): Usage | undefined =>
  usage ?? readUsage(protocol, reply);

/** Asks what the run still lacks. It gives a batch's whole time, and throws Unfinished when it must stop. */
export async function collect(
  open: OpenRun,
  responder: Responder,
  options: Collecting,
): Promise<{ ms?: number }> {
  const { plan, arm, run } = open;
  const { budget, onEvent, earlyStop = true } = options;
  const items = open.unanswered();
  const total = open.answered + items.length;
  const progress = (): void =>
    onEvent?.({ type: 'progress', study: plan.id, task: run.id, done: open.answered, total });
  const note = (text: string): void =>
    onEvent?.({ type: 'note', study: plan.id, text: `${run.id}: ${text}` });
  const own = { run: run.n, attempt: open.attempt.bind(open) };
  let hasErred = false;
  // The ledger keeps no text of a void run, so this is where its cause is told.
  const store = (id: string, exchange: Exchange): number => {
    if (exchange.error && !hasErred) note(`${id} ended in an error. ${exchange.error.message}`);
    hasErred ||= exchange.error !== undefined;
    return open.store(id, exchange);
  };
  progress();

  if (responder.askAll) {
    const all = items.map((question) => toArmInput(question, arm.settings));
    budget?.book(arm, all);
    const signals = makeSignals(options);
    const save: (...row: Parameters<OpenRun['save']>) => void = (id, exchange) => {
      if (!open.has(id)) store(id, exchange);
      open.gradeStored();
      progress();
    };
    const folder = join(open.folder, 'batch');
    return responder.askAll(all, { ...own, ...signals, folder, save, tell: note }).finally(signals.dispose);
  }

  // Grading waits until the next calls are on their way, so the endpoint never waits for it.
  let turn: NodeJS.Immediate | undefined;
  let fault: unknown;
  const grade = (): void => {
    clearImmediate(turn);
    turn = undefined;
    try {
      open.gradeStored();
    } catch (error) {
      fault ??= error;
    }
  };
  let doomed = false;
  await workThrough({
    items,
    concurrency: arm.arm.concurrency,
    control: options,
    wanted() {
      doomed ||=
        earlyStop && open.answered >= LEAST_ROWS && total - open.answered > FEW_LEFT && open.certainlyVoid;
      return !doomed && !fault;
    },
    async work(question, { signal, draining }) {
      const asked = toArmInput(question, arm.settings);
      const call = async (): Promise<Usage | undefined> => {
        const exchange = await responder.ask(asked, { run: own.run, attempt: own.attempt, signal, draining });
        // An arm in this process may never let the event loop turn.
        if (store(asked.id, exchange) > arm.arm.concurrency) grade();
        else turn ??= setImmediate(grade);
        progress();
        return budget && getUsage(exchange);
      };
      await (budget ? budget.spend(arm, asked, call) : call());
    },
  }).finally(grade);
  if (fault) throw fault;
  if (doomed) note(`stopped after ${open.answered} of ${total} questions, since it is certain to be void`);
  return {};
}
