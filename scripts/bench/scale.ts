// Ten times the questions, three runs each.
import { print, startServer, tercetRun } from './support/measure.js';

const server = await startServer(0);
try {
  const small = tercetRun(server.port, 10_000, 3);
  print('10,000 questions × 3', small);
  const large = tercetRun(server.port, 100_000, 3);
  print('100,000 questions × 3', large, `${(large.seconds / small.seconds).toFixed(1)} times the time`);
} finally {
  server.stop();
}
