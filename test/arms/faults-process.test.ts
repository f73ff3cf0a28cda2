import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:https';
import { connect } from 'node:net';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { lacks } from '../support/needs.js';
import { completion } from '../support/server.js';
import { armFor, jsonLines, rightAnswer, workspace } from '../support/workspace.js';
import { batchServer, echoed, promptOf } from './batch-server.js';
import { served } from './support.js';

function answered(line) {
  const body = completion({ content: rightAnswer(promptOf(line)) });
  return { ...echoed(line), response: { status_code: 200, body } };
}

describe('batches from the command line', () => {
  test('killed while waiting, the next run collects the same three batches', async () => {
    let isDone = false;
    const server = await batchServer({ answer: answered, end: () => isDone && {} });
    const space = workspace().study('s', {
      arms: { a: armFor(server, { transport: 'batch', minMsPerRow: 50 }) },
    });
    const { child, done } = space.start(['run']);
    await vi.waitFor(() => expect(server.batches).toHaveLength(3), { timeout: 60_000, interval: 1 });
    child.kill('SIGKILL');
    await done;
    isDone = true;
    expect((await space.tercet('run')).code).toBe(0);
    expect(server.batches).toHaveLength(3);
    expect(JSON.parse(space.read('runs/s/a-2/manifest.json'))).toMatchObject({ rows: 10, batchMs: 90_000 });
    expect(space.files('runs').filter((path) => path.includes('batch'))).toEqual([]);
  });

  test('one trip to a cluster serves three runs, which pass only with a waiver', async () => {
    const arm = { kind: 'openai', model: 'm', batch: { folder: '../../out' } };
    const space = workspace().study('s', { arms: { a: arm } });
    const { code, all } = await space.tercet('run');
    const files = [...all.matchAll(/run-batch -i (\S+) -o (\S+)/g)];
    expect([code, files.length]).toEqual([3, 3]);
    for (const [, input, output] of files) space.write(output, jsonLines(space.rows(input).map(answered)));
    expect((await space.tercet('run')).all).toContain('--waive time-floor');
    expect((await space.gate('s')).published).toBe(false);
    await space.tercet('run', 's', '--waive', 'time-floor');
    expect((await space.gate('s')).published).toBe(true);
  });
});

describe('a TypeScript module outside any package', () => {
  const withModule = (source) =>
    workspace({
      'content/s/arm.ts': source,
      'content/s/lib/figure.ts': 'export const figure = (id: string): number => 1000 + Number(id.slice(1));',
    }).study('s', { arms: { a: { kind: 'module', module: 'arm.ts', minMsPerRow: 0, deterministic: true } } });

  test('runs, and tercet ends though the module holds a timer', async () => {
    const space = withModule(`import type { ArmFunction } from 'tercet';
      import { figure } from './lib/figure';
      await Promise.resolve(setInterval(() => 0, 1000));
      export default (({ id }) => String(figure(id))) satisfies ArmFunction;`);
    const { code, stdout } = await space.tercet('run');
    expect(code).toBe(0);
    expect(stdout.match(/10 correct_unverified/g)).toHaveLength(3);
  });

  test.each([
    [
      'throws outside a question',
      'Promise.reject(new Error(process.env.MY_KEY))',
      /Nothing caught.*redacted/,
    ],
    ['ends the process', 'process.exit(0)', /ended before its work was done/],
  ])('that %s leaves the run unfinished', async (_, fault, message) => {
    const space = withModule(
      `export default () => { ${fault}; return new Promise((end) => setTimeout(end, 50, '1')); }`,
    );
    const { code, all } = await space.start(['run'], { MY_KEY: 'marker-1234' }).done;
    expect(code).toBe(3);
    expect(all).toMatch(message);
    expect(all).not.toContain('marker');
  });
});

test.skipIf(lacks('openssl'))('https goes through a proxy’s tunnel, with a private authority', async () => {
  const arm = {
    kind: 'openai',
    model: 'm',
    baseUrl: 'https://model.test/v1',
    minMsPerRow: 0,
    concurrency: 2,
  };
  const space = workspace().study('s', { arms: { a: arm } });
  const request = 'req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=model.test';
  execFileSync('openssl', request.split(' '), { cwd: space.root, stdio: 'ignore' });
  const model = await served((_, { prompt }) => rightAnswer(prompt));
  const secure = createServer({ key: space.read('key.pem'), cert: space.read('cert.pem') }, (...call) =>
    model.http.emit('request', ...call),
  );
  await once(secure.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void secure.close());
  const proxy = await served(() => undefined);
  let tunnels = 0;
  proxy.http.on('connect', (_, socket) => {
    tunnels++;
    const far = connect(secure.address().port, '127.0.0.1', () => socket.write('HTTP/1.1 200 OK\r\n\r\n'));
    for (const [from, to] of [
      [socket, far],
      [far, socket],
    ])
      from.on('error', () => to.destroy()).pipe(to);
  });
  const env = { https_proxy: `http://127.0.0.1:${proxy.port}`, no_proxy: 'other.test' };
  expect((await space.start(['run'], env).done).all).toContain('NODE_EXTRA_CA_CERTS');
  tunnels = 0;
  const { code } = await space.start(['run'], { ...env, NODE_EXTRA_CA_CERTS: space.path('cert.pem') }).done;
  expect([code, model.requests.length, tunnels]).toEqual([0, 30, 2]);
});
