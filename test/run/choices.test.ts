import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { checkPage } from '../../src/audit/site/pages/page.js';
import { editionOf } from '../../src/editions/index.js';
import { audit, publish } from '../../src/index.js';
import { listFailed } from '../../src/ledger/history.js';
import { DATA, lacksData } from '../support/needs.js';
import { served } from '../support/scripted.js';
import { completion } from '../support/server.js';
import { armFor, reworded, workspace } from '../support/workspace.js';

const ANIMALS = ['Cod', 'Owl', 'Ant', 'Eel'];
/** The right option of item n is n modulo 4. The subject of item 0 is by chance its right option too. */
const ROWS = Array.from({ length: 8 }, (_, n) => ({
  question: `Which animal is in box ${n}?`,
  choices: ANIMALS,
  answer: n % 4,
  subject: n < 2 ? 'cod' : 'a box',
  letter: 'ABCD'[n % 4],
  index: (n % 4) + 1,
  hint: n === 5 ? 'Think of an owl' : `Think hard ${'!'.repeat(n)}`,
  aside: n === 5 ? 'The answer is (B)' : 'None',
}));
const LISTED = 'A. Cod\nB. Owl\nC. Ant\nD. Eel';
const rightLetter = (text) => 'ABCD'[Number(/box (\d)/.exec(text)[1]) % 4];
const answerRightly = (_, { prompt }) => `${rightLetter(prompt)}${reworded()}`;

async function runOnce(arm, files = {}, script = answerRightly) {
  const server = await served(script);
  const arms = { a: arm.kind ? { minMsPerRow: 0, ...arm } : armFor(server, arm) };
  const space = workspace(files).study('s', { runs: 1, arms }, ROWS);
  const [run] = await space.run();
  const failed = listFailed(run.checks);
  return { server, space, run, failed, rows: () => space.rows(`runs/s/${run.id}/responses.jsonl`) };
}

describe('the options reach', () => {
  it.each([
    [undefined, `Which animal is in box 0?\n${LISTED}`],
    ['Q: {{question}}\nA:', `Q: Which animal is in box 0?\n${LISTED}\nA:`],
    ['{{choices}}\nOn {{subject}}: {{question}}', `${LISTED}\nOn cod: Which animal is in box 0?`],
    ['Pick from:\n{{choices}}', `Pick from:\n${LISTED}\n\nQuestion: Which animal is in box 0?`],
  ])('a model with the prompt %j, and are no leak', async (prompt, sent) => {
    const { server, run } = await runOnce({ prompt });
    expect(server.calls.map((call) => call.prompt)).toContain(sent);
    expect(run).toMatchObject({ status: 'clean', counts: { correct_unverified: 8 } });
  });

  it('a command, a module and an evidence gate', async () => {
    const files = {
      'content/s/arm.mjs':
        'export default ({ choices }) => ({ answer: choices.pop(), retrieved: ["A note."] });',
      'content/s/gate.mjs': 'export default ({ choices }) => choices.length / 8;',
      'content/s/echo.mjs': `import { createInterface } from 'node:readline';
        for await (const line of createInterface({ input: process.stdin })) {
          const { id, choices } = JSON.parse(line);
          console.log(JSON.stringify({ id, answer: choices[1] }));
        }`,
    };
    const gate = { kind: 'module', module: 'gate.mjs', threshold: 0.1 };
    const module = await runOnce({ kind: 'module', module: 'arm.mjs', access: 'context', gate }, files);
    expect(module.rows()[0]).toMatchObject({
      request: { choices: ANIMALS },
      reply: { answer: 'Eel' },
      gate: { score: 0.5 },
    });
    const command = await runOnce({ kind: 'command', command: [process.execPath, 'echo.mjs'] }, files);
    expect(command.rows()[0].reply.answer).toBe('Owl');
  });

  it("a model's evidence gate, and the last turn of a tool loop", async () => {
    const server = await served((body, { prompt }) => {
      if (prompt.includes('Evidence:')) return '{"score": 9}';
      if (body.messages.length === 2) return '{"tool": "look", "arguments": {}}';
      return body.messages.at(-1).content.includes('Now answer') ? rightLetter(prompt) : '{"tool": "none"}';
    });
    const arm = armFor(server, {
      access: 'tools',
      tools: { via: 'json' },
      gate: { kind: 'model', threshold: 0.5 },
    });
    const tools = { declare: { look: { description: 'Looks in the box', otherwise: 'Something moves.' } } };
    await workspace()
      .study('s', { runs: 1, tools, arms: { a: arm } }, ROWS.slice(0, 1))
      .run();
    const lasts = server.requests.map(({ messages }) => messages.at(-1).content);
    expect(lasts.find((text) => text.includes('Now answer'))).toContain(`box 0?\n${LISTED}`);
    expect(lasts.at(-1)).toContain(`box 0?\n${LISTED}\n\nEvidence:`);
  });

  it('a batch', async () => {
    const arms = { a: { kind: 'openai', model: 'scripted', batch: { folder: 'batch' } } };
    const space = workspace().study('s', { runs: 1, arms }, ROWS);
    await space.run();
    const path = space.files('content/s/batch').find((name) => name.endsWith('.jsonl'));
    for (const { body } of space.rows(`content/s/batch/${path}`))
      expect(body.messages[1].content).toContain(LISTED);
  });

  it('a judge, with the text of the right one', () => {
    const item = { question: 'Which?', choices: ANIMALS, reference: 'B', response: 'The bird.' };
    const { body } = editionOf(2).judge.buildRequest({ kind: 'judge', model: 'm' }, item);
    expect(JSON.parse(body.messages[1].content)).toEqual({
      question: `Which?\n${LISTED}`,
      reference: 'B. Owl',
      response: 'The bird.',
    });
  });
});

