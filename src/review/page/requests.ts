import { timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { z } from 'zod';

const MAX_BODY_BYTES = 100_000;

/** The page shows the message to the reviewer. */
export class Refusal extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** The part of the request's path after the token, if the request comes from the review's own page. */
export function admitRequest({ method, headers, url = '' }: IncomingMessage, address: URL): string {
  // Another site's name can be pointed at this machine, and its pages can post to it.
  const isOwn = headers.origin === address.origin || (method === 'GET' && headers.origin === undefined);
  if (headers.host !== address.host || !isOwn)
    throw new Refusal(403, 'Only the page that `tercet review` opened is served.');
  const expected = Buffer.from(address.pathname);
  const given = Buffer.from(url).subarray(0, expected.length);
  if (given.length !== expected.length || !timingSafeEqual(given, expected))
    throw new Refusal(
      403,
      'This is not the address of the review. Open the one that the command printed last.',
    );
  return url.slice(expected.length).replace(/\?.*/, '');
}

export async function readBody<Body>(request: IncomingMessage, schema: z.ZodType<Body>): Promise<Body> {
  if (request.headers['content-type'] !== 'application/json') throw new Refusal(415, 'Send JSON.');
  const chunks: Buffer[] = [];
  let size = 0;
  // The excess is read and dropped: a browser that is cut off while it sends never sees the reason.
  for await (const chunk of request) {
    size += chunk.length;
    if (size <= MAX_BODY_BYTES) chunks.push(chunk);
  }
  if (size > MAX_BODY_BYTES)
    throw new Refusal(413, `That is over ${MAX_BODY_BYTES / 1000} KB. Shorten the note.`);
  try {
    return schema.parse(JSON.parse(Buffer.concat(chunks).toString()));
  } catch {
    throw new Refusal(400, 'The request is not one that the page sends.');
  }
}
