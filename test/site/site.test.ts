// A build is costly, so all of these cases read one site.
import { afterAll, beforeAll, expect, it } from 'vitest';
import { publish } from '../../src/site/publish.js';
import { serveSite } from '../../src/site/serve.js';
import { workspace } from '../support/workspace.js';
import { browserCases } from './browser.cases.js';
import { siteIn } from './built.js';
import { contentCases } from './content.cases.js';
import { explorerCases } from './explorer.cases.js';
import { hostingCases } from './hosting.cases.js';
import { fillShowcase } from './showcase.js';

const space = workspace();
let published;
let server;

beforeAll(async () => {
  await fillShowcase(space);
  published = await publish({ root: space.root, base: '/lab/evals', url: 'https://example.org' });
  server = await serveSite(space.path('dist'), 0);
}, 600_000);
afterAll(() => server?.close());

it('says which studies it published, and warns of a withheld headline', () => {
  expect(published.studies.filter((study) => !study.published).map(({ id }) => id)).toEqual([
    'unrun',
    'waiting',
  ]);
  expect(published.warnings).toEqual([expect.stringContaining('good.correct is withheld')]);
});

for (const cases of [contentCases, explorerCases, hostingCases, browserCases])
  cases(siteIn(space), () => server);
