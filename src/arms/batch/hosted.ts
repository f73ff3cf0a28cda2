import { rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type ArmContext, locateArm } from '../context.js';
import { TIMEOUT_SECONDS } from '../http/client.js';
import { resolveTarget, type Target } from '../http/endpoint.js';
import { pause } from '../limiter.js';
import type { Requests } from '../model/requests.js';
import { type ArmInput, type BatchAsking, Unfinished } from '../responder.js';
import { type Fault, RETRIES, Retrier, type Tried } from '../retry.js';
import { type Batch, BatchApi } from './api.js';
import { needsNewBudgetKey } from './budget-key.js';
import { type Part, Parts } from './parts.js';
import { Results } from './results.js';
import { classifyEnding, describeProgress, isOver, readDuration } from './status.js';

const FIRST_POLL_MS = 250;
const LONGEST_POLL_MS = 60_000;
/** A request to create a batch may still be on its way for this long after its sender has died. */
const SETTLE_MS = 3000;

const LEFT_RUNNING = {
  code: 'interrupted',
  what: 'It stopped waiting. The batch goes on at the provider.',
  fix: 'Run again to collect it. Nothing is submitted twice.',
};

/** One run's batch at a provider. It can be killed at any instant, and goes on from its parts. */
class Hosted {
  private readonly where: string;
  private readonly target: Target;
  private readonly retrier: Retrier;
  readonly api: BatchApi;

  constructor(
    context: ArmContext,
    private readonly parts: Parts,
    private readonly asking: BatchAsking,
  ) {
    const { arm } = parts.requests;
    this.where = locateArm(context);
    this.target = resolveTarget(arm, this.where);
    this.retrier = new Retrier({ retries: arm.retries }, this.where, () => 'A call to the Batch API');
    this.api = new BatchApi(this.target, (arm.timeoutSeconds ?? TIMEOUT_SECONDS) * 1000, asking.signal);
  }

  private stop({ message, advice }: Fault): Unfinished {
    const { code, fix } = advice ?? { code: 'batch-failed', fix: 'Run again to submit what is left.' };
    return new Unfinished({ code, what: message, where: this.where, fix }, true);
  }

  /** Makes a call, with retries. `ifMissing` is the advice for a 404. */
  private async call<T>(part: Part, ifMissing: string, work: () => Promise<Tried<T>>): Promise<T> {
    const tried = await this.retrier.run(`batch ${part.number}`, this.asking, async () => {
      const result = await work();
      const { fault } = result;
      if (fault?.status !== 404 && fault?.status !== 405) return result;
      return { fault: { ...fault, advice: { code: 'batch-not-found', fix: ifMissing } } };
    });
    if (tried.fault) throw this.stop(tried.fault);
    return tried.value;
  }

  private startOver(part: Part): string {
    return (
      `Check that the key is of the account that made the batch. ` +
      `To submit its questions again, delete ${this.parts.pathOf(part)}.`
    );
  }

  /** Creates the batch, unless an earlier try whose reply was lost has done so. */
  private async create(part: Part, fileId: string): Promise<Tried<Batch>> {
    const { parts, api } = this;
    if (part.sentAt !== undefined) {
      let found = await api.find(fileId, part.sentAt);
      const waitMs = Math.min(part.sentAt + SETTLE_MS - Date.now(), SETTLE_MS);
      if (!found.fault && !found.value && waitMs > 0) {
        await pause(waitMs, this.asking.signal);
        found = await api.find(fileId, part.sentAt);
      }
      if (found.fault) return found;
      if (found.value) return { value: found.value };
    }
    part.sentAt = Date.now();
    parts.keep(part);
    const endpoint = parts.requests.api.name === 'chat' ? '/v1/chat/completions' : '/v1/responses';
    const created = await api.create(fileId, endpoint, `tercet-${part.tag}`);
    const { status = 0, kind } = created.fault ?? {};
    if (kind === 'down' || (status >= 400 && status < 500 && ![408, 409, 499].includes(status))) {
      // It was refused, so no batch exists. The file may be why, as when it has expired.
      part.sentAt = undefined;
      if (kind === 'final' || kind === 'fatal') part.fileId = undefined;
      parts.keep(part);
    }
    return created;
  }

