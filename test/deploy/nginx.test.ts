import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { MOCK } from '../exchange/sources.js';
import { EVERY_CHECK, importing } from '../exchange/support.js';
import { lacks, ROOT } from '../support/needs.js';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Serves dist/ with the location that the manual gives, and gives its address. */
async function serve(space) {
  const [, location] = /```nginx\n(.*?)```/s.exec(readFileSync(join(ROOT, 'docs/deploy.md'), 'utf8'));
  const port = await freePort();
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (name) => `${name}_temp_path ${name};`,
  );
  space.write(
    'nginx/nginx.conf',
    `daemon off; master_process off; pid nginx.pid; events {}
    http {
      access_log off; ${temporary.join(' ')}
      server { listen 127.0.0.1:${port}; ${location.replace('/srv/www/lab/evals', space.path('dist'))} }
    }`,
  );
  const nginx = spawn('nginx', ['-p', space.path('nginx'), '-c', 'nginx.conf', '-e', 'error.log'], {
    stdio: 'inherit',
  });
  onTestFinished(() => void nginx.kill());
  const url = `http://127.0.0.1:${port}/lab/evals`;
  await vi.waitFor(() => fetch(`${url}/`), { timeout: 30_000, interval: 200 });
  return url;
}

it.skipIf(lacks('nginx'))(
  'audits a site that nginx serves compressed under a sub-path, and sees an edit there',
  async () => {
    const space = importing();
    await space.import([`${MOCK}.eval`], { waive: EVERY_CHECK });
    expect(await space.tercet('publish', '--base', '/lab/evals')).toMatchObject({ code: 0 });
    const url = await serve(space);

    const responses = 'artifacts/s/model-1/responses.jsonl';
    expect((await fetch(`${url}/${responses}`)).headers.get('content-encoding')).toBe('gzip');
    const links = [...space.read('dist/s/index.html').matchAll(/(?:href|src)="(\/[^"#]*)/g)].map(
      ([, path]) => path,
    );
    expect(links.some((path) => path.endsWith('.css'))).toBe(true);
    for (const path of new Set(links))
      expect([path, (await fetch(new URL(path, url))).status]).toEqual([path, 200]);

    const release = space.read('dist/release-hash.txt').trim();
    expect(await space.tercet('audit', url, '--expect', release, '--no-rebuild')).toMatchObject({ code: 0 });
    space.write(`dist/${responses}`, space.read(`dist/${responses}`).replace('Saturn', 'Jupiter'));
    expect(await space.tercet('audit', `${url}/`, '--no-rebuild')).toMatchObject({
      code: 1,
      stdout: expect.stringContaining(responses),
    });
  },
);
