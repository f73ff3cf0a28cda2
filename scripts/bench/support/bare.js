// The least that any harness must do: `bare.js PORT CALLS AT_ONCE`.
import { Agent, request } from 'node:http';

const [port, calls = 0, atOnce = 0] = process.argv.slice(2).map(Number);
const options = {
  host: '127.0.0.1',
  port,
  method: 'POST',
  path: '/v1/chat/completions',
  agent: new Agent({ keepAlive: true }),
};
let next = 0;

async function worker() {
  while (next < calls) {
    const messages = [{ role: 'user', content: `What is the figure of item ${++next}?` }];
    await new Promise((resolve) => {
      request(options, (response) => {
        let text = '';
        response.on('data', (chunk) => {
          text += chunk;
        });
        response.on('end', () => resolve(JSON.parse(text)));
      }).end(JSON.stringify({ model: 'scripted', messages }));
    });
  }
}

await Promise.all(Array.from({ length: atOnce }, worker));
