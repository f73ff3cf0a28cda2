import { createReadStream } from 'node:fs';
import { asNumber, asRecord, asText, parseJson } from '../../digest/json.js';
import { lineBatches } from '../../digest/lines.js';
import { keepStorable, readUsage, wantsNewBudgetKey } from '../http/client.js';
import { classifyFault, type Received } from '../http/faults.js';
import type { Redactor } from '../redact.js';
import type { BatchAsking } from '../responder.js';
import type { Fault } from '../retry.js';
import type { Part, Parts } from './parts.js';

const NO_RESULT: Fault = { kind: 'passing', message: 'The batch gave no result for this question.' };

/** A line of results, as the response that it stands for. */
function readReceived(line: Record<string, unknown>, whole: string): Received {
  const response = asRecord(line.response);
  const failure = line.error && (asRecord(line.error).error ? line.error : { error: line.error });
  // vLLM has also put the completion straight into `response`.
  const body = failure || response.body || response;
  const text = typeof body === 'string' ? body : '';
  const status = asNumber(response.status_code) ?? 200;
  const kept = keepStorable({ status, headers: {}, body, text: whole });
  return { ...kept, text };
}

/** Turns the lines of one part's results, in any order and from any number of files, into rows. */
export class Results {
  /** How many lines were this part's. */
  found = 0;
  private readonly faults = new Map<string, Fault>();

  constructor(
    private readonly parts: Parts,
    private readonly part: Part,
    private readonly asking: BatchAsking,
    private readonly redact: Redactor,
  ) {}

  async read(path: string): Promise<void> {
    const { tag, ids } = this.part;
    for await (const lines of lineBatches(createReadStream(path))) {
      for (const text of lines) {
        // A line that a crash cut short is no JSON, and so no result.
        const line = asRecord(text.includes(tag) ? parseJson(text.trim()) : undefined);
        const [given, index] = asText(line.custom_id).split('-');
        const id = given === tag && ('response' in line || 'error' in line) ? ids[Number(index)] : undefined;
        if (id !== undefined) this.take(id, readReceived(line, text));
      }
    }
  }

  private take(id: string, received: Received): void {
    const { parts, part, redact } = this;
    this.found++;
    const asked = parts.open.get(id);
    if (!asked) return;
    const { api } = parts.requests;
    const protocol = api.name;
    const request = parts.body(asked, part);
    const fault = classifyFault(
      received,
      api,
      redact,
      `The batch gave ${received.status === 200 ? 'a line' : `HTTP ${received.status}`}`,
    );
    const switches = fault !== undefined && wantsNewBudgetKey(fault, request);
    if (switches) parts.newBudgetKey = true;
    if (fault && (fault.kind !== 'final' || switches)) {
      this.faults.set(id, fault);
      return;
    }
    const reply = fault ? null : redact.value(received.body);
    const outcome = fault
      ? { error: { status: fault.status, message: fault.message } }
      : { usage: readUsage(protocol, reply) };
    this.asking.save(id, { at: part.at, ms: null, protocol, request, reply, ...outcome });
    parts.open.delete(id);
  }

  /** Records what the part left unanswered as failed attempts, and gives the gravest cause. */
  close(otherwise: Fault = NO_RESULT): Fault | undefined {
    const { parts, part } = this;
    const left = parts.owed(part);
    const faults = left.map((id) => {
      const fault = this.faults.get(id) ?? otherwise;
      this.asking.attempt({ id, at: part.at, ms: part.ms ?? 0, status: fault.status, error: fault.message });
      return fault;
    });
    part.unanswered = [...(part.unanswered ?? []), ...left];
    parts.keep(part);
    return [otherwise, ...faults].find(({ kind }) => kind === 'fatal' && left.length > 0) ?? faults[0];
  }
}
