import { hash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { readQuestions, warnOfUnsent } from '../../src/dataset/index.js';
import { parseSettings } from '../../src/store/dataset-key.js';
import { csv, fixture, jsonl, questions, read, references, refusal, warnings } from './support.js';

const open = (name, settings = {}) => readQuestions(fixture(`misread/${name}`), settings);
const TURNS = { columns: { question: 'turns' } };
const pasted = (message) => parseSettings(parse(`{ ${/`(headerRow[^`]*)`/.exec(message)[1]} }`));

describe('edition 1', () => {
  // Hashes of the questions that the first release read from each file.
  const released = JSON.parse(readFileSync(fixture('first-edition.json'), 'utf8'));

  it('is held to every file that was misread', () => {
    for (const name of readdirSync(fixture('misread'))) expect(released).toHaveProperty([`misread/${name}`]);
  });

  it.each(Object.keys(released))('reads %s as it always has', async (name) => {
    const found = await readQuestions(fixture(name), {
      edition: 1,
      ...(name.includes('turns') && TURNS),
    }).then(
      (dataset) => hash('sha256', JSON.stringify(dataset.questions)),
      () => 'refused',
    );
    expect(found).toBe(released[name]);
  });

  it.each([
    ['abcd.csv', 'Edition 2 reads options'],
    ['img.csv', 'Edition 2 refuses this file'],
    ['sol.jsonl', 'Edition 2 takes the answer in its box'],
    ['formats.xlsx', 'leaves out the minus sign'],
  ])('warns of what it misreads in %s', async (name, warning) => {
    expect((await open(name, { edition: 1 })).warnings.join('\n')).toContain(warning);
  });
});

it.each([
  ['abcd.csv', ['Cod', 'Owl', 'Ant', 'Elm'], 'A'],
  ['index.csv', ['Elm', 'Wren', 'Bee'], 'B'],
  ['choices.jsonl', ['Elm', 'Wren', 'Bee', 'Eel'], 'B'],
  ['arc.jsonl', ['Cod', 'Owl'], 'A'],
  ['gpqa.csv', ['Ant', 'Cod', 'Owl'], 'B'],
  ['nohead.csv', ['Cod', 'Owl', 'Ant', 'Elm'], 'A'],
])('%s gives its options and a letter', async (name, choices, reference) => {
  const [first] = (await open(name)).questions;
  expect(first).toStrictEqual({
    id: first.id,
    question: expect.stringMatching(/^Which.*\?$/),
    choices,
    reference,
    answerable: true,
  });
});

describe('a file with no header', () => {
  it("is read where it is MMLU's, with one message whose setting reads it the same", async () => {
    const dataset = await open('nohead.csv');
    expect(dataset.warnings).toHaveLength(1);
    const told = await open('nohead.csv', pasted(dataset.warnings[0]));
    expect(told).toMatchObject({ questions: dataset.questions, warnings: [] });
  });

  it.each([
    ['Where is it?,Oslo\nWho is it?,Ada\n', { question: 'Where is it?', reference: 'Oslo' }],
    ['7,Where is it?,Oslo\n8,Who is it?,Ada\n', { question: 'Where is it?', reference: 'Oslo' }],
    ['q1,Which is it?,x,y,z,C\nq2,And this?,u,v,w,A\n', { choices: ['x', 'y', 'z'], reference: 'C' }],
  ])('otherwise gets one error with the whole setting: %j', async (content, first) => {
    for (const settings of [{}, { headerRow: 0 }]) {
      const { fix } = await refusal(read(content, settings));
      expect(await questions(content, pasted(fix))).toMatchObject([first, {}]);
    }
  });
});

describe('the record', () => {
  it('may be retrieved contexts, printed as a list', async () => {
    expect((await open('ragas.csv')).questions[0].context).toBe(
      'The light is kept by Ada.\n\nIt stands on a rock.',
    );
  });

  it('is named where two columns could be it', async () => {
    const row = { question: 'Who?', answer: 'Ada', reference_contexts: ['x'], retrieved_contexts: ['y'] };
    expect(await warnings(jsonl(row))).toContain('"retrieved_contexts" could be it too');
  });

  it('may hide in any column of prose, which is named unless an arm gets it', async () => {
    const { prose } = await open('story.jsonl');
    expect(warnOfUnsent(prose)[0]).toContain('No arm is sent the prose in "Passage_Text"');
    expect(warnOfUnsent(prose, ['Passage_Text'])).toEqual([]);
    const text = 'Ida has nine pens.';
    const row = {
      vars: { question: text, answer: 7, setup: text },
      facts: [text],
      explanation: text,
      topic: 'pens and ink',
    };
    expect((await read(jsonl(row))).prose).toEqual(['vars.setup', 'facts']);
    expect((await read(jsonl(row), { columns: { fields: 'facts' } })).prose).toEqual(['vars.setup']);
  });
});

describe('a worked solution', () => {
  it.each([
    ['so $\\boxed{\\frac{1}{\\sqrt{2}}}$.', '\\frac{1}{\\sqrt{2}}'],
    ['so $\\boxed{\\{1, 2\\}}$', '\\{1, 2\\}'],
    ['so $\\boxed 9$.', '9'],
    ['3 + 4 = <<3+4=7>>7\n#### 1,007', '1,007'],
    ['#### A heading\nAnd its text.', '#### A heading\nAnd its text.'],
  ])('%j gives %j', async (solution, reference) => {
    expect(await references(jsonl({ problem: 'What?', solution }))).toEqual([reference]);
  });

  it('says what it took, warns of several boxes, and stays whole on request', async () => {
    expect(await open('sol.jsonl')).toMatchObject({
      questions: [{ reference: '42' }],
      notes: [expect.stringContaining('box')],
    });
    expect(await warnings(jsonl({ problem: 'What?', solution: '\\boxed{1} or \\boxed{2}' }))).toContain(
      'boxes several',
    );
    expect((await open('sol.jsonl', { referenceAfter: '' })).questions[0].reference).toMatch(/^Six sevens/);
  });
});

it('names one constant answer that would score well, and no answer of an even spread', async () => {
  expect((await open('alld.jsonl')).warnings).toEqual([expect.stringContaining('"D", would score 100%')]);
  const flags = (yes) =>
    csv([
      ['question', 'answer'],
      ...Array.from({ length: 100 }, (_, n) => [`Is ${n}?`, n < yes ? 'yes' : 'no']),
    ]);
  expect(await warnings(flags(70))).toContain('"yes", would score 70%');
  expect(await warnings(flags(54))).toBe('');
});

describe('what no arm could be asked', () => {
  const asked = { question: 'How many?', answer: '2' };
  it.each([
    { ...asked, image: { bytes: 'x', path: null } },
    { ...asked, images: ['pictures/two cats.JPG'] },
    { ...asked, image_url: 'https://example.org/1234' },
    { ...asked, file_name: 'cats.png' },
    { ...asked, scan: 'iVBORw0KGgoAAAANSUhEUg' },
    { ...asked, question: 'How many? ![](data:image/png;base64,iVBOR)' },
  ])('is refused where it is a picture: %j', async (row) => {
    expect((await refusal(read(jsonl(row)))).code).toBe('unsupported-pictures');
  });

  it('is refused in the files that showed it', async () => {
    for (const name of ['img.csv', 'img.jsonl'])
      expect((await refusal(open(name))).what).toContain('Pictures are not supported');
    expect((await refusal(open('turns.jsonl', TURNS))).what).toContain(
      'several graded turns is not supported',
    );
  });

  it('does not include words about pictures, or a column that the author keeps', async () => {
    const row = { question: 'Rename cat.png', answer: 'dog.png', image: 'python:3.11' };
    expect(await references(jsonl(row))).toEqual(['dog.png']);
    expect((await open('img.csv', { columns: { fields: 'image' } })).questions[0].fields).toEqual({
      image: 'cat.png',
    });
  });

  it('is refused where it is a dialogue, whose first turns can still be asked', async () => {
    const row = { prompt: ['Six times 7?', 'Halve it.'], answer: ['42', '21'] };
    const chat = { messages: row.prompt.map((content) => ({ role: 'user', content })), answer: row.answer };
    for (const content of [
      jsonl(row, row),
      jsonl(chat),
      csv([
        ['turns', 'answer'],
        ["['a', 'b']", "['1', '2']"],
      ]),
    ]) {
      expect((await refusal(read(content))).code).toBe('unsupported-dialogue');
    }
    const firsts = await questions(jsonl(row, row), {
      columns: { question: 'prompt.0', reference: 'answer.0' },
    });
    expect(firsts[0]).toMatchObject({ question: 'Six times 7?', reference: '42' });
  });
});

describe('values', () => {
  it('keep their sign in a workbook, however a format shows it', async () => {
    const { questions: found } = await readQuestions(fixture('negatives.xlsx'));
    expect(found.map(({ reference }) => reference)).toEqual([
      '-1,234',
      '-1,234',
      '-$1,234',
      '-1,234',
      '-1234 CR',
      '-1,234',
    ]);
  });

  it('get a warning of their own where a format changes their size', async () => {
    expect((await open('formats.xlsx')).warnings.join('\n')).toMatch(
      /changes their size.*\(row 2 and 1 more\)/,
    );
  });

  it('are as they were written in Parquet, at any depth', async () => {
    expect((await open('time.parquet')).questions[0].reference).toBe('14:30');
    expect((await open('f32list.parquet')).questions[0].reference).toEqual(['1.1', '0.3']);
    expect((await open('duckinterval.parquet')).questions).toMatchObject([
      { reference: '42', fields: { gap: '3 days' } },
    ]);
    const [{ reference, fields }] = (await readQuestions(fixture('nested.parquet'))).questions;
    expect(reference).toBe('14:30:05.00025');
    expect(fields).toEqual({
      clock: ['09:05', null],
      local: '2024-03-04T14:30:05.00025',
      zoned: '2024-03-04T14:30:05Z',
      inner: { price: '1.10', shares: [1.1] },
      byName: { a: 0.3 },
      half: 1.1,
    });
  });
});
