// A scripted OpenAI-compatible server, in a process of its own: `server.js DELAY_MS`.
import { createServer } from 'node:http';

const delay = Number(process.argv[2]);
let served = 0;

const server = createServer((request, response) => {
  let body = '';
  request.on('data', (chunk) => {
    body += chunk;
  });
  request.on('end', () => {
    const content = `The figure is ${1000 + Number(/item (\d+)/.exec(body)?.[1])}.`;
    const reply = JSON.stringify({
      id: `chatcmpl-${++served}`,
      object: 'chat.completion',
      created: Math.floor(Date.now() / 1000),
      model: 'scripted',
      choices: [{ index: 0, message: { role: 'assistant', content }, finish_reason: 'stop' }],
      usage: { prompt_tokens: 30, completion_tokens: 6, total_tokens: 36 },
    });
    const send = () => response.setHeader('content-type', 'application/json').end(reply);
    if (delay > 0) setTimeout(send, delay);
    else send();
  });
});
server.listen(0, '127.0.0.1', () => process.send?.(Object(server.address()).port));
process.on('message', () => process.send?.(served));
process.on('disconnect', () => process.exit());
