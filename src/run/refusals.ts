import { appendFileSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { Unfinished } from '../arms/index.js';
import { asRecord, parseJson } from '../digest/json.js';
import { Exchange } from '../schema/row.js';
import { writeWhole } from '../store/files.js';
import type { OpenRun } from './open-run.js';

/** Refusals with no answer after them, at which the endpoint itself is tried. */
const ENOUGH_TO_TRY = 8;
/** Where the run stops before that can be done, this many alike are taken to be the endpoint's. */
const ENOUGH_TO_ASSUME = 3;

const Refusal = z.object({ status: z.int(), message: z.string() });
export type Refusal = z.infer<typeof Refusal>;

const Held = z.object({ id: z.string(), exchange: Exchange, refusal: Refusal, isPassed: z.boolean() });
/** `isPassed`: a call that began after this one began has been answered. */
type Held = z.infer<typeof Held> & { began: number; landed: number };

const toLine = (held: Held): string => `${JSON.stringify(held)}\n`;

/** The server's refusal of a row's call, or of its evidence gate's. */
export function findRefusal({ error, reply, gate }: Exchange): Refusal | undefined {
  // An error that comes with the model's own words is about those.
  if (error && reply !== null) return undefined;
  const given = error ?? (gate?.score === null ? asRecord(gate.reply).error : undefined);
  return given ? Refusal.safeParse(given).data : undefined;
}

/** A refusal's words, without the ids, counts and times that differ from call to call. */
const toWording = ({ status, message }: Refusal): string =>
  `${status} ${message.replace(/[\w-]+/g, (word) => (/\d/.test(word) ? '#' : word))}`;

/** Those whose wording at least `least` of them have. */
export function listAlike<One extends { refusal: Refusal }>(all: One[], least: number): One[] {
  const wordings = all.map(({ refusal }) => toWording(refusal));
  const counts = new Map<string, number>();
  for (const wording of wordings) counts.set(wording, (counts.get(wording) ?? 0) + 1);
  return all.filter((_, at) => (counts.get(wordings[at] ?? '') ?? 0) >= least);
}

export function stopForRefusals({ plan, arm, answered }: OpenRun, { message }: Refusal): Unfinished {
  return new Unfinished(
    {
      code: 'calls-refused',
      what: `${answered > 0 ? 'Every call is now refused' : 'Every call was refused'}. ${message}`,
      where: plan.file.place(['arms', arm.id]),
      fix:
        answered > 0
          ? "Check the account's spending limit and billing. Then run again: the answers so far are kept."
          : "Mend the setting that the server names, or check the account's spending limit. Then run again.",
    },
    true,
  );
}

/**
 * Tells a question's own refusal, which is its row's error, from one that any question would now get, which leaves
 * it open. A refusal is held until a later call shows which it is. What is not shown to be shared is stored, and
 * what is held outlives a kill, so that stopping is no way to ask a failed question again.
 */
export class Refusals {
  private held: Held[] = [];
  private calls = 0;
  private lastAnswered = 0;
  private shared?: Refusal;
  private readonly path: string;

  /** Settles what a killed process held. Call `open.unanswered()` after this. */
  constructor(
    private readonly open: OpenRun,
    private readonly store: (id: string, exchange: Exchange) => void,
  ) {
    this.path = join(open.folder, 'held.jsonl');
    if (!existsSync(this.path)) return;
    for (const line of readFileSync(this.path, 'utf8').split('\n')) {
      const one = Held.safeParse(parseJson(line)).data;
      if (one && !open.has(one.id)) this.held.push({ ...one, began: 0, landed: 0 });
    }
    this.settle();
  }

  /** Gives the ticket of a call that begins. */
  begin(): number {
    return ++this.calls;
  }

  hold(ticket: number, id: string, exchange: Exchange, refusal: Refusal): void {
    const isPassed = this.lastAnswered > ticket;
    const one = { id, exchange, refusal, isPassed, began: ticket, landed: this.calls };
    this.held.push(one);
    appendFileSync(this.path, toLine(one));
  }

  /** A call was answered, so the refusals that landed before it began were their questions' own. */
  clear(ticket: number): void {
    if (ticket > this.lastAnswered) this.lastAnswered = ticket;
    if (this.held.length === 0 || this.held.every(({ began }) => began > ticket)) return;
    for (const one of this.held) {
      if (one.landed < ticket) this.store(one.id, one.exchange);
      one.isPassed ||= one.began < ticket;
    }
    this.keep(this.held.filter(({ landed }) => landed >= ticket));
  }

  /** Whether it is time to try the endpoint. `isLast`: no other call will come to show whose they are. */
  isInDoubt(isLast: boolean): boolean {
    if (!isLast) return this.held.length >= ENOUGH_TO_TRY;
    return this.held.length > 1 || this.held.some(({ isPassed }) => !isPassed);
  }

  /** The endpoint is shown to refuse every call, by default in the words of the latest. Gives the stop. */
  blameEndpoint(refusal = this.held.at(-1)?.refusal): Unfinished | undefined {
    this.shared = refusal;
    return refusal && stopForRefusals(this.open, refusal);
  }

  private listShared(): Held[] {
    const { held, shared } = this;
    if (!shared) {
      const unpassed = held.filter(({ isPassed }) => !isPassed);
      return listAlike(unpassed, ENOUGH_TO_ASSUME);
    }
    const same = held.filter(({ refusal }) => toWording(refusal) === toWording(shared));
    // Where the words differ with each call, they tell nothing apart.
    return same.length > 0 && this.open.answered > 0 ? same : held;
  }

  /** Call once nothing is in flight. What stays open is recorded as failed attempts. */
  settle(): void {
    const shared = new Set(this.listShared());
    for (const one of this.held) {
      if (shared.has(one)) recordRefused(this.open, one.id, one.exchange, one.refusal);
      else this.store(one.id, one.exchange);
    }
    this.keep([]);
  }

  private keep(held: Held[]): void {
    this.held = held;
    if (held.length > 0) writeWhole(this.path, held.map(toLine));
    else rmSync(this.path, { force: true });
  }
}

export function recordRefused(open: OpenRun, id: string, { at, ms }: Exchange, refusal: Refusal): void {
  open.attempt({ id, at, ms: ms ?? 0, status: refusal.status, error: refusal.message });
}
