import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { regrade } from '../../src/run/regrade.js';
import { withStudies } from '../../src/run/session.js';
import { ROOT } from '../support/needs.js';
import { gradeByRules } from '../support/rules.js';
import { completion, serve } from '../support/server.js';

export const MARKUP = '<img src=x onerror=alert(1)> 3 < 4';
export const NASTY = `=1+1 </script><b id="x">**bold** {{a.invented}} \u001b[31m\u202e & "q" $& }`;
export const VOID_MARK = 'only-in-a-void-run';
export const PRIVATE_MARK = 'only-in-private-text';
const PICTURE =
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32" width="32" height="32"><circle cx="16" cy="16" r="14" fill="#c26a00"/></svg>';

/** The last `unanswerable` of them ask for a forecast that no record has. */
export function items(count, unanswerable = 0, extra = () => ({})) {
  return Array.from({ length: count }, (_, index) => {
    const n = index + 1;
    const answerable = n <= count - unanswerable;
    return {
      id: `q${n}`,
      question: `What is the ${answerable ? 'figure' : 'forecast'} of item ${n}?`,
      context: `The report was filed in spring. The figure of item ${n} is ${1000 + n}. Nothing else was measured.`,
      reference: answerable ? String(1000 + n) : null,
      answerable,
      ...extra(n),
    };
  });
}

export const arm = (options = {}, settings = {}) => ({
  kind: 'module',
  module: 'responder.mjs',
  access: 'context',
  minMsPerRow: 0,
  deterministic: true,
  options,
  ...settings,
});

export function addStudy(space, id, settings, rows) {
  const responder = readFileSync(join(ROOT, 'test/site/responder.js'), 'utf8');
  return space.study(id, settings, rows).write(`content/${id}/responder.mjs`, responder);
}

const NOTES = `# Reading the result

The baseline invented {{baseline.invented}}, and it refused {{baseline.refused_answerable|mean}}.[^why]
Another paper found {{elsewhere: 78%}}.

| Arm | Band |
|---|--:|
| careful | {{careful.invented|band}} |

![A dot](<pictures/_a dot.svg>) See [the principles](../methodology.md).

[^why]: Refusals count against an arm.
`;

/** Groups, prices, prose, a void run, a superseded series, an amendment and two expectations. */
async function addMain(space) {
  const rows = items(60, 20, (n) => ({ topic: n % 2 ? 'Income' : 'Balance sheet' }));
  const baseline = (options) => arm(options, { access: 'closed-book', prices: { input: 2, output: 8 } });
  const study = {
    title: 'Does it say when the report does not show it?',
    description: 'Sixty questions about short reports. Twenty ask for a figure that is not there.',
    dataset: { groupBy: 'topic', source: 'Generated for these tests', licence: 'CC0-1.0' },
    arms: { baseline: baseline({ right: 0.2, invents: 0.9 }) },
  };
  addStudy(space, 'main', study, rows);
  await space.run({}, 'main');
  space.edit('main', (one) => {
    one.arms.baseline = baseline({ right: 0.3, invents: 1 });
    one.arms.careful = arm(
      { right: 0.75, invents: 0.15, retrieves: true, blankIn: 2 },
      { name: 'Careful reader' },
    );
    one.expectations = [{ arm: 'careful', against: 'baseline', outcome: 'invented', rows: -15 }];
  });
  await space.run({ keepGoing: true }, 'main');
  rows[1].reference = '4002';
  space.write('content/main/questions.jsonl', rows.map((row) => `${JSON.stringify(row)}\n`).join(''));
  space.edit('main', (one) => {
    one.version = '1.1';
    one.expectations.push({ arm: 'careful', against: 'baseline', outcome: 'wrong', rows: -5 });
  });
  await withStudies(space.root, 'main', ([plan]) => regrade(plan, 'Item 2 had the wrong reference.'));
  space.write('content/main/notes.md', NOTES).write('content/main/pictures/_a dot.svg', PICTURE);
  space.write('content/main/_draft.md', 'A draft that cites {{nothing}}.');
}

