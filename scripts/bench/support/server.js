// A scripted OpenAI-compatible server, in a process of its own: `server.js DELAY_MS`.
import { createServer } from 'node:http';
import { explain } from './answers.js';

const delay = Number(process.argv[2]);
let served = 0;

const server = createServer((request, response) => {
  let body = '';
  request.on('data', (chunk) => {
    body += chunk;
  });
  request.on('end', () => {
    const [, kind, number] = /(item|company) (\d+)/.exec(body) ?? [];
    const content =
      kind === 'company' ? explain(Number(number), served) : `The figure is ${1000 + Number(number)}.`;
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
