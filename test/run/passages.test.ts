import { describe, expect, it } from 'vitest';
import { scaffold } from '../../src/cli/scaffold.js';
import { editionOf } from '../../src/editions/index.js';
import { regrade } from '../../src/run/regrade.js';
import { withStudies } from '../../src/run/session.js';
import { studyIds } from '../../src/store/workspace.js';
import { lacks, ROOT } from '../support/needs.js';
import { claimOf, served, statuses } from '../support/scripted.js';
import { failure } from '../support/server.js';
import { questions, workspace } from '../support/workspace.js';

const two = editionOf(2);
const text = 'The tower is 91 m tall.';
const both = { source: 'a.pdf', page: '3' };

function read(retrieved) {
  const reply = two.readReply('program', { answer: '91 m', retrieved });
  return { ...reply, unreadable: two.readAnswer(reply, { answerIn: 'text' }).unreadable };
}

describe('a passage', () => {
  it.each([
    ['text', text, {}],
    ['{source, page, text}', { source: 'a.pdf', page: 3, text }, both],
    ['page 0', { page: 0, text }, { page: '0' }],
    ['LangChain’s', { page_content: text, metadata: { source: 'a.pdf', page: 2, page_label: '3' } }, both],
    ['LangChain.js’s', { pageContent: text, metadata: { source: 'a.pdf', loc: { pageNumber: 3 } } }, both],
    ['a pair with its score', [{ page_content: text, metadata: { source: 'a.pdf', page: 3 } }, 0.8], both],
    ['LlamaIndex’s', { score: 1, node: { text, metadata: { file_name: 'a.pdf', page_label: '3' } } }, both],
    ['Haystack’s', { content: text, meta: { file_path: 'a.pdf', page_number: 3 } }, both],
    ['one within its metadata', { id: 'x', metadata: { text, source: 'a.pdf', page: 3 } }, both],
    ['one in parts', { filename: 'a.pdf', content: [{ type: 'text', text }] }, { source: 'a.pdf' }],
  ])('is read from %s', (_, passage, origin) => {
    const { retrieved, origins, unreadable } = read(['', { text: '' }, passage]);
    expect({ retrieved, origins, unreadable }).toEqual({ retrieved: [text], origins: [origin] });
  });

  it.each([
    [[text, 7]],
    [[null]],
    [[{ source: 'a.pdf', page: 3 }]],
    [[{ text: 7 }]],
    [[[text, text]]],
    [text],
    [{ text }],
  ])('of another shape, as in %j, makes its row unreadable', (retrieved) =>
    expect(read(retrieved).unreadable).toContain('"retrieved"'),
  );

  it.each([[undefined], [null], [[]]])('may be lacking, as %j', (retrieved) => {
    expect(read(retrieved)).toMatchObject({ retrieved: [], unreadable: undefined });
  });
});

describe('a program that retrieves objects', () => {
  const source = `export default ({ id }, { run, options }) => {
    const answer = String(1000 + Number(id.slice(1)));
    const text = 'The figure of item ' + id.slice(1) + ' is ' + answer + '.';
    return { answer, retrieved: [run < options.from ? text : { source: 'a.pdf', [options.key]: text }] };
  }`;
  function study({ access = 'tools', edition = 2, from = 1, key = 'text' }) {
    const a = {
      kind: 'module',
      module: 'arm.mjs',
      access,
      deterministic: true,
      minMsPerRow: 0,
      options: { from, key },
    };
    return workspace({ 'content/s/arm.mjs': source }).study('s', { grader: { edition }, arms: { a } });
  }
  const listFailed = ([{ checks }]) => checks.flatMap(({ id, status }) => (status === 'failed' ? id : []));

  it('has its answers verified in them', async () => {
    const space = study({});
    await space.run();
    expect(claimOf(await space.gate('s'), 'a.correct_verified').count).toBe(30);
  });

  it('fails tool-policy where it is closed-book', async () => {
    expect(listFailed(await study({ access: 'closed-book' }).run())).toEqual(['tool-policy']);
  });

  it('gets no score where they cannot be read', async () => {
    expect(listFailed(await study({ key: 'words' }).run())).toEqual(['readable']);
  });

  it('is stopped in a study of edition 1, with the way to move', async () => {
    expect(await study({ edition: 1 }).run()).toMatchObject([
      { answered: 0, problem: { code: 'older-edition', fix: expect.stringContaining('edition: 2') } },
    ]);
  });

  it('goes on with a warning in a series of edition 1 that has begun, and a move reads them', async () => {
    const space = study({ edition: 1, from: 3 });
    const notes = [];
    await space.run({ onEvent: (event) => event.text && notes.push(event.text) });
    expect(notes).toEqual([expect.stringMatching(/a-3: `retrieved`/)]);
    expect(claimOf(await space.gate('s'), 'a.correct_verified').count).toBe(20);
    space.edit('s', (settings) => Object.assign(settings, { version: '2', grader: { edition: 2 } }));
    await withStudies(space.root, 's', ([plan]) => regrade(plan, 'Read the passages'));
    expect(claimOf(await space.gate('s'), 'a.correct_verified').count).toBe(30);
  });
});

