import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { rmSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { describe, expect, it, onTestFinished } from 'vitest';
import { audit } from '../../src/audit/node/index.js';
import { lacks } from '../support/needs.js';
import { workspace } from '../support/workspace.js';
import { Forger } from './forger.js';
import { faultsOf, hosted, SITE, written } from './site.js';

const GRADES = 'artifacts/open/steady-1/grades.jsonl';
const { files } = Forger.lean();
const without = (path) => Forger.lean().remove(path).files;
const redirect = (from, location) => (path, response) =>
  path === from && response.writeHead(302, { location }).end();

describe('a site at an address', () => {
  it('passes under a sub-path however the address ends, with the hash of its folder', async () => {
    const { url, asked } = await hosted(files, { base: '/lab/evals/' });
    const { release } = await audit(written(files).root);
    for (const given of [url.slice(0, -1), `${url}index.html#top`])
      expect(await audit(given)).toMatchObject({ ok: true, release });
    expect(asked.filter((path) => !path.startsWith('/lab/evals/'))).toEqual([]);
  });

  it('says that an address cannot reveal extra files', async () => {
    const { url } = await hosted(Forger.lean().write('extra.html', '').files);
    expect(await audit(url)).toMatchObject({
      ok: true,
      notChecked: expect.arrayContaining([expect.stringMatching(/an address cannot reveal/)]),
    });
  });

  it('follows a redirect within the origin, and tries again after a 503', async () => {
    let failures = 1;
    const { url } = await hosted(new Map([...files, ['moved', files.get(GRADES)]]), {
      first: (path, response) =>
        redirect(GRADES, '/moved')(path, response) || (failures-- > 0 && response.writeHead(503).end()),
    });
    expect(faultsOf(await audit(url))).toBe('');
  });

  it('asks again when the host closes a connection before it answers', async () => {
    let drops = 1;
    const first = (path, response) => path === GRADES && drops-- > 0 && response.destroy();
    expect(faultsOf(await audit((await hosted(files, { first })).url))).toBe('');
  });

  it('follows no redirect to another origin', async () => {
    const other = await hosted(files);
    const { url } = await hosted(files, { first: redirect(GRADES, other.url + GRADES) });
    expect(faultsOf(await audit(url))).toMatch(
      /foreign-redirect .*grades.jsonl: The host redirects to another origin/,
    );
    expect(other.asked).toEqual([]);
  });

  it('gives up on redirects without end', async () => {
    const { url } = await hosted(files, { first: redirect(GRADES, `/${GRADES}`) });
    await expect(audit(url)).rejects.toThrow(/redirects over 5 times/);
  });

  it.each([GRADES, 'open/ledger/index.html', 'SHA256SUMS'])(
    'says so when the host answers 200 with a page for a missing %s',
    async (path) => {
      const rest = without(path);
      const { url } = await hosted(rest, {
        first: (asked, response) => !rest.has(asked) && response.end(files.get('index.html')),
      });
      expect(faultsOf(await audit(url))).toContain(
        `soft-404 ${path}: The host answered 200 with an HTML page`,
      );
    },
  );

  it('names a file that the host lacks', async () => {
    expect(faultsOf(await audit((await hosted(without(GRADES))).url))).toMatch(
      /^missing-file .*grades.jsonl.* 404/,
    );
  });

  it('takes an address with no site for bad input', async () => {
    await expect(audit((await hosted(new Map())).url)).rejects.toMatchObject({ code: 'no-site' });
  });

  it.each([
    ['gzip', gzipSync],
    ['br', brotliCompressSync],
  ])('reads a file that the host packs with %s, and refuses half of it', async (encoding, pack) => {
    let packed = pack(files.get(GRADES));
    const { url } = await hosted(files, {
      first: (path, response) =>
        path === GRADES && response.writeHead(200, { 'content-encoding': encoding }).end(packed),
    });
    expect(faultsOf(await audit(url))).toBe('');
    packed = packed.subarray(0, packed.length / 2);
    await expect(audit(url)).rejects.toMatchObject({ code: 'unreachable' });
  });

  it('stops at a file that unpacks without end', async () => {
    const packed = gzipSync(Buffer.alloc(70e6, 'a'), { level: 1 });
    const { url } = await hosted(files, {
      first: (path, response) =>
        path === GRADES && response.writeHead(200, { 'content-encoding': 'gzip' }).end(packed),
    });
    await expect(audit(url)).rejects.toThrow(/larger than 64 MB/);
  });

  it('stops at a host that drips, and at one that falls silent, when its time is up', async () => {
    const { url } = await hosted(files, {
      first: (path, response) => path === GRADES && response.write('{'),
    });
    await expect(audit(url, { maxSeconds: 1 })).rejects.toMatchObject({ code: 'over-limit' });
  });
});

describe('a site behind a proxy', () => {
  /** Runs the audit's command with a loopback proxy that `prepare` scripts. */
  async function auditThrough(prepare, ...args) {
    const proxy = createServer();
    prepare(proxy);
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void proxy.close());
    const address = `http://me:pw@127.0.0.1:${proxy.address().port}`;
    const env = { http_proxy: address, https_proxy: address, no_proxy: 'other.test' };
    return workspace().start(['audit', ...args], env).done;
  }

  it('is read through it, with its password', async () => {
    const passwords = new Set();
    const relay = ({ url, headers }, response) => {
      passwords.add(headers['proxy-authorization']);
      const file = files.get(url.replace('http://site.test/', ''));
      response.writeHead(file ? 200 : 404).end(file);
    };
    const { code, all } = await auditThrough((proxy) => proxy.on('request', relay), 'http://site.test/');
    expect(code, all).toBe(0);
    expect([...passwords]).toEqual(['Basic bWU6cHc=']);
  });

  it.each([
    ['refuses the tunnel', (socket) => socket.end('HTTP/1.1 403 No\r\n\r\n'), /PROXY_REFUSED/],
    ['never answers', () => {}, /--max-seconds/],
  ])('ends with the cause when the proxy %s', async (_, answer, cause) => {
    const prepare = (proxy) => proxy.on('connect', (_, socket) => answer(socket.on('error', () => {})));
    const { code, all } = await auditThrough(prepare, 'https://site.test/', '--max-seconds', '2');
    expect([code, all]).toEqual([2, expect.stringMatching(cause)]);
  });
});

