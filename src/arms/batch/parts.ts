import { randomBytes } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { parseJson } from '../../digest/json.js';
import { TercetError } from '../../schema/error.js';
import { writeWhole } from '../../store/files.js';
import { withNewBudgetKey } from '../http/client.js';
import type { Requests } from '../model/requests.js';
import type { Body } from '../protocols/api.js';
import type { ArmInput } from '../responder.js';

/** OpenAI's limits for one batch. A cluster has none. */
const HOSTED = { maxRequests: 50_000, maxBytes: 200_000_000 };
const STATE = /^part-\d+\.json$/;
const LINES_PER_WRITE = 500;

/** One file of requests, and how far it has got. Each step is on disk before the next is taken. */
const Part = z.object({
  number: z.int(),
  /** Begins each `custom_id`, so that no other run's results can pass for these. */
  tag: z.string(),
  /** The questions, in the order of the file's lines. */
  ids: z.array(z.string()),
  at: z.string(),
  newBudgetKey: z.boolean(),
  fileId: z.string().optional(),
  /** When a request to create the batch left, of which it is not known that it failed. */
  sentAt: z.number().optional(),
  batchId: z.string().optional(),
  ms: z.number().optional(),
  /** Once its results are read: the questions that it left without an answer. */
  unanswered: z.array(z.string()).optional(),
});
export type Part = z.infer<typeof Part>;

/** The parts of one run's batch, and the questions that still lack an answer. */
export class Parts {
  readonly all: Part[];
  readonly open: Map<string, ArmInput>;
  /** The server wants `max_completion_tokens`. */
  newBudgetKey: boolean;

  constructor(
    readonly folder: string,
    readonly requests: Requests,
    open: ArmInput[],
  ) {
    mkdirSync(folder, { recursive: true });
    this.open = new Map(open.map((asked) => [asked.id, asked]));
    this.all = readdirSync(folder)
      .filter((name) => STATE.test(name))
      .map((name) => this.read(join(folder, name)))
      .sort((a, b) => a.number - b.number);
    this.newBudgetKey = this.all.some((part) => part.newBudgetKey);
  }

  private read(path: string): Part {
    const part = Part.safeParse(parseJson(readFileSync(path, 'utf8')));
    if (part.success) return part.data;
    throw new TercetError({
      code: 'damaged-batch',
      what: 'The record of a batch is damaged.',
      where: path,
      fix: 'Restore it. If you delete it instead, its questions are submitted again.',
    });
  }

  pathOf({ number }: Part): string {
    return join(this.folder, `part-${number}.json`);
  }

  keep(part: Part): void {
    writeWhole(this.pathOf(part), JSON.stringify(part));
  }

  /** The open questions that this part has answered, or still may. */
  owed({ ids, unanswered }: Part): string[] {
    const failed = new Set(unanswered);
    return ids.filter((id) => this.open.has(id) && !failed.has(id));
  }

  body(asked: ArmInput, { newBudgetKey }: Pick<Part, 'newBudgetKey'>): Body {
    const body = this.requests.answer(this.requests.opening(asked));
    return newBudgetKey ? withNewBudgetKey(body) : body;
  }

  private line(asked: ArmInput, part: Part, index: number): string {
    const url = `/v1${this.requests.api.locate(this.requests.arm.model, false)}`;
    const request = { custom_id: `${part.tag}-${index}`, method: 'POST', url, body: this.body(asked, part) };
    return `${JSON.stringify(request)}\n`;
  }

  /** Puts each open question that no part owes into a new one, and gives every part that owes an answer. */
  plan(): Part[] {
    const { batch } = this.requests.arm;
    const { maxRequests = Infinity, maxBytes = Infinity } = { ...(!batch?.folder && HOSTED), ...batch };
    const owed = new Set(this.all.flatMap((part) => this.owed(part)));
    const added: Part[] = [];
    let bytes = 0;
    for (const asked of this.open.values()) {
      if (owed.has(asked.id)) continue;
      let part = added.at(-1);
      const size = part ? Buffer.byteLength(this.line(asked, part, part.ids.length)) : 0;
      if (!part || part.ids.length >= maxRequests || bytes + size > maxBytes) {
        part = this.add();
        added.push(part);
        bytes = Buffer.byteLength(this.line(asked, part, 0));
      } else bytes += size;
      part.ids.push(asked.id);
    }
    for (const part of added) this.keep(part);
    return this.all.filter((part) => this.owed(part).length > 0);
  }

  private add(): Part {
    const part: Part = {
      number: (this.all.at(-1)?.number ?? 0) + 1,
      tag: randomBytes(6).toString('hex'),
      ids: [],
      at: new Date().toISOString(),
      newBudgetKey: this.newBudgetKey,
    };
    this.all.push(part);
    return part;
  }

  /** Writes the part's requests, in the format that OpenAI and vLLM share. */
  write(part: Part, path: string): void {
    writeWhole(path, this.pieces(part));
  }

  private *pieces(part: Part): Generator<string> {
    for (let from = 0; from < part.ids.length; from += LINES_PER_WRITE) {
      const lines = part.ids.slice(from, from + LINES_PER_WRITE).map((id, at) => {
        const asked = this.open.get(id);
        return asked ? this.line(asked, part, from + at) : '';
      });
      yield lines.join('');
    }
  }
}
