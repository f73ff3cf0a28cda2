import { createWriteStream, openAsBlob } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { basename } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import OpenAI from 'openai';
import type { Batch, BatchCreateParams } from 'openai/resources/batches';
import { asRecord, parseJson } from '../../digest/json.js';
import { isOutOfRoom } from '../../schema/error.js';
import type { Target } from '../http/endpoint.js';
import { classifyFault, connectionFault } from '../http/faults.js';
import { decode, Transport } from '../http/transport.js';
import { APIS } from '../protocols/index.js';
import type { Fault, Tried } from '../retry.js';

export type { Batch };

/** The client never reaches this address: its requests go through our transport, by their path. */
const PLACEHOLDER = 'http://endpoint.invalid';
/** How far a server's clock may be from ours. */
const CLOCK_SKEW_SECONDS = 86_400;

class Refused extends Error {
  constructor(readonly fault: Fault) {
    super('refused');
  }
}

/**
 * The Files and Batch APIs, through OpenAI's own client. It is lent tercet's transport, so that keys,
 * headers and proxies work as in direct calls, and nothing that it reads from the environment is sent.
 */
export class BatchApi {
  private readonly transport: Transport;
  private readonly client: OpenAI;

  constructor(
    private readonly target: Target,
    private readonly timeoutMs: number,
    private readonly signal: AbortSignal,
  ) {
    this.transport = new Transport(target);
    this.client = new OpenAI({
      baseURL: PLACEHOLDER,
      apiKey: 'unused',
      maxRetries: 0,
      logLevel: 'off',
      // The transport has its own limit, on silence, so that a slow upload may take its time.
      timeout: 2 ** 31 - 1,
      fetch: Object.assign((url: unknown, init?: RequestInit) => this.fetch(String(url), init), { Response }),
    });
  }

  private async fetch(url: string, { method = 'GET', headers, body }: RequestInit = {}): Promise<Response> {
    const encoded = new Response(body);
    const given = new Headers(headers);
    const bytes = Buffer.from(await encoded.arrayBuffer());
    const sent = {
      'content-type': given.get('content-type') ?? encoded.headers.get('content-type'),
      'content-length': bytes.length > 0 && String(bytes.length),
      'idempotency-key': given.get('idempotency-key'),
    };
    const present = Object.entries(sent).flatMap(([name, value]) => (value ? [[name, value]] : []));
    const response = await this.open(
      method,
      url.slice(PLACEHOLDER.length),
      Object.fromEntries(present),
      bytes,
    );
    const text = decode(await buffer(response), response.headers['content-encoding']);
    const { id, data } = asRecord(parseJson(text));
    if (typeof id !== 'string' && !Array.isArray(data)) throw this.refusal(response, text);
    return new Response(text, { headers: { 'content-type': 'application/json' } });
  }

  private async open(
    method: string,
    path: string,
    headers: Record<string, string>,
    body?: Buffer,
  ): Promise<IncomingMessage> {
    const response = await this.transport.stream(method, path, headers, body, this.timeoutMs, this.signal);
    if ((response.statusCode ?? 0) < 300) return response;
    throw this.refusal(response, decode(await buffer(response), response.headers['content-encoding']));
  }

  private refusal({ statusCode: status = 0, headers }: IncomingMessage, text: string): Refused {
    const fault = classifyFault(
      { status, headers, text, body: parseJson(text) },
      APIS.chat,
      this.target.redact,
    );
    return new Refused(fault ?? { kind: 'fatal', message: 'The server answered as to a question.' });
  }

  private async tried<T>(work: () => Promise<T>): Promise<Tried<T>> {
    try {
      return { value: await work() };
    } catch (error) {
      const cause = error instanceof OpenAI.APIConnectionError ? (error.cause ?? error) : error;
      if (cause instanceof Refused) return { fault: cause.fault };
      // A full disk is not the server's fault.
      if (isOutOfRoom(cause)) throw cause;
      return { fault: connectionFault(cause, this.target.redact) };
    }
  }

  upload(path: string): Promise<Tried<string>> {
    return this.tried(async () => {
      const file = new File([await openAsBlob(path)], basename(path));
      return (await this.client.files.create({ purpose: 'batch', file })).id;
    });
  }

  create(fileId: string, endpoint: BatchCreateParams['endpoint'], key: string): Promise<Tried<Batch>> {
    return this.tried(() =>
      this.client.batches.create(
        { input_file_id: fileId, endpoint, completion_window: '24h' },
        { headers: { 'idempotency-key': key } },
      ),
    );
  }

  /** The batch that was made from a file at about `sinceMs` or later, if there is one. */
  find(fileId: string, sinceMs: number): Promise<Tried<Batch | undefined>> {
    return this.tried(async () => {
      const seen = new Set<string>();
      for await (const batch of this.client.batches.list({ limit: 100 })) {
        if (batch.input_file_id === fileId) return batch;
        // The list begins with the newest. A server that ignores the cursor gives its first page again.
        if (
          seen.has(batch.id) ||
          (seen.size >= 100 && batch.created_at < sinceMs / 1000 - CLOCK_SKEW_SECONDS)
        )
          break;
        seen.add(batch.id);
      }
      return undefined;
    });
  }

  retrieve(batchId: string): Promise<Tried<Batch>> {
    return this.tried(() => this.client.batches.retrieve(batchId));
  }

  /** Straight to disk, since results may be larger than memory. */
  download(fileId: string, path: string): Promise<Tried<void>> {
    return this.tried(async () => {
      const content = `/files/${encodeURIComponent(fileId)}/content`;
      const response = await this.open('GET', content, { 'accept-encoding': 'identity' });
      if (!/html/.test(response.headers['content-type'] ?? ''))
        return pipeline(response, createWriteStream(path));
      throw this.refusal(response, (await buffer(response)).toString());
    });
  }

  close(): void {
    this.transport.close();
  }
}
