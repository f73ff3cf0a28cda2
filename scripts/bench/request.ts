// CPU for each request of an `openai` arm, beside a bare node:http loop and OpenAI's client as it comes.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { Agent, createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import OpenAI from 'openai';
import { openArm } from '../../src/arms/index.js';
import { Study } from '../../src/schema/study.js';

const CALLS = 10_000;
const AT_ONCE = 64;
const ROUNDS = 3;
const QUESTION = 'What was the revenue of the company in the year?';
const REPLY = JSON.stringify({
  id: 'chatcmpl-1',
  created: 1,
  model: 'm',
  choices: [{ index: 0, message: { role: 'assistant', content: '42 million' }, finish_reason: 'stop' }],
  usage: { prompt_tokens: 40, completion_tokens: 4 },
});

function serve(): void {
  const server = createServer((incoming, response) =>
    incoming.resume().on('end', () => response.setHeader('content-type', 'application/json').end(REPLY)),
  );
  server.listen(0, '127.0.0.1', () => process.send?.((server.address() as AddressInfo).port));
  process.on('disconnect', () => process.exit());
}

async function microsecondsEach(call: () => Promise<unknown>): Promise<number> {
  let left = CALLS;
  const before = process.cpuUsage();
  const worker = async (): Promise<void> => {
    while (left-- > 0) await call();
  };
  await Promise.all(Array.from({ length: AT_ONCE }, worker));
  const { user, system } = process.cpuUsage(before);
  return (user + system) / CALLS;
}

async function compare(): Promise<void> {
  const server = fork(new URL(import.meta.url), ['serve']);
  const [port] = await once(server, 'message');
  const baseUrl = `http://127.0.0.1:${port}/v1`;
  const body = { model: 'm', messages: [{ role: 'user' as const, content: QUESTION }] };
  const options = { host: '127.0.0.1', port, method: 'POST', agent: new Agent({ keepAlive: true }) };
  const client = new OpenAI({ baseURL: baseUrl, apiKey: 'unused' });
  const arms = { a: { kind: 'openai', model: 'm', baseUrl, headers: { 'x-key': 'a-key-to-redact' } } };
  const study = Study.parse({ dataset: { path: 'unused' }, arms });
  const arm = await openArm({ study, armId: 'a', dir: '.', where: 'study.yaml' });
  const { signal } = new AbortController();
  const asking = { run: 1, signal, draining: signal, attempt: console.error };

  const ways = {
    'node:http': () =>
      new Promise((resolve) =>
        request(options, (response) => {
          let text = '';
          response.on('data', (chunk) => {
            text += chunk;
          });
          response.on('end', () => resolve(JSON.parse(text)));
        }).end(JSON.stringify(body)),
      ),
    tercet: () => arm.ask({ id: 'q', question: QUESTION }, asking),
    openai: () => client.chat.completions.create(body),
  };
  let bare: number | undefined;
  for (const [name, call] of Object.entries(ways)) {
    let best = Number.POSITIVE_INFINITY;
    for (let round = 0; round < ROUNDS; round++) best = Math.min(best, await microsecondsEach(call));
    bare ??= best;
    console.log(`${name.padEnd(10)} ${best.toFixed(0).padStart(5)} µs of CPU  ${(best / bare).toFixed(1)}×`);
  }
  await arm.close();
  server.disconnect();
}

if (process.argv[2] === 'serve') serve();
else await compare();
