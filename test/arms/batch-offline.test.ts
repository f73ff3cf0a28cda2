import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DATA, lacksData } from '../support/needs.js';
import { echoed, jsonLines, linesOf, promptOf } from './batch-server.js';
import { batched, echoes, thrown } from './support.js';

async function offline() {
  const run = await batched({ batch: { folder: 'to cluster' } });
  const folder = join(run.context.dir, 'to cluster');
  const names = () => readdirSync(folder).filter((name) => name.endsWith('.requests.jsonl'));
  const requests = (prefix) => {
    const name = names().find((one) => new RegExp(`^${prefix}\\.\\w{6}\\.`).test(one));
    return linesOf(readFileSync(join(folder, name), 'utf8'));
  };
  const put = (name, text) => writeFileSync(join(folder, name), text);
  return Object.assign(run, { names, requests, put, out: folder, waiting: await thrown(run.go()) });
}

describe('an offline batch', () => {
  test('writes its requests once, says how to run them, and takes results under any name', async () => {
    const run = await offline();
    expect(run.waiting).toMatchObject({ code: 'awaiting-results', message: '3 requests wait for results.' });
    expect(run.waiting.fix).toMatch(
      /vllm run-batch -i '.*to cluster\/a-1\.\w+\.requests\.jsonl' -o '.*' --model m/,
    );
    await thrown(run.go());
    expect(run.names()).toHaveLength(1);
    const [first, ...rest] = run.requests('a-1').map(echoed);
    run.put('shard-0.jsonl', jsonLines(rest));
    run.put('shard-1.jsonl', `\uFEFF${JSON.stringify({ ...first, response: first.response.body })}\r\n`);
    expect(await run.go()).toEqual({});
    expect(run.answers()).toEqual(echoes(3));
  });

  test.skipIf(lacksData)('writes lines with the keys of vLLM’s own sample', async () => {
    const [sample] = linesOf(readFileSync(join(DATA, 'openai-batch/input.jsonl'), 'utf8'));
    const [line] = (await offline()).requests('a-1');
    expect(Object.keys(line)).toEqual(Object.keys(sample));
    expect(line.url).toBe(sample.url);
  });

  test('keeps what a crashed job wrote, and writes requests for the rest', async () => {
    const run = await offline();
    run.put('out.jsonl', jsonLines(run.requests('a-1').map(echoed)).slice(0, -40));
    expect((await thrown(run.go())).message).toMatch(/^1 request waits/);
    expect(run.requests('a-1.2').map(promptOf)).toEqual(['Question 2?']);
    run.put('out2.jsonl', jsonLines(run.requests('a-1.2').map(echoed)));
    await run.go();
    expect(run.answers()).toEqual(echoes(3));
  });

  test('takes the rest of a file that was still growing, and counts no answer twice', async () => {
    const run = await offline();
    const results = run.requests('a-1').map(echoed);
    run.put('out.jsonl', jsonLines(results.slice(0, 1)));
    await thrown(run.go());
    run.put('out.jsonl', jsonLines([...results, ...results]));
    await run.go();
    expect(run.answers()).toEqual(echoes(3));
  });

  test('never takes one run’s results, or its own requests, for another’s results', async () => {
    const run = await offline();
    run.put('out.jsonl', jsonLines(run.requests('a-1').map(echoed)));
    const second = await batched({}, 3, 2, run);
    await thrown(second.go());
    run.put('copy.jsonl', jsonLines(run.requests('a-2')));
    await thrown(second.go());
    expect([second.saved, second.attempts]).toEqual([[], []]);
  });

  test('reads vLLM’s errors', async () => {
    const run = await offline();
    const errors = [{ error: { message: 'Too long.', code: 400 } }, { message: 'Too long.' }, 'Too long.'];
    const lines = run
      .requests('a-1')
      .map(({ custom_id }, at) => ({ custom_id, response: { status_code: 400 }, error: errors[at] }));
    run.put('out.jsonl', jsonLines(lines));
    await run.go();
    expect(run.saved.map(({ error }) => error.message)).toEqual(
      Array(3).fill('The batch gave HTTP 400: Too long.'),
    );
  });

  test('writes the same requests again if their file is lost', async () => {
    const run = await offline();
    const before = run.requests('a-1');
    rmSync(run.out, { recursive: true });
    await thrown(run.go());
    expect(run.requests('a-1')).toEqual(before);
  });
});
