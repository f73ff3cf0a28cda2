import { once } from 'node:events';
import { createServer, Socket } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openRoute } from '../../src/net/route.js';

test.each([
  ['a first HTTPS call', (port) => openRoute(new URL(`https://127.0.0.1:${port}`), undefined)],
  ['a proxied call', (port) => openRoute(new URL('https://model.test'), new URL(`http://127.0.0.1:${port}`))],
])('%s has TCP keep-alive before any reply', async (_, open) => {
  // It opens a tunnel when asked, and is otherwise silent.
  const server = createServer((socket) =>
    socket
      .on('error', () => undefined)
      .on('data', (data) => {
        if (data.includes('CONNECT')) socket.write('HTTP/1.1 200 OK\r\n\r\n');
      }),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const watch = vi.spyOn(Socket.prototype, 'setKeepAlive');
  const route = open(server.address().port);
  const request = route.request('POST', '/', {}).on('error', () => undefined);
  onTestFinished(() => {
    watch.mockRestore();
    request.destroy();
    route.close();
    server.close();
  });
  request.end();
  const [socket] = await once(request, 'socket');
  await vi.waitFor(() =>
    expect(watch.mock.calls[watch.mock.contexts.indexOf(socket)]).toEqual([true, 30_000]),
  );
});
