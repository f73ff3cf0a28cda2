import { readFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { sha256 } from '../../src/digest/sha256.js';
import { certifier, serveAuthority } from '../support/authority.js';
import { lacks } from '../support/needs.js';
import { serve } from '../support/server.js';
import { armFor, jsonLines, questions, rightAnswer, workspace } from '../support/workspace.js';

describe.skipIf(lacks('openssl'))('stamping a ledger', () => {
  const keys = certifier();
  const honest = (query) => keys.reply(query, 'Clock');
  let model;
  let events = [];

  beforeAll(async () => {
    keys.issue('root', { use: 'authority' });
    keys.issue('Clock', { issuer: 'root' });
    model = await serve((_, { prompt }) => {
      events.push('call');
      return rightAnswer(prompt);
    });
  });
  afterAll(() => model.close());
  afterEach(() => vi.useRealTimers());

  async function setUp(answer = honest, { address = (url) => url, study = {} } = {}) {
    const authority = await serveAuthority(answer);
    onTestFinished(() => authority.close());
    const space = workspace({
      'content/site.yaml': `{ accent: "#123", timestamp: { url: "${address(authority.url)}" } }`,
    });
    space.study('s', { arms: { a: armFor(model) }, ...study }, questions(2));
    const notes = [];
    const onEvent = (event) => event.type === 'note' && notes.push(event.text);
    const run = async () => (await space.run({ onEvent })).map(({ status }) => status);
    const types = () => space.rows('runs/s/ledger.jsonl').map(({ type }) => type);
    return { authority, space, notes, run, types };
  }
  const CLEAN = ['clean', 'clean', 'clean'];

  it("stamps the head before each run's first call and after its seal, and sends nothing but its hash", async () => {
    events = [];
    const { authority, space, notes, run, types } = await setUp(
      (query) => events.push('stamp') && honest(query),
      { study: { dataset: { publish: 'hashes' } } },
    );
    expect([await run(), notes]).toEqual([CLEAN, []]);
    expect(events.join(' ')).toBe('stamp call call stamp '.repeat(3).trim());
    expect(types().join(' ')).toBe(`method series${' start timestamp seal timestamp'.repeat(3)}`);
    const lines = space.read('runs/s/ledger.jsonl').split('\n');
    const stamps = space.rows('runs/s/ledger.jsonl').filter(({ type }) => type === 'timestamp');
    for (const [index, { seq, token, authority: name }] of stamps.entries()) {
      const { body, headers } = authority.calls[index];
      const hash = sha256(lines[seq - 2]);
      expect(body.toString('hex')).toBe(`3037020101302f300b06096086480165030402010420${hash}0101ff`);
      expect(Object.keys(headers).sort()).toEqual(['connection', 'content-length', 'content-type', 'host']);
      expect(sha256(readFileSync(space.path(`runs/s/timestamps/${seq - 1}.tsr`)))).toBe(token.sha256);
      expect(name).toBe('Clock');
    }
    await run();
    expect(authority.calls).toHaveLength(6);
  });

  it('asks nobody without the setting, and `stamp` says what to add', async () => {
    const { authority, space, run, types } = await setUp();
    space.write('content/site.yaml', `# timestamp: { url: ${authority.url} }\naccent: not a colour\n`);
    expect(await run()).toEqual(CLEAN);
    const { code, stderr } = await space.tercet('stamp');
    expect([code, authority.calls, types().includes('timestamp')]).toEqual([2, [], false]);
    expect(stderr).toContain('Add `timestamp: { url: ADDRESS }`');
  });

  it.each([
    ['timestamps: { url: "http://127.0.0.1/" }', /no key "timestamps"/],
    ['timestamp: http://127.0.0.1/', /"timestamp" cannot be/],
    ['timestamp:', /"timestamp" is missing or empty/],
    ['timestamp: { url: "u:pw@host/tsr" }', /^"url" cannot be this/],
  ])('stops before any call for `%s`', async (text, message) => {
    const { space, run } = await setUp();
    space.write('content/site.yaml', text);
    const before = model.calls.length;
    await expect(run()).rejects.toThrow(message);
    expect(model.calls).toHaveLength(before);
  });

  const flipLast = (bytes) => Buffer.concat([bytes.subarray(0, -1), Buffer.of(bytes.at(-1) ^ 1)]);
  it.each([
    ['drops the connection', (_, response) => void response.destroy(), 'could not be reached (ECONNRESET)'],
    ['answers 503', (_, response) => void response.writeHead(503).end(), 'answered HTTP 503'],
    ['redirects', (_, response) => void response.writeHead(307, { location: '/b' }).end(), 'HTTP 307'],
    ['answers a page', () => Buffer.from('<html>Sign in</html>'), 'is not an RFC 3161 reply'],
    ['answers a megabyte', () => Buffer.alloc(2 ** 20), 'too long'],
    ['refuses', () => honest(Buffer.from('no query')), 'was refused, with status 2'],
    ['stamps another hash', () => honest(keys.query(sha256('other'))), 'is for another hash'],
    ['signs badly', async (query) => flipLast(await honest(query)), 'signature that does not verify'],
  ])('loses no answer to an authority that %s, and says so once', async (_, answer, cause) => {
    const { space, notes, run, types } = await setUp(answer);
    expect(await run()).toEqual(CLEAN);
    expect(notes).toEqual([expect.stringContaining(cause)]);
    expect([types().includes('timestamp'), space.files('runs/s').join().includes('.tsr')]).toEqual([
      false,
      false,
    ]);
  });

  it('waits only once for an authority that never finishes its reply', async () => {
    const { authority, notes, run } = await setUp((_, response) => void response.writeHead(200).write('0'));
    expect(await run()).toEqual(CLEAN);
    expect([authority.calls.length, notes]).toEqual([1, [expect.stringContaining('no token in 5 s')]]);
  });

  it.each([-1, 1])(
    'keeps no token that would fail the audit, on a clock that is %i hour off',
    async (hours) => {
      const { notes, run, types } = await setUp();
      vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + hours * 3_600_000, shouldAdvanceTime: true });
      expect([await run(), types().includes('timestamp')]).toEqual([CLEAN, false]);
      expect(notes).toEqual([expect.stringContaining('over 5 minutes apart')]);
    },
  );

  it('writes no line that is dated before a timestamp which it follows', async () => {
    const { space, run, types } = await setUp();
    await run();
    const before = types();
    space.edit('s', (study) => Object.assign(study, { runs: 4 }));
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() - 3_600_000, shouldAdvanceTime: true });
    await expect(run()).rejects.toMatchObject({ code: 'wrong-clock' });
    expect(types()).toEqual(before);
  });

  it('stamps by hand, registering the method first, and never stores or prints a credential', async () => {
    const address = (url) => `${url.replace('//', '//user:hunter2@')}hunter2?key=hunter2`;
    const { authority, space, types } = await setUp((_, response) => void response.writeHead(401).end(), {
      address,
    });
    const refused = await space.tercet('stamp');
    expect([refused.code, types()]).toEqual([3, ['method']]);
    expect(refused.stderr).toContain('gave no timestamp: it answered HTTP 401');

    authority.answer = honest;
    const stamped = await space.tercet('stamp', 's');
    expect([stamped.code, types()]).toEqual([0, ['method', 'timestamp']]);
    expect(stamped.stdout).toMatch(/^s: Clock stamped the ledger up to line 1, at .* UTC\.\n$/);
    expect(authority.calls[1]).toMatchObject({
      url: '/hunter2?key=hunter2',
      headers: { authorization: `Basic ${btoa('user:hunter2')}` },
    });
    const stored = space.files('runs').map((path) => space.read(`runs/${path}`));
    expect([refused.all, stamped.all, ...stored].join()).not.toContain('hunter2');
  });

  it('goes through the proxy that the environment names', async () => {
    const {
      authority: proxy,
      run,
      notes,
    } = await setUp(honest, { address: () => 'http://clock.invalid/tsr' });
    onTestFinished(() => vi.unstubAllEnvs());
    for (const name of ['no_proxy', 'NO_PROXY']) vi.stubEnv(name, '');
    vi.stubEnv('http_proxy', proxy.url);
    expect([await run(), notes]).toEqual([CLEAN, []]);
    expect(proxy.calls.map(({ url }) => url)).toEqual(Array(6).fill('http://clock.invalid/tsr'));
  });

  it('stamps a pause', async () => {
    const { space, types } = await setUp();
    space.edit('s', ({ arms }) =>
      Object.assign(arms.a, { prices: { input: 1e6, output: 1e6 }, concurrency: 1 }),
    );
    expect(await space.run({ maxCost: 1 })).toMatchObject([{ status: 'unfinished' }]);
    expect(types().slice(2)).toEqual(['start', 'timestamp', 'pause', 'timestamp']);
  });

  it('stamps an amendment and an import', async () => {
    const { space, run, types } = await setUp();
    await run();
    space.edit('s', (study) => Object.assign(study, { version: '2', grader: { tolerance: 0.05 } }));
    expect((await space.tercet('regrade', '--reason', 'Looser')).code).toBe(0);
    expect(types().slice(-2)).toEqual(['method', 'timestamp']);

    space.write('out.jsonl', jsonLines(questions(2).map((one) => ({ ...one, response: one.reference }))));
    const { all } = await space.tercet('import', 'out.jsonl', '--study', 'theirs', '--arm', 'b');
    const imported = space.rows('runs/theirs/ledger.jsonl').map(({ type }) => type);
    expect(imported.slice(-2), all).toEqual(['seal', 'timestamp']);
  });
});