/** Text that would be markup, a formula or a citation, in every place that an author or a model can put it. */
async function addHostile(space) {
  const server = await serve(({ model }, { index, prompt }) => {
    if (model === 'judge')
      return JSON.stringify({ verdict: gradeByRules({ reference: null, ...JSON.parse(prompt) }).verdict });
    const content = prompt.includes('item 1?') ? MARKUP : `${NASTY} ${'w'.repeat(150 + index)}`;
    return completion({ content, model: NASTY });
  });
  const rows = items(3, 0, (n) => ({
    kind: NASTY,
    ...(n === 2 && { id: NASTY, question: `${NASTY}\nitem 2?` }),
  }));
  const model = { kind: 'openai', model: NASTY, name: NASTY, baseUrl: server.url, minMsPerRow: 0 };
  const study = {
    title: `https://example.org/?a&"><i id="x">${NASTY}`,
    description: NASTY,
    dataset: { groupBy: 'kind', source: NASTY, licence: NASTY },
    grader: { kind: 'judge', model: 'judge', baseUrl: server.url, send: 'all' },
    arms: { constructor: model },
  };
  space.study('hostile', study, rows);
  await space.run({}, 'hostile').finally(() => server.close());
}

/** A workspace with a study for each thing that a page can have to show. */
export async function fillShowcase(space) {
  const site = {
    title: 'Acme evaluations',
    publisher: 'Acme & Sons',
    accent: '#f80',
    logo: 'logo.svg',
    stylesheet: 'own.css',
    links: [{ label: 'Contact', url: 'https://example.org/contact?a=1&b="2"' }],
    studies: ['main'],
  };
  space.write('content/site.yaml', stringify(site)).write('content/logo.svg', PICTURE);
  space.write('content/own.css', '.brand { letter-spacing: 1px; }');
  space.write('content/methodology.md', '## Sampling\n\nWe ask 100% of the questions.\n');
  await addMain(space);
  await addHostile(space);

  const broken = arm({ blankIn: 1, mark: ` (${VOID_MARK})` });
  const soFar = 'The second arm looks no worse.';
  addStudy(
    space,
    'partial',
    { arms: { good: arm(), broken }, soFar, headline: 'good.correct' },
    items(17, 4),
  );
  addStudy(space, 'waiting', { arms: { broken } }, items(3));
  space.write('content/waiting/notes.md', `Early numbers: ${VOID_MARK}`);
  const secret = (n) => ({ id: `${PRIVATE_MARK}-${n}`, context: `${PRIVATE_MARK} ${1000 + n}` });
  const hidden = arm({ mark: ` (${PRIVATE_MARK})` });
  addStudy(space, 'private', { dataset: { publish: 'hashes' }, arms: { hidden } }, items(4, 1, secret));
  // One answerable question, under the name of one of the site's own folders.
  addStudy(space, 'audit', { simulated: true, arms: { one: arm({ right: 1 }) } }, items(1));
  const tools = {
    declare: {
      stock: { cost: 1, otherwise: 'It is 1001.' },
      wipe: { irreversible: true, otherwise: 'Wiped.' },
    },
  };
  const scenarios = items(4, 0, () => ({ category: 'required', required: 'stock' }));
  addStudy(
    space,
    'tools',
    { kind: 'tool-judgment', tools, arms: { free: arm({}, { access: 'tools' }) } },
    scenarios,
  );
  for (const id of ['partial', 'waiting', 'private', 'audit', 'tools']) await space.run({}, id);

  const log = join(ROOT, 'test/fixtures/imports/mock.eval');
  await space.tercet(
    'import',
    log,
    '--study',
    'imported',
    '--waive',
    'registered',
    'no-leak',
    'grader-probes',
  );
  addStudy(space, 'unrun', { arms: { one: arm() } }, items(2));
  return space;
}

/** Twelve arms on 148 questions: the most that a study page must bear. */
export async function addTwelve(space) {
  const arms = Array.from({ length: 12 }, (_, n) => [
    `system-${n + 1}`,
    arm({ right: 0.3 + n * 0.05, invents: 1 - n / 11 }),
  ]);
  addStudy(space, 'twelve', { arms: Object.fromEntries(arms) }, items(148, 46));
  await space.run({}, 'twelve');
}
