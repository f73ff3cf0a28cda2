import { importFiles } from '../../src/exchange/import/index.js';
import { EVERY_CHECK } from '../exchange/support.js';
import { jsonLines } from '../support/workspace.js';
import { addStudy, arm, items } from './showcase.js';

export const LONG_NAME = 'An-organisation/a-model-with-a-very-long-name-70B-Instruct-2507:thinking';

const BREVITY = 'export default ({ response }) => Math.max(0, 1 - response.length / 40);\n';
const COUNTER = `import { createInterface } from 'node:readline';
for await (const line of createInterface({ input: process.stdin })) {
  const { id, response } = JSON.parse(line);
  console.log(JSON.stringify({ id, score: response.split(' ').length }));
}
`;

/** Three series: the first, one with more questions, and a fall. */
async function addTrend(space) {
  addStudy(
    space,
    'trend',
    { arms: { rag: arm({ right: 0.95, invents: 0.2 }, { name: 'No gate' }) } },
    items(40, 10),
  );
  await space.run({}, 'trend');
  space.write('content/trend/questions.jsonl', jsonLines([...items(40, 10), ...items(44).slice(40)]));
  await space.run({ extend: true }, 'trend');
  space.edit('trend', ({ arms }) => Object.assign(arms.rag.options, { right: 0.2 }));
  await space.run({ newSeries: 'The index was rebuilt.' }, 'trend');
}

/** The same six arms on two benchmarks. The two best are alike. */
async function addBoards(space) {
  const shares = { worst: 0.05, middling: 0.5, best: 1, close: 0.97, poor: 0.3, long: 0.55 };
  const arms = Object.entries(shares).map(([id, right], place) => [
    id,
    arm({ right }, { name: id === 'long' ? LONG_NAME : undefined, prices: { input: place + 1, output: 8 } }),
  ]);
  for (const [id, count] of Object.entries({ board: 40, second: 12 })) {
    const closed = arms
      .slice(0, id === 'board' ? 6 : 3)
      .map(([name, one]) => [name, { ...one, access: 'closed-book' }]);
    addStudy(space, id, { comparisons: 'all', arms: Object.fromEntries(closed) }, items(count));
    await space.run({}, id);
  }
}

async function addScores(space) {
  const scorers = {
    brevity: { kind: 'module', module: 'brevity.js' },
    words: { kind: 'command', command: [process.execPath, 'words.mjs'], range: [0, 20], better: 'lower' },
  };
  const arms = { terse: arm({ right: 1 }), wordy: arm({ right: 1, mark: ' That is what the report says.' }) };
  addStudy(space, 'scores', { grader: { kind: 'none' }, scorers, arms }, []);
  space.write(
    'content/scores/questions.jsonl',
    jsonLines(items(12).map(({ id, question }) => ({ id, question }))),
  );
  space.write('content/scores/brevity.js', BREVITY).write('content/scores/words.mjs', COUNTER);
  await space.run({}, 'scores');
}

/** It declines every unanswerable question but one, to which it once says nothing. */
async function addUnusable(space) {
  const rows = items(24, 20).map((row, index) =>
    index === 4 ? { ...row, question: 'What is the forecast of item 1?' } : row,
  );
  addStudy(
    space,
    'lowered',
    { allowUnusable: 0.05, arms: { shy: arm({ invents: 0, blankIn: 2 }) } },
    rows.slice(1),
  );
  await space.run({}, 'lowered');
}

/** An import of scores alone. */
async function addUnreplied(space) {
  const rows = [1, 2, 3].flatMap((run) => [0, 1].map((n) => ({ arm: 'a', run, id: `t${n}`, score: n })));
  space.write('scores.jsonl', jsonLines(rows));
  await importFiles(space.root, [space.path('scores.jsonl')], {
    study: 'unreplied',
    waive: EVERY_CHECK,
    note: () => {},
  });
}

/** A study for each thing that a first publication does not have. */
export async function fillLiving(space) {
  for (const add of [addTrend, addBoards, addScores, addUnusable, addUnreplied]) await add(space);
  return space;
}
