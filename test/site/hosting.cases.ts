import { spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { audit } from '../../src/audit/node/index.js';
import { lacks } from '../support/needs.js';
import { workspace } from '../support/workspace.js';
import { BASE } from './built.js';

/** Each address in each page that leads to no file of the site, or to no id in it. */
export function brokenLinks(site, base) {
  const pages = new Map(
    site.files().flatMap((path) => (path.endsWith('.html') ? [[path, site.read(path)]] : [])),
  );
  const files = new Set(site.files());
  return [...pages].flatMap(([page, html]) =>
    [...html.matchAll(/<\w+ [^<>]*?\b(?:href|src)="([^"]*)"/g)].flatMap(([, address]) => {
      const { origin, pathname, hash } = new URL(address, `http://site${base}${page}`);
      const path = pathname.slice(base.length).replace(/(^|\/)$/, '$1index.html');
      const resolves =
        pathname.startsWith(base) &&
        files.has(path) &&
        (!hash || pages.get(path).includes(` id="${hash.slice(1)}"`));
      return origin !== 'http://site' || resolves ? [] : `${page}: ${address}`;
    }),
  );
}

export function hostingCases(site, served) {
  describe('a site under a base path', () => {
    it('has no link, image, script or download that fails to resolve', () => {
      expect(brokenLinks(site, BASE)).toEqual([]);
    });

    it('has no name that a host would hide', () => {
      expect(site.files().filter((path) => /(^|\/)[_.]/.test(path))).toEqual([]);
    });

    it.skipIf(lacks('sha256sum'))('passes sha256sum', () => {
      expect(
        spawnSync('sha256sum', ['-c', '--quiet', 'SHA256SUMS'], { cwd: site.space.path('dist') }).status,
      ).toBe(0);
    });

    it('passes the audit of its address', async () => {
      const report = await audit(served().url, { expect: site.read('release-hash.txt').trim() });
      expect(report.faults).toEqual([]);
      expect(report.ok).toBe(true);
    });

    it('is previewed under that path, with nothing from outside it', async () => {
      const status = async (path, method) =>
        (await fetch(new URL(served().url).origin + path, { method, redirect: 'manual' })).status;
      const paths = [
        '/',
        `${BASE}main`,
        `${BASE}main/`,
        '/main/',
        `${BASE}..%2fcontent/site.yaml`,
        `${BASE}index.html/x`,
      ];
      expect(await Promise.all(paths.map((path) => status(path)))).toEqual([302, 302, 200, 404, 404, 404]);
      expect(await status(BASE, 'POST')).toBe(405);
      expect(await (await fetch(`${served().url}nowhere/`)).text()).toBe(site.read('404.html'));
    });
  });

  describe('regenerate', () => {
    it('rebuilds every byte from the address alone, in another folder, locale and time zone', async () => {
      const elsewhere = workspace();
      const env = { TZ: 'Pacific/Kiritimati', LC_ALL: 'tr_TR.UTF-8', LANG: 'tr_TR.UTF-8' };
      const { code, all } = await elsewhere.start(['regenerate', served().url, '--out', 'copy'], env).done;
      expect(all).toContain('byte for byte');
      expect(code).toBe(0);
      expect(elsewhere.read('copy/SHA256SUMS')).toBe(site.read('SHA256SUMS'));
    }, 600_000);

    it('refuses a site with a changed input, and writes nothing', async () => {
      const copy = workspace();
      cpSync(site.space.path('dist'), copy.path('site'), { recursive: true });
      copy.write('site/source/methodology.md.txt', 'Other principles.');
      const { code, stderr } = await copy.tercet('regenerate', 'site', '--out', 'copy');
      expect([code, stderr]).toEqual([1, expect.stringContaining('source/methodology.md.txt')]);
      expect(copy.files('.').filter((path) => !path.startsWith('site/'))).toEqual([]);
    });
  });

  it('leaves the old site whole when a publish is killed', async () => {
    const before = [site.files(), site.read('SHA256SUMS')];
    const { child, done } = site.space.start(['publish']);
    const isUnderWay = () => site.space.files('.').some((path) => /^\.dist-.*release\.json$/.test(path));
    while (child.exitCode === null && !isUnderWay()) await sleep(300);
    child.kill('SIGKILL');
    expect((await done).code).toBeNull();
    expect([site.files(), site.read('SHA256SUMS')]).toEqual(before);
  });
}
