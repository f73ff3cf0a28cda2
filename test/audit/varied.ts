import { join } from 'node:path';
import { importFiles } from '../../src/exchange/import/index.js';
import { regrade } from '../../src/run/regrade.js';
import { withStudies } from '../../src/run/session.js';
import { publish } from '../../src/site/publish.js';
import { ROOT } from '../support/needs.js';
import { serve } from '../support/server.js';
import { questions, workspace } from '../support/workspace.js';

/** A scripted program: right, wrong or declining by its question, its run and its `skill`. */
const PROGRAM = `export default ({ id }, { run, options: { skill, mute } }) => {
  const n = Number(id.slice(1));
  const luck = (n * 7 + run * (n % 3)) % 10;
  if (mute) return '';
  return luck < skill ? String(1000 + n) : luck % 2 ? 'The record does not say.' : String(run);
};`;

const arm = (options, rest) => ({
  kind: 'module',
  module: 'arm.mjs',
  access: 'context',
  minMsPerRow: 0,
  deterministic: true,
  options,
  ...rest,
});

/** Publishes one site with each sort of study that a checker has to understand, and gives its folder. */
export async function variedSite() {
  const space = workspace();
  const judge = await serve((_, { prompt }) => {
    const { reference, response } = JSON.parse(prompt);
    const right = reference === undefined ? 'answered' : response === reference ? 'correct' : 'wrong';
    return JSON.stringify({ verdict: response.includes('does not say') ? 'declined' : right });
  });
  const study = (id, settings, rows) =>
    space.study(id, settings, rows).write(`content/${id}/arm.mjs`, PROGRAM);
  const labelled = questions(26, 6).map((row, at) => ({
    ...row,
    topic: ['top 10%', 'Ünï, "quoted"'][at % 2],
    filing: `f${Math.floor(Math.sqrt(at * 5))}`,
  }));
  const needing = questions(8).map((row, at) => ({ ...row, capability: at < 4 ? 'none' : 'private' }));

  study(
    'grouped',
    {
      title: 'Is it 100% right, or 3 of 4?',
      dataset: { groupBy: 'topic', clusterBy: 'filing' },
      arms: { weak: arm({ skill: 2 }), strong: arm({ skill: 9 }), gone: arm({ skill: 5 }) },
      comparisons: [
        ['strong', 'weak'],
        ['weak', 'strong'],
      ],
    },
    labelled,
  );
  study(
    'ceiling',
    { kind: 'ceiling', arms: { bare: arm({ skill: 6 }, { access: 'closed-book' }) } },
    needing,
  );
  study(
    'judged',
    {
      grader: { kind: 'judge', model: 'scripted', baseUrl: judge.url, send: 'all' },
      arms: { fair: arm({ skill: 5 }), mute: arm({ mute: true }) },
    },
    questions(4, 1),
  );
  await space.run({}).finally(() => judge.close());

  space.edit('grouped', (changed) => {
    Object.assign(changed, { version: '2', arms: { ...changed.arms, gone: undefined } });
    changed.dataset.exclude = ['q3'];
  });
  await withStudies(space.root, 'grouped', ([plan]) => regrade(plan, 'One question in 25 was 50% unclear.'));
  await space
    .edit('grouped', (changed) => Object.assign(changed.arms.strong.options, { skill: 10 }))
    .run({}, 'grouped');
  await importFiles(space.root, [join(ROOT, 'test/fixtures/imports/mock.eval')], {
    study: 'imported',
    note() {},
    waive: ['registered', 'no-leak', 'grader-probes'],
  });
  study('unrun', { arms: { idle: arm({}) } });
  return (await publish({ root: space.root, base: '/evals/' })).site.folder;
}
