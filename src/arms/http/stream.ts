import type { IncomingMessage } from 'node:http';
import { createParser } from 'eventsource-parser';
import { isRecord, parseJson } from '../../digest/json.js';
import type { Body, Fold } from '../protocols/api.js';
import { LostReply, type Received } from './faults.js';
import { decode, MAX_BODY_BYTES } from './transport.js';

/** Each token comes in an envelope many times its size. */
const MAX_STREAM_BYTES = 8 * MAX_BODY_BYTES;
const EVENT_STREAM = /^(?::|(?:data|event|id|retry):)/m;

/** Turns a stream's text into one body: the folded reply, or the error that it held. */
class Events {
  /** The event that ended the stream has come. */
  isOver = false;
  /** The last event, for a reply that is too deep to be stored as anything but text. */
  last = '';
  private error?: Body;
  private isDamaged = false;
  private readonly parser = createParser({ onEvent: ({ data, event }) => this.add(data, event) });

  constructor(private readonly fold: Fold) {}

  private add(data: string, name: string | undefined): void {
    if (this.isOver || !data.trim() || name === 'ping') return;
    const event = parseJson(data);
    if (name === 'error' || (isRecord(event) && (event.error || event.type === 'error'))) {
      this.error = isRecord(event) && event.error ? event : { error: event ?? data };
    } else if (isRecord(event)) {
      if (data.length > this.last.length) this.last = data;
      if (!this.fold.add(event)) return;
    } else this.isDamaged = data.trim() !== '[DONE]';
    this.isOver = true;
  }

  feed(text: string): void {
    this.parser.feed(text);
  }

  finish(): Body {
    // The last event may lack its blank line.
    this.feed('\n\n');
    const body = this.error ?? (this.isDamaged ? undefined : this.fold.finish());
    if (body) return body;
    throw new LostReply('cut', 'the stream broke off');
  }
}

/** Reads a response to a streamed request. A server may also answer with one whole body, as it does for errors. */
export function readStream(response: IncomingMessage, fold: Fold): Promise<Received> {
  const { statusCode: status = 0, headers } = response;
  const encoding = headers['content-encoding'];
  const isLive = status === 200 && !encoding && /event-stream/.test(headers['content-type'] ?? '');
  const events = new Events(fold);
  const decoder = new TextDecoder();
  const chunks: Buffer[] = [];
  let size = 0;

  function finish(): Received {
    if (!isLive) {
      const text = decode(Buffer.concat(chunks), encoding);
      const body = parseJson(text);
      if (status !== 200 || body !== undefined || !EVENT_STREAM.test(text))
        return { status, headers, text, body };
      events.feed(text);
    }
    return { status, headers, body: events.finish(), text: events.last };
  }

  return new Promise((resolve, reject) => {
    let isSettled = false;
    const attempt = (step: () => void): void => {
      try {
        if (!isSettled) step();
      } catch (error) {
        isSettled = true;
        reject(error);
        response.destroy();
      }
    };
    const settle = (): void => {
      resolve(finish());
      isSettled = true;
    };
    response.on('error', () => reject(new LostReply('cut', 'the stream broke off')));
    response.on('end', () => attempt(settle));
    response.on('data', (chunk: Buffer) =>
      attempt(() => {
        size += chunk.length;
        if (size > (isLive ? MAX_STREAM_BYTES : MAX_BODY_BYTES))
          throw new LostReply('cut', 'the reply does not end');
        if (!isLive) return void chunks.push(chunk);
        events.feed(decoder.decode(chunk, { stream: true }));
        if (events.isOver) settle();
      }),
    );
  });
}