describe('a command whose reply is nested 5,000 deep', () => {
  it.each([1, 2])('has it stored, and gets no score, in edition %i', async (edition) => {
    const deep = `{"answer":${'['.repeat(5000)}${']'.repeat(5000)}}`;
    const space = workspace({ 'content/s/arm.sh': `while read line; do echo '${deep}'; done` });
    space.study(
      's',
      { grader: { edition }, arms: { a: { kind: 'command', command: 'arm.sh', minMsPerRow: 0 } } },
      questions(2),
    );
    expect(statuses(await space.run())).toEqual(['a-1 void']);
    expect(space.rows('runs/s/a-1/responses.jsonl')[0].reply).toBe(deep);
  });
});

describe.skipIf(lacks('python3'))('the template rag', () => {
  async function runTemplate() {
    const space = workspace();
    scaffold(space.root, 'rag');
    await space.run();
    return space;
  }

  it('runs with no model, and is no study of this repository', async () => {
    expect(studyIds(ROOT)).not.toContain('rag');
    const report = await (await runTemplate()).gate('rag');
    const counts = ['correct_verified', 'refused_answerable', 'correctly_declined', 'invented'];
    expect(counts.map((id) => claimOf(report, `extractive.${id}`).count)).toEqual([57, 6, 18, 9]);
  });

  const slow = it.skipIf(!process.env.TERCET_TEST_ALL);
  slow('gives an audited site that names the source of an answer', { timeout: 240_000 }, async () => {
    const space = await runTemplate();
    expect((await space.tercet('publish')).code).toBe(0);
    expect((await space.tercet('audit', 'dist', '--no-rebuild')).code).toBe(0);
    const pages = space
      .files('dist')
      .filter((path) => path.endsWith('.html'))
      .map((path) => space.read(`dist/${path}`));
    expect(pages.some((page) => page.includes('pump-manual.txt, page 2'))).toBe(true);
  });

  it('asks a model once its second arm is uncommented, and reports a failure as one', async () => {
    const server = await served((_, { index }) =>
      index === 0 ? failure(503) : index < 4 ? '37 hours' : failure(400, { message: 'Paused.' }),
    );
    const space = workspace();
    scaffold(space.root, 'rag');
    const path = 'content/rag/study.yaml';
    space.write(
      path,
      space
        .read(path)
        .replace(/^ {2}# (?=generative:| {2})/gm, '  ')
        .replace('http://127.0.0.1:11434/v1', server.url),
    );
    const results = await space.run({ arms: ['generative'] });
    expect(statuses(results)).toEqual(['generative-1 unfinished']);
    expect(results[0]).toMatchObject({ answered: 3, problem: { what: expect.stringContaining('Paused.') } });
    expect(server.calls[0].prompt).toContain('A full working week is 37 hours.');
    expect(space.rows('runs/rag/generative-1/responses.jsonl')[0]).toMatchObject({
      reply: { answer: '37 hours', model: 'scripted' },
      usage: { input: 20, output: 5 },
    });
  });
});
