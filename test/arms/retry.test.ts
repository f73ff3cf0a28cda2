import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test, vi } from 'vitest';
import { Limiter, Pace } from '../../src/arms/limiter.js';
import { failure } from '../support/server.js';
import { scripted, textOf, thrown } from './support.js';

const NOW = { 'retry-after-ms': '0' };

describe('retries', () => {
  test.each([
    ['seconds', () => ({ 'retry-after': '1' }), 1000],
    ['milliseconds', () => ({ 'retry-after-ms': '300', 'retry-after': '60' }), 300],
    ['a date', () => ({ 'retry-after': new Date(Date.now() + 1500).toUTCString() }), 400],
  ])('wait no less than a Retry-After in %s', async (_, headers, least) => {
    const times = [];
    const { ask, attempts } = await scripted(() =>
      times.push(Date.now()) > 1 ? 'Oslo' : failure(429, {}, headers()),
    );
    await ask();
    expect(times[1] - times[0]).toBeGreaterThanOrEqual(least);
    expect(attempts[0].waitMs).toBeLessThan(2000);
  });

  test('wait for a time that only the message names', async () => {
    const { ask, attempts } = await scripted([failure(429, { message: 'Please retry in 0.6s.' }), 'Oslo']);
    await ask();
    expect(attempts[0].waitMs).toBeGreaterThanOrEqual(600);
  });

  test('back off by doubling, with jitter', async () => {
    const { ask, attempts } = await scripted([failure(500), failure(500), failure(500), 'Oslo']);
    await ask();
    for (const [at, { waitMs }] of attempts.entries()) {
      expect(waitMs).toBeGreaterThanOrEqual(125 * 2 ** at);
      expect(waitMs).toBeLessThanOrEqual(250 * 2 ** at);
    }
    expect(attempts).toHaveLength(3);
  });

  test('leave one question open when they run out, and stop everything after three in a row', async () => {
    const { ask, attempts } = await scripted([failure(503, {}, NOW)], { retries: 2 });
    const errors = [await thrown(ask()), await thrown(ask()), await thrown(ask())];
    expect(errors.map(({ fatal }) => fatal)).toEqual([false, false, true]);
    expect(errors[0]).toMatchObject({ code: 'retries-ran-out', message: expect.stringContaining('"q1"') });
    expect(attempts).toHaveLength(9);
  });

  test('end their wait when the run is draining', async () => {
    const { ask, asking, attempts, server } = await scripted([failure(429, {}, { 'retry-after': '100' })]);
    const ending = thrown(ask());
    await vi.waitFor(() => expect(attempts).toHaveLength(1), 10_000);
    asking.drain.abort();
    expect(await ending).toMatchObject({ code: 'interrupted' });
    expect(server.requests).toHaveLength(1);
  });

  test('let a call in flight finish while the run is draining, and drop it when it is stopped', async () => {
    const draining = await scripted(() => draining.asking.drain.abort() ?? 'Oslo');
    expect(textOf(await draining.ask())).toBe('Oslo');
    const stopped = await scripted(() => stopped.asking.stop.abort());
    expect(await thrown(stopped.ask())).toMatchObject({ code: 'interrupted' });
    expect(stopped.attempts).toEqual([]);
  });
});

describe('limits', () => {
  test('a server that takes 4 calls at once answers 32 workers, and refuses few calls', async () => {
    let active = 0;
    const { ask, attempts } = await scripted(async () => {
      if (active >= 4) return failure(429, {}, { 'retry-after-ms': '20' });
      active++;
      await sleep(10);
      active--;
      return 'Oslo';
    });
    let left = 300;
    const worker = async () => {
      while (left-- > 0) expect(textOf(await ask())).toBe('Oslo');
    };
    await Promise.all(Array.from({ length: 32 }, worker));
    expect(attempts.length).toBeGreaterThan(0);
    expect(attempts.length).toBeLessThan(150);
  });

  test('the bound halves once for a burst of rate limits, and grows back', () => {
    const limiter = new Limiter();
    const tickets = Array.from({ length: 16 }, () => limiter.enter());
    for (const ticket of tickets) limiter.leave(ticket, 'rate-limit');
    expect(limiter.limit).toBe(8);
    for (let call = 0; call < 100; call++) limiter.leave(limiter.enter(), 'success');
    expect(limiter.limit).toBeGreaterThan(16);
  });

  test('an allowance is spread over the minute, and corrected by true usage', () => {
    const pace = new Pace(600);
    expect([pace.book(1, 0), pace.book(10, 0), pace.book(1, 100)]).toEqual([0, 100, 1000]);
    pace.correct(-5);
    expect(pace.book(1, 100)).toBe(600);
    expect(pace.book(1, 60_000)).toBe(0);
  });

  test.each([{ requestsPerMinute: 600 }, { tokensPerMinute: 600_000, maxOutputTokens: 1000 }])(
    '%o spaces the calls',
    async (limit) => {
      const { ask } = await scripted(['Oslo'], limit);
      const began = Date.now();
      await Promise.all([ask(), ask(), ask(), ask()]);
      expect(Date.now() - began).toBeGreaterThanOrEqual(295);
    },
  );
});
