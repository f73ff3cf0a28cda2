import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { openArm, preflight } from '../../src/arms/index.js';
import { readReply } from '../../src/arms/replies.js';
import { Study } from '../../src/schema/study.js';
import { serve } from '../support/server.js';

/** The context of an arm named `a`, in a new workspace that holds `files` beside the study. */
export function contextOf(arm, { files = {}, defaults, ...study } = {}) {
  const root = mkdtempSync(join(tmpdir(), 'tercet-arms-'));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const dir = join(root, 'content', 'study');
  mkdirSync(dir, { recursive: true });
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), text);
  }
  const parsed = Study.parse({ dataset: { path: 'questions.csv' }, ...study, arms: { a: arm } });
  return { study: parsed, armId: 'a', dir, where: 'study.yaml', defaults };
}

export function askingOf(run = 1) {
  const stop = new AbortController();
  const drain = new AbortController();
  const attempts = [];
  return {
    run,
    signal: stop.signal,
    draining: drain.signal,
    attempt: (one) => attempts.push(one),
    attempts,
    stop,
    drain,
  };
}

export async function opened(arm, study) {
  const context = contextOf(arm, study);
  preflight(context);
  const responder = await openArm(context);
  onTestFinished(() => responder.close());
  const asking = askingOf();
  const ask = (asked = {}, how = asking) => responder.ask({ id: 'q1', question: 'Where?', ...asked }, how);
  return { context, responder, asking, ask, attempts: asking.attempts };
}

export async function served(script) {
  const server = await serve(script);
  onTestFinished(() => server.close());
  return server;
}

/** An `openai` arm and the scripted server behind it. A list is played in order, and its last item repeats. */
export async function scripted(script, arm = {}, study = {}) {
  const server = await served(
    Array.isArray(script) ? (_, { index }) => script[Math.min(index, script.length - 1)] : script,
  );
  const settings = typeof arm === 'function' ? arm(server) : arm;
  return {
    server,
    ...(await opened({ kind: 'openai', model: 'm', baseUrl: server.url, ...settings }, study)),
  };
}

export const textOf = (exchange) => readReply(exchange.protocol, exchange.reply).text;

/** The error that a promise or a function ends with. */
export async function thrown(work) {
  try {
    await (typeof work === 'function' ? work() : work);
  } catch (error) {
    return error;
  }
  throw new Error('Nothing was thrown.');
}

/** A batch arm with `count` questions. `go()` asks those that are open, as a new `run` would. */
export async function batched(arm, count = 3, run = 1, given) {
  const { context, responder } = given ?? (await opened({ kind: 'openai', model: 'm', ...arm }));
  const questions = Array.from({ length: count }, (_, at) => ({ id: `q${at}`, question: `Question ${at}?` }));
  const saved = [];
  const attempts = [];
  const told = [];
  const batch = { context, responder, saved, attempts, told, folder: join(context.dir, `state-${run}`) };
  batch.go = () => {
    batch.asking = {
      ...askingOf(run),
      folder: batch.folder,
      attempt: (one) => attempts.push(one),
      save: (id, exchange) => saved.push({ id, ...exchange }),
      tell: (line) => told.push(line),
    };
    const open = questions.filter(({ id }) => !saved.some((row) => row.id === id));
    return responder.askAll(open, batch.asking);
  };
  batch.answers = () => saved.map((row) => `${row.id} ${textOf(row)}`).sort();
  return batch;
}

export const echoes = (count) =>
  Array.from({ length: count }, (_, at) => `q${at} Re: Question ${at}?`).sort();
