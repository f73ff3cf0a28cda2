import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { preflight } from '../../src/arms/index.js';
import { lacks } from '../support/needs.js';
import { askingOf, contextOf, opened, textOf, thrown } from './support.js';

afterEach(() => vi.unstubAllEnvs());

/** A command whose `body` runs for each question, as `q`. `once()` is true one time over all its processes. */
function program(body, arm = {}) {
  const source = `
    import { existsSync, writeFileSync } from 'node:fs';
    import { createInterface } from 'node:readline';
    const once = () => !existsSync('done') && !writeFileSync('done', '');
    createInterface({ input: process.stdin }).on('line', (line) => {
      const q = JSON.parse(line);
      const say = (answer, more) => console.log(JSON.stringify({ id: q.id, answer, ...more }));
      ${body}
    });`;
  return opened({ kind: 'command', command: 'arm.mjs', ...arm }, { files: { 'arm.mjs': source } });
}
const many = (ask, count) =>
  Promise.all(Array.from({ length: count }, (_, at) => ask({ id: `q${at}`, question: String(at) })));
const upTo = (count) => Array.from({ length: count }, (_, at) => String(at));

describe('a command arm', () => {
  test('gets the question and its record, and nothing else that the caller holds', async () => {
    const { ask } = await program('say(line, { usage: { input: 3, output: 1 } })', { access: 'context' });
    const exchange = await ask({ context: 'In Oslo. é', reference: 'Oslo', answerable: true });
    expect(JSON.parse(textOf(exchange))).toEqual({ id: 'q1', question: 'Where?', context: 'In Oslo. é' });
    expect(exchange.usage).toEqual({ input: 3, output: 1 });
  });

  test('is one process for a run and another for the next, and is told the run and its options', async () => {
    const { ask } = await program('say([process.pid, process.env.TERCET_RUN, process.env.TERCET_OPTIONS])', {
      options: { k: 3 },
    });
    const [a, b, c] = [await ask(), await ask(), await ask({}, askingOf(2))].map(({ reply }) => reply.answer);
    expect(a).toEqual(b);
    expect(c[0]).not.toBe(a[0]);
    expect([a[1], c[1], c[2]]).toEqual(['1', '2', '{"k":3}']);
  });

  test('may answer in any order, and log between its replies', async () => {
    const { ask } = await program(
      'console.log("thinking"); setTimeout(say, 60 - q.question * 10, q.question)',
    );
    expect((await many(ask, 6)).map(textOf)).toEqual(upTo(6));
  });

  test('may leave out ids, and is then asked one question at a time', async () => {
    const { ask, attempts } = await program(
      'setTimeout(console.log, 30 - q.question * 5, JSON.stringify({ answer: q.question }))',
    );
    expect((await many(ask, 6)).map(textOf)).toEqual(upTo(6));
    expect(attempts).toEqual([]);
  });

  test.each([
    ['dies', 'process.exit(7)', /exited with code 7/],
    ['hangs', 'undefined', /no reply in 2 s/],
    ['prints rubbish', 'console.log("<<<")', /no reply/],
    [
      'dies in the middle of a line',
      `process.stdout.write('{"id":"q2","ans', () => process.exit(1))`,
      /code 1/,
    ],
  ])('is started again when it %s, and no answer is lost', async (_, fault, message) => {
    const { ask, attempts } = await program(`q.id === 'q2' && once() ? ${fault} : say(q.question)`, {
      timeoutSeconds: 2,
    });
    expect((await many(ask, 6)).map(textOf)).toEqual(upTo(6));
    expect(attempts.find(({ id }) => id === 'q2').error).toMatch(message);
  });

  test('that takes its questions in turn is not timed out for the wait', async () => {
    const sleep = 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 250)';
    const { ask, attempts } = await program(`${sleep}; say(q.question)`, { timeoutSeconds: 2 });
    expect((await many(ask, 11)).map(textOf)).toEqual(upTo(11));
    expect(attempts).toEqual([]);
  });

  test('that one question always kills answers all the others', async () => {
    const { ask } = await program(`q.id === 'q2' ? process.exit(1) : setTimeout(say, 20, 'ok')`, {
      retries: 1,
    });
    const ends = await many((asked) => ask(asked).then(textOf, ({ fatal }) => fatal), 5);
    expect(ends).toEqual(['ok', 'ok', false, 'ok', 'ok']);
  });

  test('that cannot start stops the run, and shows what it printed without storing it', async () => {
    const { ask, attempts } = await program('console.error("No module named torch"); process.exit(1)');
    const error = await thrown(ask());
    expect(error).toMatchObject({ code: 'command-failed', fatal: true });
    expect(error.message).toContain('No module named torch');
    expect(JSON.stringify(attempts)).not.toContain('torch');
  });

  test('reports an error as final, or as worth another try, without its keys or paths', async () => {
    vi.stubEnv('MY_TOKEN', 'marker-1234');
    const { ask, attempts, context } = await program(
      'say(undefined, { error: process.env.MY_TOKEN + " in " + process.cwd() + "/x.py", retry: once() })',
    );
    const { error } = await ask();
    expect(error.message).toBe('The command reported: [redacted] in x.py');
    expect(attempts).toHaveLength(1);
    expect(JSON.stringify(attempts)).not.toContain(context.dir);
  });

  test('that replies without an answer is told so', async () => {
    const { ask } = await program('say(undefined, { result: 4 })');
    expect((await ask()).error.message).toContain('without an "answer"');
  });

  test('leaves no process behind, though it ignores the end of its input', async () => {
    const { ask, responder } = await program('setInterval(() => 0, 1000); say(process.pid)');
    const pid = Number(textOf(await ask()));
    await responder.close();
    expect(() => process.kill(pid, 0)).toThrow();
  });

  test('may be a line of shell', async () => {
    const command = `while read -r line; do echo '{"answer": "Oslo"}'; done | cat`;
    expect(textOf(await (await opened({ kind: 'command', command })).ask())).toBe('Oslo');
  });

  test.skipIf(lacks('python3'))('may be the Python of the manual', async () => {
    const manual = readFileSync(join(import.meta.dirname, '../../docs/arms.md'), 'utf8');
    const files = { 'arm.py': /```python\n([^`]*)```/.exec(manual)[1] };
    const { ask } = await opened(
      { kind: 'command', command: 'python3 arm.py', access: 'context' },
      { files },
    );
    expect(textOf(await ask({ context: 'In Tromsø. It rains.' }))).toBe('In Tromsø');
  });

  test.each([
    ['no-such-program --fast', 'missing-program'],
    ['node gone.js', 'missing-file'],
  ])('`%s` is refused before any call', async (command, code) => {
    const error = await thrown(() => preflight(contextOf({ kind: 'command', command })));
    expect(error).toMatchObject({ code, where: 'study.yaml, arms.a.command' });
  });
});