it.each([
  ["the right option's letter", '{{question}} {{letter}}'],
  ['its number', '{{question}} {{index}}'],
  ['its text, in one row', '{{question}} {{hint}}'],
  ['its letter in a sentence, in one row', '{{question}} {{aside}}'],
  ['one of the questions as an example', 'Which animal is in box 1?\nAnswer: B\n\n{{question}}'],
])('no-leak voids a run whose prompt holds %s', async (_, prompt) => {
  const { run, failed } = await runOnce({ prompt }, {}, () => completion({ content: `A${reworded()}` }));
  expect([run.status, failed]).toEqual(['void', ['no-leak']]);
});

it('starts a new series when an option changes, and not when the key does', async () => {
  const { space } = await runOnce({});
  const rewrite = async (change) => {
    space.write(
      'content/s/questions.jsonl',
      ROWS.map((row, n) => JSON.stringify({ id: `q${n}`, ...row, ...(n === 1 && change) })).join('\n'),
    );
    return (await space.tercet('check')).all;
  };
  await rewrite({});
  await space.run();
  expect(await rewrite({ choices: ['Cod', 'Owl', 'Ant', 'Elk'] })).toContain('a new series, since');
  expect(await rewrite({ answer: 2 })).toContain('differs from its ledger');
});

it('leaves a study under edition 1 as it was, and says what moving does before any call', async () => {
  const server = await served(answerRightly);
  const arms = { a: armFor(server, { prompt: '{{question}} {{choices}}' }) };
  const space = workspace().study('s', { runs: 1, grader: { edition: 1 }, arms }, ROWS);
  await space.run();
  expect(server.calls[0].prompt).toContain(JSON.stringify(ANIMALS));
  space.edit('s', (study) => delete study.grader);
  expect((await space.tercet('dataset', 'content/s/study.yaml')).stdout).toContain('"reference":"0"');
  const staying = (await space.tercet('check')).all;
  expect(staying).toContain('nothing to run');
  expect(staying).toContain(
    'Edition 2 asks 8 of the 8 questions otherwise than edition 1, so every arm would begin',
  );
  space.edit('s', (study) => Object.assign(study, { grader: { edition: 2 } }));
  expect((await space.tercet('check')).all).toContain('so every arm begins a new series');
  expect(server.calls).toHaveLength(8);
});

describe('with no setting but its path', () => {
  async function publishAudited(space) {
    await space.run();
    const { out } = await publish({ root: space.root });
    expect((await audit(out)).faults).toEqual([]);
    return (path) => space.read(join('dist', path));
  }

  it('a multiple-choice file becomes an audited site with its options and its chance level, private or not', async () => {
    const server = await served(answerRightly);
    const file = ROWS.map(({ question, letter }) => [question, ...ANIMALS, letter].join()).join('\n');
    const study = { dataset: { path: '../../mmlu.csv' }, arms: { a: armFor(server) } };
    const space = workspace({
      'mmlu.csv': file,
      'content/open/study.yaml': stringify(study),
      'content/closed/study.yaml': stringify({ ...study, dataset: { ...study.dataset, publish: 'hashes' } }),
    });
    const chance = 'guessing would score 25.0% on the 8 questions with 4 options';
    expect((await space.tercet('dataset', 'mmlu.csv')).stderr).toContain(chance);
    expect((await space.tercet('check', 'open')).stdout).toContain(chance);
    const read = await publishAudited(space);
    for (const id of ['open', 'closed'])
      expect(read(`${id}/index.html`)).toMatch(new RegExp(`data-chance="${id}"[^>]*>25.0%<`));
    const hasOptions = (id) =>
      space.files(`dist/${id}`).some((path) => read(`${id}/${path}`).includes(LISTED));
    expect([hasOptions('open'), hasOptions('closed')]).toEqual([true, false]);
  }, 300_000);

  it.skipIf(lacksData)(
    'so does GSM8K',
    async () => {
      const path = join(DATA, 'gsm8k', 'test.jsonl');
      const rows = readFileSync(path, 'utf8')
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line));
      const finals = new Map(rows.map(({ question, answer }) => [question.trim(), answer.split('#### ')[1]]));
      const server = await served((_, { prompt }) => `The answer is ${finals.get(prompt)}.${reworded()}`);
      const space = workspace({
        'content/s/study.yaml': stringify({ dataset: { path }, arms: { a: armFor(server) } }),
      });
      await publishAudited(space);
      expect((await space.gate('s')).claims.find(({ id }) => id === 'a.correct').mean).toBe(1);
    },
    300_000,
  );
});

it('faults a page that misstates the chance level', () => {
  const truth = {
    claims: new Map(),
    chances: new Map([['s', '25.0%']]),
    unknown: new Set(),
    stated: new Set(),
    claimed: new Set(),
  };
  const findFaults = (shown) => {
    const found = [];
    checkPage('s/index.html', `<p><b data-chance="s">${shown}</b></p>`, truth, {
      add: (code) => found.push(code),
    });
    return found;
  };
  expect([findFaults('25.0%'), findFaults('20.0%')]).toEqual([[], ['wrong-number']]);
});