describe('a site in a folder', () => {
  it('fails with a file that SHA256SUMS does not list, and without SHA256SUMS', async () => {
    expect(faultsOf(await audit(written(files).write('open/.note', '').root))).toMatch(
      /^extra-file open\/.note/,
    );
    expect(faultsOf(await audit(written(without('SHA256SUMS')).root))).toMatch(/^missing-file SHA256SUMS/);
  });

  it.each([GRADES, 'artifacts/open'])(
    'does not follow %s when it is a link, even to the right bytes',
    async (path) => {
      const copy = written(files);
      rmSync(copy.path(path), { recursive: true });
      symlinkSync(join(SITE, path), copy.path(path));
      expect(faultsOf(await audit(copy.root))).toContain(`${path} is a symbolic link`);
    },
  );

  it.skipIf(lacks('mkfifo'))('does not wait on a pipe', async () => {
    const copy = written(without(GRADES));
    execFileSync('mkfifo', [copy.path(GRADES)]);
    expect(faultsOf(await audit(copy.root))).toMatch(/not-a-file .*grades.jsonl/);
  });

  it.each(['../outside', '/outside', 'open/../../outside', '..\\outside', '%2e%2e/outside'])(
    'does not read %s for being listed',
    async (path) => {
      const forger = Forger.lean().replace('SHA256SUMS', /$/, `${'0'.repeat(64)}  ${path}\n`);
      expect(faultsOf(await audit(written(forger.files).root))).toMatch(/^bad-path SHA256SUMS, line \d+/);
    },
  );

  it('stops at its limit on size', async () => {
    await expect(audit(SITE, { maxMegabytes: 0.1 })).rejects.toThrow(/larger than 0.1 MB/);
  });
});

describe('the command', () => {
  it('prints the release hash and exits 0, or each fault and exits 1, or exits 2 with no site', async () => {
    const broken = written(Forger.lean().replace(GRADES, '"correct"', '"\\u001b[2J\\nAudit passed"').files);
    const space = workspace();
    const [good, bad, json, none, hash] = await Promise.all([
      space.tercet('audit', SITE),
      space.tercet('audit', broken.root),
      space.tercet('audit', broken.root, '--json'),
      space.tercet('audit', '.'),
      space.tercet('audit', SITE, '--expect', 'abc'),
    ]);
    expect([good, bad, json, none, hash].map(({ code }) => code)).toEqual([0, 1, 1, 2, 2]);
    expect(good.stdout).toContain(`Release hash: ${new Forger().text('release-hash.txt')}`);
    expect(good.stdout).toMatch(/Not checked[\s\S]*secret: grades were not checked/);
    expect(bad.stdout).toMatch(
      /file: +artifacts\/open\/steady-1\/grades.jsonl\n +expected: \w{64}\n +found: +\w{64}/,
    );
    expect(bad.stdout).not.toMatch(/^Audit passed/m);
    expect(bad.stdout).not.toContain('\u001b');
    expect(JSON.parse(json.stdout)).toMatchObject({
      ok: false,
      faults: [{ code: 'changed-file', file: GRADES }, { code: 'wrong-grade' }],
    });
  });
});