  private async submit(part: Part): Promise<void> {
    const { parts } = this;
    if (part.fileId === undefined) {
      const path = join(parts.folder, `tercet-${part.tag}.jsonl`);
      parts.write(part, path);
      const noApi = 'Check that the server has a Batch API, or use `transport: direct`.';
      part.fileId = await this.call(part, noApi, () => this.api.upload(path));
      parts.keep(part);
      rmSync(path);
    }
    const { fileId } = part;
    const unsure = `If the provider shows no batch of the file ${fileId}, delete ${parts.pathOf(part)} and run again.`;
    part.batchId = (await this.call(part, unsure, () => this.create(part, fileId))).id;
    part.at = new Date(part.sentAt ?? Date.now()).toISOString();
    parts.keep(part);
  }

  private async collect(part: Part, batch: Batch): Promise<Fault | undefined> {
    const results = new Results(this.parts, part, this.asking, this.target.redact);
    const path = join(this.parts.folder, 'results.jsonl');
    part.ms ??= readDuration(batch, Date.now() - Date.parse(part.at));
    this.parts.keep(part);
    // Failed lines are in a second file, even when the batch is completed.
    for (const fileId of [batch.output_file_id, batch.error_file_id]) {
      if (!fileId) continue;
      await this.call(part, this.startOver(part), () => this.api.download(fileId, path));
      await results.read(path);
      const isForeign = results.found === 0 && statSync(path).size > 1;
      rmSync(path);
      // The answers are paid for, so a file that cannot be read is no reason to ask again.
      const message = `The file ${fileId} holds none of the batch's results.`;
      const advice = { code: 'unreadable-results', fix: `Run again. ${this.startOver(part)}` };
      if (isForeign) throw this.stop({ kind: 'fatal', message, advice });
    }
    return results.close(classifyEnding(batch, this.target.redact));
  }

  /** Submits what no batch has yet, waits for every batch, and gives the causes of what they left open. */
  private async round(): Promise<Fault[]> {
    const waiting = new Set(this.parts.plan());
    for (const part of waiting) if (part.batchId === undefined) await this.submit(part);
    const { pollSeconds } = this.parts.requests.arm.batch ?? {};
    const faults: Fault[] = [];
    const told = new Map<Part, string>();
    for (let waitMs = FIRST_POLL_MS; ; waitMs = Math.min(waitMs * 1.5, LONGEST_POLL_MS)) {
      for (const part of waiting) {
        const batch = await this.call(part, this.startOver(part), () =>
          this.api.retrieve(part.batchId ?? ''),
        );
        const progress = this.target.redact.message(describeProgress(batch));
        if (told.get(part) !== progress) this.asking.tell(progress);
        told.set(part, progress);
        if (!isOver(batch)) continue;
        const fault = await this.collect(part, batch);
        if (fault) faults.push(fault);
        waiting.delete(part);
      }
      if (waiting.size === 0) return faults;
      await pause(pollSeconds ? pollSeconds * 1000 : waitMs, this.asking.draining);
      if (this.asking.draining.aborted) throw new Unfinished(LEFT_RUNNING, true);
    }
  }

  async finish(): Promise<void> {
    const { open, requests } = this.parts;
    const retries = requests.arm.retries ?? RETRIES;
    for (let spent = 0; open.size > 0; ) {
      const before = open.size;
      const faults = await this.round();
      const moved = open.size < before;
      // A full queue takes the rest, a batch at a time, and so spends no retry.
      const failures = faults.filter(({ advice }) => !(moved && advice?.code === 'batch-queue-full'));
      const cause = failures.find(({ kind }) => kind === 'fatal') ?? failures[0];
      if (cause && (cause.kind === 'fatal' || spent++ >= retries)) throw this.stop(cause);
    }
  }
}

/** Asks through OpenAI's Batch API. The time is that of the longest batch, since they run side by side. */
export async function askHosted(
  context: ArmContext,
  requests: Requests,
  open: ArmInput[],
  asking: BatchAsking,
): Promise<{ ms?: number }> {
  const parts = new Parts(asking.folder, requests, open);
  if (parts.all.length === 0)
    parts.newBudgetKey = await needsNewBudgetKey(requests, locateArm(context), asking);
  const hosted = new Hosted(context, parts, asking);
  try {
    await hosted.finish();
  } finally {
    hosted.api.close();
  }
  const times = parts.all.flatMap(({ ms }) => ms ?? []);
  return times.length > 0 ? { ms: Math.max(...times) } : {};
}
