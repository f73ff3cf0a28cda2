import { asRecord, asText } from '../../digest/json.js';
import type { ArmOf } from '../../schema/arm.js';
import { type ArmContext, locateArm } from '../context.js';
import { withoutLocalPaths } from '../paths.js';
import { redactor } from '../redact.js';
import type { ArmInput, Asking, Responder } from '../responder.js';
import { type Fault, interrupted, Retrier, type Tried } from '../retry.js';
import { Child, type Ending, isReply } from './child.js';
import { planLaunch } from './launch.js';
import { classifyError, TOO_SLOW, toExchange, toRequest, toStorable } from './reply.js';

const START_UP_MS = 3000;
/** Processes that may end before the first reply of all, before the command is given up. */
const FALSE_STARTS = { exit: 4, timeout: 2, rubbish: 1 };

const PROTOCOL =
  'For each line that it reads, the command must print one line such as {"id": "q1", "answer": "…"} and flush it. ' +
  'Logs belong on standard error.';

/** Lets calls share the process, or have it alone, in the order that they came. */
class Turns {
  private sharing = 0;
  private taken = false;
  private readonly waiting: { alone: () => boolean; admit: () => void }[] = [];

  enter(alone: () => boolean): Promise<void> {
    return new Promise((admit) => {
      this.waiting.push({ alone, admit });
      this.next();
    });
  }

  leave(): void {
    if (--this.sharing === 0) this.taken = false;
    this.next();
  }

  /** The call that has the process alone lets others in. */
  share(): void {
    this.taken = false;
    this.next();
  }

  private next(): void {
    for (let first = this.waiting[0]; first && !this.taken; first = this.waiting[0]) {
      const alone = first.alone();
      if (alone && this.sharing > 0) return;
      this.taken = alone;
      this.sharing++;
      this.waiting.shift();
      first.admit();
    }
  }
}

export async function openCommand(context: ArmContext, arm: ArmOf<'command'>): Promise<Responder> {
  const { launch, secrets } = planLaunch(arm, context.dir, locateArm(context));
  const redact = redactor(secrets);
  const clean = (text: string): string => redact.message(withoutLocalPaths(text, context.dir));
  const retrier = new Retrier(arm, locateArm(context));
  const turns = new Turns();
  let child: Child | undefined;
  let childRun = -1;
  let hasAnswered = false;
  let lacksIds = false;
  /** The process is slow to reply, so its first question no longer goes alone. */
  let isSlow = false;
  const falseStarts = new Set<Child>();
  let hopeless: Fault | undefined;

  function faultOf({ cause, what, output = '' }: Ending, from: Child): Fault {
    const tail = clean(output.trim().split('\n').slice(-4).join('\n'));
    const fault: Fault = {
      kind: 'passing',
      message: `The command ${what}.`,
      detail: tail ? `It last printed: ${tail}` : undefined,
      advice: { code: 'command-failed', fix: `Mend the command, then run again. ${PROTOCOL}` },
    };
    if (cause === 'timeout') fault.lost = 'timeout';
    // One that has answered knows the protocol.
    if (cause === 'timeout' && hasAnswered) fault.advice = { code: 'command-failed', fix: TOO_SLOW };
    if (cause === 'no-id') {
      lacksIds = true;
      return { ...fault, waitMs: 0 };
    }
    // One that was working needs no rest before it starts again.
    if (from.replies > 0) return { ...fault, waitMs: 0 };
    if (cause !== 'stopped' && !hasAnswered && falseStarts.add(from).size >= FALSE_STARTS[cause])
      hopeless = { ...fault, kind: 'fatal' };
    return hopeless ?? fault;
  }

  async function converse(request: ArmInput, asking: Asking, failures: number): Promise<Tried<unknown>> {
    if (hopeless) return { fault: hopeless };
    if (asking.draining.aborted) throw interrupted();
    // Each run gets a new process, so that nothing that it remembers can answer for it.
    if (child && childRun !== asking.run) await child.close();
    if (!child || child.ending) {
      child = new Child({ ...launch, env: { ...launch.env, TERCET_RUN: String(asking.run) } });
      childRun = asking.run;
      isSlow = false;
    }
    const current = child;
    const isFirst = current.replies === 0 && failures === 0 && !lacksIds && !isSlow;
    const slow = isFirst
      ? setTimeout(() => {
          isSlow = true;
          turns.share();
        }, START_UP_MS)
      : undefined;
    const began = performance.now();
    const heard = await current.ask(request, asking.signal);
    clearTimeout(slow);
    if (heard.ending) return { fault: faultOf(heard.ending, current), began };
    hasAnswered = true;
    const { id, error, retry } = asRecord(heard.reply);
    if (id === undefined) lacksIds = true;
    if (arm.answerIn === 'text' && !isReply(heard.reply))
      return { fault: { kind: 'final', message: 'The command replied without an "answer".' }, began };
    if (!error) return { value: toStorable(heard.reply, heard.line, redact), began };
    const message = clean(`The command reported: ${asText(asRecord(error).message ?? error)}`);
    return { fault: { ...classifyError({ ...asRecord(error), retry }, 'command'), message }, began };
  }

  return {
    async ask(asked, asking) {
      const request = toRequest(asked);
      const tried = await retrier.run(asked.id, asking, async (failures) => {
        // A retry goes alone, so a question that kills the process takes no other with it twice. So does a
        // process's first question, or its start-up would count in the time of all that waited for it.
        const isNew = (): boolean =>
          !child || !!child.ending || childRun !== asking.run || (child.replies === 0 && !isSlow);
        await turns.enter(() => failures > 0 || lacksIds || isNew());
        try {
          return await converse(request, asking, failures);
        } finally {
          turns.leave();
        }
      });
      return toExchange(request, tried);
    },
    close: async () => child?.close(),
  };
}
