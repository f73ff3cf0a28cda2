import { expect, test } from 'vitest';
import { publish } from '../../src/site/publish.js';
import { audited, faultsOf, filesIn } from '../audit/site.js';
import { armFor, questions, rightAnswer, workspace } from '../support/workspace.js';
import { SHAPES, speaking } from './api-shapes.js';
import { served } from './support.js';

const CALL = { call: { name: 'look_up', arguments: {} } };

function answer({ said, tools, results }) {
  return tools && results.length === 0 ? CALL : { text: rightAnswer(said[1]) };
}

function judge({ said }) {
  const { reference, response } = JSON.parse(said[1].replace('user: ', ''));
  const isRight = response.startsWith(reference);
  const verdict = response.includes('does not say') ? 'declined' : isRight ? 'correct' : 'wrong';
  return { text: JSON.stringify({ verdict }) };
}

test('a site with every API, streamed and not, as arms, a judge and a rubric, passes the audit', async () => {
  const arms = {};
  for (const [api, shape] of Object.entries(SHAPES)) {
    const server = await served(speaking(shape, answer));
    arms[api] = armFor(server, shape.arm);
    arms[`${api}-streamed`] = armFor(server, { ...shape.arm, stream: true, access: 'tools' });
  }
  const judging = await served(speaking(SHAPES.anthropic, judge));
  const scoring = await served(speaking(SHAPES.gemini, () => ({ text: '{"score":4}' })));
  const study = {
    arms,
    tools: { declare: { look_up: { column: 'note' } } },
    grader: { kind: 'anthropic', model: 'scripted', baseUrl: judging.url, send: 'all', stream: true },
    scorers: {
      tone: {
        kind: 'rubric',
        api: 'gemini',
        model: 'scripted',
        baseUrl: scoring.url,
        rubric: 'tone.md',
        range: [1, 5],
      },
    },
  };
  const rows = questions(2).map((row) => ({ ...row, note: row.context }));
  const space = workspace({ 'content/s/tone.md': 'Rate the tone.' }).study('s', study, rows);
  expect((await space.run()).map(({ status }) => status)).toEqual(Array(24).fill('clean'));

  await publish({ root: space.root });
  const files = filesIn(space.path('dist'));
  expect(faultsOf(await audited(files))).toBe('');
  const { claims } = await space.gate('s');
  const readMeans = (metric) =>
    Object.keys(arms).map((arm) => claims.find(({ id }) => id === `${arm}.${metric}`).mean);
  expect([readMeans('correct'), readMeans('tone')]).toEqual([Array(8).fill(1), Array(8).fill(4)]);
}, 300_000);
