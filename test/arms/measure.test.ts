import { describe, expect, test } from 'vitest';
import { estimateTokens, preflight, resolveSettings } from '../../src/arms/index.js';
import { ArmSettings } from '../../src/schema/run.js';
import { contextOf, scripted, thrown } from './support.js';

const MODEL = { kind: 'openai', model: 'm', baseUrl: 'http://127.0.0.1:8080/v1' };
// The first revision, since released series are found by these very settings.
const measured = (arm, study) => resolveSettings({ ...contextOf(arm, study), revision: 1 });
const TOOLS = { tools: { declare: { lookup: { parameters: { name: 'string' }, otherwise: 'Nothing.' } } } };

describe('measured settings', () => {
  // A change here starts a new series for every user's arm that has these settings.
  test('keep their wording and their shape', async () => {
    const all = {
      text: measured(MODEL),
      json: measured({
        ...MODEL,
        access: 'context',
        answerIn: 'json',
        maxOutputTokens: 64,
        temperature: 0.7,
      }),
      call: measured({ ...MODEL, answerIn: 'tool-call' }),
      native: measured({ ...MODEL, access: 'tools' }, TOOLS),
      viaJson: measured({ ...MODEL, access: 'tools', tools: { via: 'json', think: true, budget: 2 } }, TOOLS),
      command: measured(
        { kind: 'command', command: 'python3 a.py', sources: ['a.py'] },
        { files: { 'a.py': '' } },
      ),
      module: measured({ kind: 'module', module: 'a.ts', options: { k: 1 } }, { files: { 'a.ts': '' } }),
    };
    for (const one of Object.values(all)) ArmSettings.parse(one);
    await expect(`${JSON.stringify(all, null, 2)}\n`).toMatchFileSnapshot('../fixtures/arms/measured.json');
  });

  test.each([
    { model: 'other' },
    { baseUrl: 'https://api.test/v1' },
    { system: 'Be brief.' },
    { prompt: 'Q: {{question}}' },
    { temperature: 0 },
    { parameters: { top_k: 4 } },
    { maxOutputTokens: 9 },
    { api: 'responses' },
  ])('change with %o', (change) => {
    expect(measured({ ...MODEL, ...change })).not.toEqual(measured(MODEL));
  });

  test('do not change with a port, a key, limits, prices or the transport', () => {
    const operational = {
      baseUrl: 'http://me:pw@localhost:9/v1',
      apiKeyEnv: 'K',
      headers: { a: 'b' },
      concurrency: 1,
      timeoutSeconds: 1,
      retries: 1,
      tokensPerMinute: 1,
      prices: { input: 1, output: 1 },
      transport: 'batch',
    };
    expect(measured({ ...MODEL, ...operational })).toEqual(measured(MODEL));
  });

  test('follow a module’s imports, and ignore line endings', () => {
    const of = (helper) =>
      measured(
        { kind: 'module', module: 'a.ts' },
        { files: { 'a.ts': 'import "./lib/b.js";', 'lib/b.ts': helper } },
      );
    expect(of('1;\r\n')).toEqual(of('1;\n'));
    expect(of('2;\n')).not.toEqual(of('1;\n'));
  });

  test('hold a command’s folders and patterns, and no key or local path', () => {
    const files = { 'src/a.py': '', 'src/__pycache__/a.pyc': '', 'p/x.txt': '', 'p/y.md': '' };
    const command = '/opt/venv/bin/python src/a.py --api-key marker-1 --url https://me:marker-2@api.test';
    const arm = { kind: 'command', command, env: { MY_TOKEN: 'marker-3' }, sources: ['src', 'p/*.txt'] };
    const settings = measured(arm, { files });
    expect(Object.keys(settings.sources)).toEqual(['src/a.py', 'p/x.txt']);
    expect(JSON.stringify(settings)).not.toMatch(/marker|\/opt/);
  });
});

describe('prompts', () => {
  test('take columns, and never expand what a question holds', async () => {
    const { ask, server, context } = await scripted(['Oslo'], {
      system: '',
      prompt: '{{ firm }}: {{question}}',
    });
    await ask({ question: 'What is {{firm}} $& ?', fields: { firm: 'Acme' } });
    expect(server.requests[0].messages).toEqual([{ role: 'user', content: 'Acme: What is {{firm}} $& ?' }]);
    expect(resolveSettings(context).columns).toEqual(['firm']);
  });

  test.each([
    ['Be exact.', 'Be exact.\n\nRecord:\nIn Oslo.\n\nQuestion: Where?'],
    ['Q: {{question}}', 'Record:\nIn Oslo.\n\nQ: Where?'],
    ['{{context}} / {{question}}', 'In Oslo. / Where?'],
  ])('get the question and the record where %j leaves them out', async (prompt, sent) => {
    const { ask, server } = await scripted(['Oslo'], { access: 'context', prompt });
    await ask({ context: 'In Oslo.' });
    expect(server.calls[0].prompt).toBe(sent);
  });

  test('are counted, with the whole budget, in an estimate', () => {
    const context = contextOf({ ...MODEL, access: 'context', maxOutputTokens: 64 });
    const { input, output } = estimateTokens(context, { id: 'q', question: '?', context: 'x'.repeat(4000) });
    expect([Math.floor(input / 100), output]).toEqual([10, 64]);
  });
});

test.each([
  ['leaking-column', { prompt: '{{question}} {{reference}}' }],
  ['leaking-column', { prompt: '{{context}} {{question}}' }],
  ['bad-parameter', { parameters: { stream: true } }],
  ['bad-parameter', { parameters: { api_key: 'x' } }],
  ['bad-parameter', { parameters: { max_tokens: 9 }, maxOutputTokens: 8 }],
  ['bad-url', { baseUrl: 'localhost:8080' }],
  ['bad-header', { headers: { a: 'b\nc' } }],
  ['no-tools', { access: 'tools' }],
  ['conflicting-settings', { tools: {} }],
  ['conflicting-settings', { schema: { type: 'object' } }],
])('a mistake is refused as %s before any call: %j', async (code, arm) => {
  const error = await thrown(() => preflight(contextOf({ ...MODEL, ...arm })));
  expect(error).toMatchObject({ code, where: expect.stringContaining('arms.a') });
});
