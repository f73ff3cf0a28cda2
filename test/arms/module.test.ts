import { afterEach, describe, expect, test, vi } from 'vitest';
import { opened, textOf, thrown } from './support.js';

afterEach(() => vi.unstubAllEnvs());

const moduleOf = (source, arm = {}, study = {}) =>
  opened({ kind: 'module', module: 'arm.mjs', ...arm }, { files: { 'arm.mjs': source }, ...study });

describe('a module arm', () => {
  test('gets the question, the run and its options, and never the reference', async () => {
    const { ask } = await moduleOf(
      'export default (q, { run, options }) => ({ answer: [q, run, options] })',
      {
        options: { k: 3 },
      },
    );
    const { reply } = await ask({ reference: 'Oslo', answerable: true });
    expect(reply.answer).toEqual([{ id: 'q1', question: 'Where?' }, 1, { k: 3 }]);
  });

  test('may be a named export', async () => {
    const source = 'export const one = () => "1"; export const two = () => "2";';
    expect(textOf(await (await moduleOf(source, { module: 'arm.mjs#two' })).ask())).toBe('2');
  });

  test('cannot change the stored request', async () => {
    const { ask } = await moduleOf('export default (q) => { q.question = "Easy?"; return "Oslo"; }');
    expect((await ask()).request.question).toBe('Where?');
  });

  test('that throws gives the row an error, without its keys', async () => {
    vi.stubEnv('MY_API_KEY', 'marker-1234');
    const { ask } = await moduleOf('export default () => { throw new Error(process.env.MY_API_KEY); }');
    expect((await ask()).error).toEqual({ message: 'The module failed: [redacted]' });
  });

  test('reports a failure as a command does, unless it also answers', async () => {
    const ask = async (reply) => (await moduleOf(`export default () => (${reply})`)).ask();
    expect((await ask('{ error: "No index." }')).error).toEqual({ message: 'The module failed: No index.' });
    expect(await ask('{ answer: 3.2, error: 0.1 }')).not.toHaveProperty('error');
  });

  test.each([
    'Promise.reject({ status: 503 })',
    '{ error: { status: 503 } }',
    'Promise.reject({ retry: true })',
    'Promise.reject(new Error("fetch failed", { cause: { code: "ECONNRESET" } }))',
    'new Promise(() => 0)',
  ])('is tried again after %s', async (fault) => {
    const source = `let calls = 0; export default () => (calls++ ? "Oslo" : ${fault});`;
    const { ask, attempts } = await moduleOf(source, { timeoutSeconds: 0.2 });
    expect(textOf(await ask())).toBe('Oslo');
    expect(attempts).toHaveLength(1);
  });

  test('stops the run when its own client meets a bad key', async () => {
    const { ask } = await moduleOf('export default () => Promise.reject({ status: 401 })');
    expect(await thrown(ask())).toMatchObject({ fatal: true, fix: expect.stringContaining('key') });
  });

  test.each(['export default 3', 'import "no-such-package"; export default () => ""', 'export default ('])(
    '`%s` is refused before any question',
    async (source) => {
      expect(await thrown(moduleOf(source))).toMatchObject({ code: 'bad-module' });
    },
  );

  test('reaches a tool’s column only through a call, which is recorded', async () => {
    const { ask } = await moduleOf(
      'export default async (q, { callTool }) => ({ answer: [q.fields, await callTool("lookup")] })',
      { access: 'tools' },
      { tools: { declare: { lookup: { column: 'evidence' } } } },
    );
    const { reply, calls } = await ask({ fields: { evidence: 'Open at 9.' } });
    expect(reply.answer).toEqual([null, 'Open at 9.']);
    expect(calls).toMatchObject([{ name: 'lookup', result: 'Open at 9.' }]);
  });
});
