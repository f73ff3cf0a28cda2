import { expect, it, onTestFinished } from 'vitest';
import { MOCK } from '../exchange/sources.js';
import { EVERY_CHECK, importing } from '../exchange/support.js';
import { lacks } from '../support/needs.js';
import { serveByNginx } from '../support/nginx.js';

it.skipIf(lacks('nginx'))(
  'audits a site that nginx serves compressed under a sub-path, and sees an edit there',
  async () => {
    const space = importing();
    await space.import([`${MOCK}.eval`], { waive: EVERY_CHECK });
    expect(await space.tercet('publish', '--base', '/lab/evals')).toMatchObject({ code: 0 });
    const { url, stop } = await serveByNginx(space);
    onTestFinished(stop);

    const responses = 'artifacts/s/model-1/responses.jsonl';
    expect((await fetch(`${url}/${responses}`)).headers.get('content-encoding')).toBe('gzip');
    const links = [...space.read('dist/s/index.html').matchAll(/(?:href|src)="(\/[^"#]*)/g)].map(
      ([, path]) => path,
    );
    expect(links.some((path) => path.endsWith('.css'))).toBe(true);
    for (const path of new Set(links))
      expect([path, (await fetch(new URL(path, url))).status]).toEqual([path, 200]);

    const release = space.read('dist/release-hash.txt').trim();
    expect(await space.tercet('audit', url, '--expect', release, '--no-rebuild')).toMatchObject({ code: 0 });
    space.write(`dist/${responses}`, space.read(`dist/${responses}`).replace('Saturn', 'Jupiter'));
    expect(await space.tercet('audit', `${url}/`, '--no-rebuild')).toMatchObject({
      code: 1,
      stdout: expect.stringContaining(responses),
    });
  },
);
