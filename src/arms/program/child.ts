import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { asRecord, asText, parseJson } from '../../digest/json.js';
import { onAbort } from '../deadline.js';
import { killTree, type Launch, startTree } from './process-tree.js';

const MAX_LINE = 64 << 20;
const STDERR_KEPT = 8000;
const RUBBISH_GRACE_MS = 10_000;
const EXIT_GRACE_MS = 1000;
const REPLY_KEYS = ['answer', 'response', 'text', 'output', 'toolCalls', 'error'];

export const isReply = (value: unknown): boolean =>
  typeof value === 'string' || REPLY_KEYS.some((key) => key in asRecord(value));

/** Why a process gave no reply. `what` may be stored. `output` is the program's own, and may not. */
export interface Ending {
  cause: 'exit' | 'timeout' | 'rubbish' | 'no-id' | 'stopped';
  what: string;
  output?: string;
}

export type Heard = { reply: unknown; line: string; ending?: undefined } | { ending: Ending };

/** One process of a command: JSON Lines in and out, matched by id. */
export class Child {
  ending?: Ending;
  replies = 0;
  readonly closed: Promise<void>;
  private readonly process: ChildProcessWithoutNullStreams;
  private readonly pending = new Map<string, (heard: Heard) => void>();
  private stderr = '';
  private slowestMs = 0;
  private timeout?: NodeJS.Timeout;
  private rubbish?: NodeJS.Timeout;

  /** `looksLikeReply` tells a reply that has no id from a line of logging. */
  constructor(
    private readonly launch: Launch,
    private readonly looksLikeReply: (line: unknown) => boolean = isReply,
  ) {
    const child = startTree(launch);
    this.process = child;
    const kill = (): void => killTree(child);
    process.on('exit', kill);

    let rest = '';
    child.stdout.setEncoding('utf8').on('data', (chunk: string) => {
      const lines = chunk.split('\n');
      lines[0] = rest + lines[0];
      rest = lines.pop() ?? '';
      for (const line of lines) this.hear(line);
      if (rest.length > MAX_LINE) this.end({ cause: 'rubbish', what: 'printed a line that does not end' });
    });
    child.stdout.on('end', () => this.hear(rest));
    child.stderr.setEncoding('utf8').on('data', (chunk: string) => {
      this.stderr = (this.stderr + chunk).slice(-STDERR_KEPT);
    });
    // A broken pipe means an exit, which says more.
    child.stdin.on('error', () => undefined);

    this.closed = new Promise((resolve) => {
      let late: NodeJS.Timeout | undefined;
      const gone = (what: string): void => {
        clearTimeout(late);
        process.off('exit', kill);
        this.end({ cause: 'exit', what, output: this.stderr });
        for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
        resolve();
      };
      const exited = (): void =>
        gone(child.signalCode ? `was ended by ${child.signalCode}` : `exited with code ${child.exitCode}`);
      child.on('error', (error: NodeJS.ErrnoException) => gone(`did not start (${error.code})`));
      child.on('close', exited);
      // A process that it left behind may hold the pipes open.
      child.on('exit', () => {
        late = setTimeout(exited, EXIT_GRACE_MS);
      });
    });
  }

  ask<Request extends { id: string }>(request: Request, signal: AbortSignal): Promise<Heard> {
    if (this.ending) return Promise.resolve({ ending: this.ending });
    return new Promise((resolve) => {
      const began = performance.now();
      if (this.pending.size === 0) this.watch();
      const forget = onAbort(signal, () => this.end({ cause: 'stopped', what: 'was stopped' }));
      this.pending.set(request.id, (heard) => {
        forget();
        const [oldest] = this.pending.keys();
        this.pending.delete(request.id);
        if (this.pending.size === 0) clearTimeout(this.timeout);
        else if (oldest === request.id) this.timeout?.refresh();
        this.slowestMs = Math.max(this.slowestMs, performance.now() - began);
        resolve(heard);
      });
      this.process.stdin.write(`${JSON.stringify(request)}\n`);
    });
  }

  /** Only the oldest question is on the clock, since a program may take its questions in turn. */
  private watch(): void {
    const { timeoutMs } = this.launch;
    const what = `gave no reply in ${timeoutMs / 1000} s`;
    this.timeout = setTimeout(() => this.end({ cause: 'timeout', what, output: this.stderr }), timeoutMs);
  }

  private hear(line: string): void {
    if (this.ending || this.pending.size === 0 || line.trim() === '') return;
    const reply = parseJson(line.replace(/^\uFEFF/, ''));
    const record = asRecord(reply);
    if (record.id === undefined && this.looksLikeReply(reply) && this.pending.size > 1) {
      this.end({ cause: 'no-id', what: 'replied without an id while several questions were open' });
      return;
    }
    const [first] = this.pending.values();
    const resolve =
      record.id === undefined ? this.looksLikeReply(reply) && first : this.pending.get(asText(record.id));
    clearTimeout(this.rubbish);
    if (resolve) {
      this.replies++;
      resolve({ reply, line });
      return;
    }
    // A stray line of logging is harmless. One that silence follows was probably meant as the reply.
    this.rubbish = setTimeout(
      () =>
        this.end({
          cause: 'rubbish',
          what: 'printed a line that is no reply, and then nothing',
          output: line,
        }),
      Math.max(RUBBISH_GRACE_MS, 5 * this.slowestMs),
    );
  }

  private end(ending: Ending): void {
    if (this.ending) return;
    this.ending = ending;
    clearTimeout(this.rubbish);
    killTree(this.process);
    for (const resolve of this.pending.values()) resolve({ ending });
  }

  /** Closes its input, and gives it a moment to leave by itself. */
  async close(): Promise<void> {
    this.process.stdin.end();
    const timer = setTimeout(() => this.end({ cause: 'stopped', what: 'was stopped' }), EXIT_GRACE_MS);
    await this.closed;
    clearTimeout(timer);
  }
}
