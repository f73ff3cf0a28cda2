// Loaded into each measured process. It reports the peak memory, and keeps a peer's telemetry on this machine.
import { appendFileSync } from 'node:fs';
import { Socket } from 'node:net';

const { connect } = Socket.prototype;
/** @this {import('node:net').Socket} @param {unknown[]} args */
Socket.prototype.connect = function (...args) {
  const [first, second] = args.flat();
  const host = typeof first === 'object' ? Object(first).host : second;
  if (typeof host !== 'string' || host === '127.0.0.1') return Reflect.apply(connect, this, args);
  process.nextTick(() => this.destroy(new Error('A benchmark talks only to its own server.')));
  return this;
};

process.on('exit', () => {
  const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
  appendFileSync(String(process.env.BENCH_USAGE), `${maxRSS} ${userCPUTime + systemCPUTime}\n`);
});
