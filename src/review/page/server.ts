import { randomBytes } from 'node:crypto';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { z } from 'zod';
import { describeError, TercetError } from '../../schema/error.js';
import { Label } from '../../schema/review.js';
import { listenOnLoopback } from '../../site/loopback.js';
import { buildAssets, type Content } from './assets.js';
import { admitRequest, Refusal, readBody } from './requests.js';
import { Sitting } from './sitting.js';
import type { ReviewPage } from './types.js';

export type { BlindQuestion, Mark, ReviewPage } from './types.js';

export interface ServedReview {
  url: string;
  /** The reviewer chose to finish, or to stop for now. Nothing is saved after it. */
  finished: Promise<void>;
  close(): Promise<void>;
}

// A browser keeps a note that has no label yet by port, so the same port finds it after a restart.
const USUAL_PORT = 14321;

const HEADERS = {
  'content-security-policy': [
    "default-src 'none'",
    ...['script', 'style', 'img', 'connect'].map((kind) => `${kind}-src 'self'`),
    ...['base-uri', 'form-action', 'frame-ancestors'].map((name) => `${name} 'none'`),
    "require-trusted-types-for 'script'",
  ].join('; '),
  'cache-control': 'no-store',
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
};

const MarkBody = z.strictObject({ item: z.string(), label: Label.optional(), note: z.string().optional() });
const EmptyBody = z.strictObject({});

const toJson = (value: unknown): Content => ({ type: 'application/json', text: JSON.stringify(value) });

function send(response: ServerResponse, status: number, { type, text }: Content): void {
  response.writeHead(status, { ...HEADERS, 'content-type': `${type}; charset=utf-8` }).end(text);
}

function sendError(response: ServerResponse, error: unknown): void {
  const text = error instanceof TercetError ? `${error.message} ${error.fix}` : describeError(error);
  send(response, error instanceof Refusal ? error.status : 500, { type: 'text/plain', text });
}

/** Serves the labelling page on loopback, to whoever holds the address. */
export async function serveReview(page: ReviewPage, port?: number): Promise<ServedReview> {
  const assets = await buildAssets();
  const sitting = new Sitting(page);
  const server = createServer();
  const { origin, close } = await listenOnLoopback(server, USUAL_PORT, port);
  const address = new URL(`/${randomBytes(16).toString('hex')}/`, origin);
  let finish = (): void => {};
  const finished = new Promise<void>((resolve) => {
    finish = resolve;
  });

  function answerGet(path: string): Content {
    if (path === 'outline') return toJson(sitting.makeOutline());
    const index = /^questions\/(\d+)$/.exec(path)?.[1];
    if (index) return toJson(sitting.showQuestion(Number(index)));
    const asset = assets.get(path);
    if (!asset) throw new Refusal(404, 'Not found.');
    return asset;
  }

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<Content> {
    const path = admitRequest(request, address);
    if (request.method === 'GET') return answerGet(path);
    if (request.method !== 'POST') throw new Refusal(405, 'Only GET and POST are served.');
    if (path === 'mark') return toJson(sitting.markItem(await readBody(request, MarkBody)));
    if (path !== 'undo' && path !== 'finish') throw new Refusal(404, 'Not found.');
    await readBody(request, EmptyBody);
    if (path === 'undo') return toJson(sitting.undoLabel());
    sitting.end();
    // The caller may close the server at once, so the reply goes first.
    response.once('close', finish);
    return toJson(null);
  }

  server.on('request', (request, response) => {
    answer(request, response).then(
      (content) => send(response, 200, content),
      (error) => sendError(response, error),
    );
  });
  return { url: address.href, finished, close };
}
