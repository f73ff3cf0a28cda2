import { join } from 'node:path';
import { canonical } from '../digest/canonical.js';
import { sha256 } from '../digest/sha256.js';
import { ALLOWANCE_MINUTES, isLater, type Timestamp, tokenPath } from '../ledger/timestamps.js';
import { describeError } from '../schema/error.js';
import { errorCode, writeBytes } from '../store/files.js';
import { type Control, makeSignals } from './control.js';
import type { Plan } from './plan.js';

/** How long work waits for an authority, and how long one that kept it waiting is then left alone. */
const PATIENCE_SECONDS = 5;
const REST_MS = 60_000;

const restingUntil = new Map<string, number>();
/** Studies whose present gap has had its warning. */
const warned = new WeakSet<Plan>();

class Silence extends Error {}

async function fetchReply(url: URL, hash: string, seconds: number, control: Control): Promise<Uint8Array> {
  const { makeRequest } = await import('../audit/time/token.js');
  const { askAuthority } = await import('./authority.js');
  const query = makeRequest(hash);
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(new Silence(`it sent no token in ${seconds} s`)), seconds * 1000);
  const { signal, dispose } = makeSignals(control);
  const interrupt = (): void => stop.abort(new Error('tercet was asked to stop'));
  if (signal.aborted) interrupt();
  signal.addEventListener('abort', interrupt);
  try {
    return await askAuthority(url, query, stop.signal);
  } catch (error) {
    const code = errorCode(error);
    throw code ? new Error(`it could not be reached (${code})`) : error;
  } finally {
    clearTimeout(timer);
    dispose();
  }
}

/** The ledger keeps a token for good, so it takes none that an audit would fail. */
async function acceptReply(reply: Uint8Array, head: string): Promise<Pick<Timestamp, 'time' | 'authority'>> {
  const { readToken, verifySigner } = await import('../audit/time/token.js');
  try {
    const token = readToken(reply);
    if (token.imprint !== sha256(head)) throw new Error('is for another hash');
    await verifySigner(token, head);
    return { time: token.time, authority: token.authority };
  } catch (error) {
    throw new Error(`its token ${describeError(error)}`);
  }
}

function requireSameClock({ history }: Plan, time: string): void {
  const now = new Date().toISOString();
  if (isLater(time, now) || isLater(now, time)) {
    throw new Error(
      `its clock says ${time} and this machine's says ${now}, which is over ${ALLOWANCE_MINUTES} minutes apart`,
    );
  }
  const early = history.ledger.lines.find(({ at }) => isLater(at, time));
  if (early)
    throw new Error(`its clock says ${time}, and line ${early.seq} of the ledger is dated ${early.at}`);
}

/** Has the ledger's last line stamped, or throws why not, in words that hold nothing of the address. */
export async function stampHead(plan: Plan, url: URL, seconds: number, control: Control): Promise<Timestamp> {
  const { ledger, history, runsDir } = plan;
  const seq = ledger.nextSeq;
  const head = canonical(history.ledger.lines.at(-1));
  const reply = await fetchReply(url, sha256(head), seconds, control);
  const { time, authority } = await acceptReply(reply, head);
  if (ledger.nextSeq !== seq) throw new Error('the ledger grew while it was asked');
  requireSameClock(plan, time);
  writeBytes(join(runsDir, tokenPath({ seq })), reply);
  ledger.append({
    type: 'timestamp',
    authority,
    time,
    token: { sha256: sha256(reply), bytes: reply.length },
  });
  return history.ledger.lines.at(-1) as Timestamp;
}

/**
 * Has the ledger's last line stamped, if site.yaml names an authority. It never throws: a failure leaves a gap, and
 * sends `control` a note. Hold the study's lock.
 */
export async function stampLedger(plan: Plan, control: Control = {}): Promise<void> {
  const { authority, history, id } = plan;
  const head = history.ledger.lines.at(-1);
  if (!authority || !head || head.type === 'timestamp') return;
  let warning = `${authority.host} sent no token a moment ago, and was not asked again`;
  if (performance.now() >= (restingUntil.get(authority.href) ?? 0)) {
    try {
      await stampHead(plan, authority, PATIENCE_SECONDS, control);
      return void warned.delete(plan);
    } catch (error) {
      if (error instanceof Silence) restingUntil.set(authority.href, performance.now() + REST_MS);
      warning = `${authority.host} gave no timestamp: ${describeError(error)}`;
    }
  }
  if (warned.has(plan)) return;
  warned.add(plan);
  const text = `ledger: ${warning}. The work goes on, and the site will show a gap. Run \`tercet stamp\` when you can.`;
  control.onEvent?.({ type: 'note', study: id, text });
}
