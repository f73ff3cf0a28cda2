import type { ArmInput, Asking, Responder } from '../arms/index.js';
import type { Question } from '../schema/question.js';
import type { Attempt, Exchange } from '../schema/row.js';
import type { ArmSettings } from '../schema/run.js';
import { askWithin } from './budget.js';
import { collectBatch } from './collect-batch.js';
import type { Control } from './control.js';
import type { OpenRun } from './open-run.js';
import { workThrough } from './pool.js';
import { findRefusal, Refusals } from './refusals.js';
import { watchRepeats } from './repeats.js';
import { tryEndpoint } from './try-endpoint.js';
import { watchPassages } from './unread-passages.js';

// A doomed run goes on until it has enough rows to show the pattern of its fault. One near its end is finished,
// since excluding a question can then make it clean.
const LEAST_ROWS = 20;
const FEW_LEFT = 30;
/** A wait this long for a rate limit looks like a hang, unless it is told. */
const LONG_WAIT_MS = 4000;

type Signals = Pick<Asking, 'signal' | 'draining'>;

export interface Collecting extends Control {
  /** False finishes a run that is already certain to be void. */
  earlyStop?: boolean;
}

/** The only way by which a question reaches an arm. */
export function toArmInput(
  { id, question, choices, history, context, fields }: Question,
  arm: ArmSettings,
): ArmInput {
  const asked: ArmInput = { id, question };
  if (choices) asked.choices = [...choices];
  if (history) asked.history = history;
  if (arm.examples) asked.examples = arm.examples;
  if (arm.access === 'context' && context !== undefined) asked.context = context;
  if (arm.columns) {
    asked.fields = Object.fromEntries(
      Object.entries(fields ?? {}).filter(([name]) => arm.columns?.includes(name)),
    );
  }
  return asked;
}

/** Stores what a run's calls give, and tells the user of it. */
function makeKeeper(open: OpenRun, { onEvent }: Control) {
  const { plan, run } = open;
  const total = open.answered + open.unanswered().length;
  const progress = (): void =>
    onEvent?.({ type: 'progress', study: plan.id, task: run.id, done: open.answered, total });
  const note = (text: string): void =>
    onEvent?.({ type: 'note', study: plan.id, text: `${run.id}: ${text}` });
  let hasErred = false;
  let hasWaited = false;
  // The ledger keeps no text of a void run, so this is where its cause is told.
  const store = (id: string, exchange: Exchange): number => {
    if (exchange.error && !hasErred) note(`${id} ended in an error. ${exchange.error.message}`);
    hasErred ||= exchange.error !== undefined;
    return open.store(id, exchange);
  };
  const save = (id: string, exchange: Exchange): void => {
    if (!open.has(id)) store(id, exchange);
    open.gradeStored();
    progress();
  };
  const attempt = (one: Attempt): void => {
    open.attempt(one);
    if (hasWaited || one.status !== 429 || (one.waitMs ?? 0) < LONG_WAIT_MS) return;
    hasWaited = true;
    note(`waiting for a rate limit to pass. ${one.error}`);
  };
  return { total, progress, note, store, save, attempt };
}

/** Asks what the run still lacks. It gives a batch's whole time, and throws Unfinished when it must stop. */
export async function collect(
  open: OpenRun,
  responder: Responder,
  options: Collecting,
): Promise<{ ms?: number }> {
  const { plan, arm, run } = open;
  const { budget, earlyStop = true } = options;
  const { total, progress, note, store, save, attempt } = makeKeeper(open, options);
  const refusals = new Refusals(open, save);
  const items = open.unanswered();
  progress();

  if (responder.askAll) {
    const all = items.map((question) => toArmInput(question, arm.settings));
    budget?.book(arm, all);
    return collectBatch(open, responder.askAll, all, options, { run: run.n, attempt, save, tell: note });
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
  const hasAnswers = open.answered > 0 || plan.history.liveRuns(arm.id).some(({ seal }) => seal);
  const paid = watchPassages(plan, arm, askWithin(budget, arm, responder), hasAnswers ? note : undefined);
  const call = await watchRepeats(open, items.length, paid);
  const send = (question: Question, { signal, draining }: Signals): Promise<Exchange> =>
    call(toArmInput(question, arm.settings), { run: run.n, attempt, signal, draining });

  /** Gives false for a refusal. */
  async function ask(question: Question, signals: Signals): Promise<boolean> {
    const ticket = refusals.begin();
    const exchange = await send(question, signals);
    const refusal = findRefusal(exchange);
    if (refusal) {
      refusals.hold(ticket, question.id, exchange, refusal);
      return false;
    }
    // An arm in this process may never let the event loop turn.
    if (store(question.id, exchange) > arm.arm.concurrency) grade();
    else turn ??= setImmediate(grade);
    refusals.clear(ticket);
    progress();
    return true;
  }

  let taken = 0;
  const early = new Set<Question>();
  let trying: Promise<void> | undefined;
  const resolveDoubt = (signals: Signals): Promise<void> =>
    tryEndpoint({
      open,
      refusals,
      listUnsent: () => items.slice(taken).filter((question) => !early.has(question)),
      askEarly(question) {
        early.add(question);
        return ask(question, signals);
      },
      send: (question) => send(question, signals),
    });

  let doomed = false;
  try {
    await workThrough<Question>({
      items,
      concurrency: arm.arm.concurrency,
      control: options,
      wanted() {
        doomed ||=
          earlyStop && open.answered >= LEAST_ROWS && total - open.answered > FEW_LEFT && open.certainlyVoid;
        return !doomed && !fault;
      },
      async work(question, signals) {
        taken++;
        if (!early.delete(question) && !(await ask(question, signals)) && refusals.isInDoubt(false)) {
          if (signals.draining.aborted) return;
          trying ??= resolveDoubt(signals).finally(() => {
            trying = undefined;
          });
        }
        // No worker takes another question while the endpoint is being tried.
        if (trying) await trying;
      },
    });
    if (doomed) refusals.clear(refusals.begin());
    if (!fault && refusals.isInDoubt(true))
      await workThrough({
        items: [0],
        concurrency: 1,
        control: options,
        work: (_, signals) => resolveDoubt(signals),
      });
  } finally {
    grade();
    refusals.settle();
  }
  if (fault) throw fault;
  if (doomed) note(`stopped after ${open.answered} of ${total} questions, since it is certain to be void`);
  return {};
}
