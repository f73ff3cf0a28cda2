import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { vi } from 'vitest';
import { ROOT } from './needs.js';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Serves dist/ with the location that the manual gives, and gives its address and a way to stop. */
export async function serveByNginx(space) {
  const [, location] = /```nginx\n(.*?)```/s.exec(readFileSync(join(ROOT, 'docs/deploy.md'), 'utf8'));
  const port = await freePort();
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (name) => `${name}_temp_path ${name};`,
  );
  space.write(
    'nginx/nginx.conf',
    `daemon off; master_process off; pid nginx.pid; events {}
    http {
      types { text/html html; text/css css; text/javascript js; image/svg+xml svg; application/json json; }
      access_log off; ${temporary.join(' ')}
      server { listen 127.0.0.1:${port}; ${location.replace('/srv/www/lab/evals', space.path('dist'))} }
    }`,
  );
  const nginx = spawn('nginx', ['-p', space.path('nginx'), '-c', 'nginx.conf', '-e', 'error.log'], {
    stdio: 'inherit',
  });
  const url = `http://127.0.0.1:${port}/lab/evals`;
  await vi.waitFor(() => fetch(`${url}/`), { timeout: 30_000, interval: 200 });
  return { url, stop: () => void nginx.kill() };
}
