// Calls of 50 ms, 64 at once, for a little over 15 s.
import { bare, print, startServer, tercetRun } from './support/measure.js';

const CALLS = 20_000;

const server = await startServer(50);
try {
  const least = bare(server.port, CALLS);
  print('bare node:http', least);
  const ours = tercetRun(server.port, CALLS, 1);
  print(
    'tercet',
    ours,
    `${((100 * least.seconds) / ours.seconds).toFixed(1)}% of the bare loop's throughput`,
  );
} finally {
  server.stop();
}
