import { afterEach, describe, expect, test, vi } from 'vitest';
import { preflight, resolveSettings } from '../../src/arms/index.js';
import { chooseProxy } from '../../src/net/proxy.js';
import { completion, failure } from '../support/server.js';
import { contextOf, opened, scripted, served, textOf, thrown } from './support.js';

const MARKER = 'marker/7f3a+9c"1';
const MODEL = { kind: 'openai', model: 'm' };
afterEach(() => vi.unstubAllEnvs());

function useProxy(variables) {
  for (const name of ['http_proxy', 'https_proxy', 'all_proxy', 'no_proxy']) {
    vi.stubEnv(name, '');
    vi.stubEnv(name.toUpperCase(), variables[name.toUpperCase()] ?? '');
  }
}

describe('keys', () => {
  test('OpenAI’s key goes to no other address unless the study names it', async () => {
    vi.stubEnv('OPENAI_API_KEY', 'sk-real');
    const { ask, server } = await scripted(['Oslo']);
    await ask();
    expect(server.calls[0].headers.authorization).toBeUndefined();
  });

  test('Azure’s shape: the key in its own header, and the version in the query', async () => {
    vi.stubEnv('AZURE_KEY', 'azure-1234');
    const { ask, server } = await scripted(['2024-10-21'], ({ port }) => ({
      baseUrl: `http://127.0.0.1:${port}/openai/deployments/d?api-version=2024-10-21`,
      apiKeyEnv: 'AZURE_KEY',
      apiKeyHeader: 'api-key',
    }));
    expect(textOf(await ask())).toBe('2024-10-21');
    expect(server.calls[0].path).toBe('/openai/deployments/d/chat/completions?api-version=2024-10-21');
    expect(server.calls[0].headers['api-key']).toBe('azure-1234');
  });

  const places = {
    'the key': () => ({ apiKeyEnv: 'SOME_KEY' }),
    'a header': () => ({ headers: { 'x-gateway': MARKER } }),
    'a header from a variable': () => ({ headers: { authorization: `Bearer \${SOME_KEY}` } }),
    'a password': ({ url }) => ({ baseUrl: url.replace('//', `//me:${encodeURIComponent(MARKER)}@`) }),
    'a query': ({ url }) => ({ baseUrl: `${url}?key=${encodeURIComponent(MARKER)}` }),
  };
  test.each(Object.keys(places))('%s is kept out of rows, attempts, errors and settings', async (place) => {
    vi.stubEnv('SOME_KEY', MARKER);
    const { ask, attempts, context, server } = await scripted((_, { index, headers, path }) => {
      const message = `${MARKER} ${JSON.stringify(headers)} ${path}`;
      if (index === 3) return completion({ content: message, debug: { [MARKER]: headers } });
      return failure([400, 401, 500][index], { message }, { 'retry-after-ms': '0' });
    }, places[place]);
    const [refused, error, answered] = [await ask(), await thrown(ask()), await ask()];
    const kept = JSON.stringify([refused, error.message, answered, attempts, resolveSettings(context)]);
    expect(kept).not.toMatch(/marker|7f3a\W/);
    expect(kept).not.toContain(server.calls[0].headers.authorization?.split(' ')[1] ?? MARKER);
    expect(refused.error.message).toContain('[redacted]');
  });

  test('a dummy key that is also a word leaves answers alone', async () => {
    vi.stubEnv('SOME_KEY', 'anything');
    const { ask } = await scripted(['It is not anything.'], { apiKeyEnv: 'SOME_KEY' });
    expect(textOf(await ask())).toBe('It is not anything.');
  });

  test('an unset variable is named, and a key written in its place is not repeated', async () => {
    const problem = (apiKeyEnv) => thrown(() => preflight(contextOf({ ...MODEL, apiKeyEnv })));
    expect(await problem('NO_SUCH_KEY')).toMatchObject({
      message: expect.stringContaining('NO_SUCH_KEY'),
      where: 'study.yaml, arms.a.apiKeyEnv',
    });
    const { message, fix } = await problem('sk-proj-12345');
    expect(message + fix).not.toContain('12345');
  });

  test('.env gives variables as editors save it, and the environment wins', async () => {
    vi.stubEnv('FROM_FILE', undefined);
    vi.stubEnv('FROM_SHELL', 'shell');
    const files = { '../../.env': '\uFEFF# Keys\r\nexport FROM_FILE="a key"\r\nFROM_SHELL=file\r\n' };
    const arm = { apiKeyEnv: 'FROM_FILE', headers: { 'x-other': `\${FROM_SHELL}` } };
    const { ask, server } = await scripted(['Oslo'], arm, { files });
    await ask();
    expect(server.calls[0].headers).toMatchObject({ authorization: 'Bearer a key', 'x-other': 'shell' });
  });
});

describe('proxies', () => {
  test.each([
    ['https://api.test/v1', {}, true],
    ['http://api.test/v1', {}, false],
    ['http://api.test/v1', { ALL_PROXY: 'proxy.test:3128' }, true],
    ['https://127.0.0.1:8080/v1', {}, false],
    ['https://api.test/v1', { NO_PROXY: 'other, .test' }, false],
    ['https://api.test/v1', { NO_PROXY: '*' }, false],
    ['https://api.test/v1', { NO_PROXY: 'pi.test,api.test:80' }, true],
  ])('%s with %o goes through one: %s', (url, variables, isProxied) => {
    useProxy({ HTTPS_PROXY: 'http://proxy.test:3128', ...variables });
    expect(chooseProxy(new URL(url))?.host).toBe(isProxied ? 'proxy.test:3128' : undefined);
  });

  test('an http endpoint is asked through the proxy, with its password', async () => {
    const proxy = await served(() => 'Oslo');
    useProxy({ HTTP_PROXY: `http://me:pw@127.0.0.1:${proxy.port}` });
    await (await opened({ ...MODEL, baseUrl: 'http://model.test/v1' })).ask();
    expect(proxy.calls[0].path).toBe('http://model.test/v1/chat/completions');
    expect(proxy.calls[0].headers).toMatchObject({
      host: 'model.test',
      'proxy-authorization': 'Basic bWU6cHc=',
    });
  });

  test.each([403, 407])(
    'a proxy that refuses with %i stops the run, and never sees the key',
    async (status) => {
      const proxy = await served(() => undefined);
      const seen = [];
      proxy.http.on('connect', ({ url, headers }, socket) => {
        seen.push([url, headers.authorization]);
        socket.end(`HTTP/1.1 ${status} No\r\n\r\n`);
      });
      useProxy({ HTTPS_PROXY: `127.0.0.1:${proxy.port}` });
      vi.stubEnv('SOME_KEY', MARKER);
      const { ask } = await opened({ ...MODEL, baseUrl: 'https://model.test/v1', apiKeyEnv: 'SOME_KEY' });
      expect(await thrown(ask())).toMatchObject({ code: 'proxy-refused', fatal: true });
      expect(seen).toEqual([['model.test:443', undefined]]);
    },
  );
});
