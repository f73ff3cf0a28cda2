import { describe, expect, it } from 'vitest';
import { readQuestions } from '../../src/dataset/index.js';
import { csv, fixture, jsonl, questions, read, references, refusal, warnings } from './support.js';

const ASKED = ['Which is a fish?', "Which is a bird, and isn't a tree?"];
const OPTIONS = [
  ['Cod', 'Owl', 'Ant'],
  ['Elm', "Wren's kin", 'Bee'],
];
const RIGHT = ASKED.map((question, at) => ({ question, choices: OPTIONS[at], reference: 'AB'[at] }));
const rows = (make) => jsonl(...ASKED.map((question, at) => make(question, OPTIONS[at], at)));
const grid = (header, make) =>
  csv([header, ...ASKED.map((question, at) => [question, ...make(OPTIONS[at], at)])]);
const lettered = (texts, mark) => texts.map((text, at) => mark('ABC'[at], text));
const one = (choices, answer) => jsonl({ question: 'Which?', choices, answer });

describe('options are read with no settings', () => {
  const layouts = {
    'a list, and a number from 0': rows((question, choices, answer) => ({ question, choices, answer })),
    'a list, and the text': rows((question, options, at) => ({
      question,
      options,
      answer: options[at].toLowerCase(),
    })),
    'MMLU-Pro': rows((question, options, at) => ({ question, options, answer: 'AB'[at], answer_index: at })),
    'only an index column': rows((question, options, at) => ({ question, options, answer_index: at })),
    'an object by letter': rows((question, [A, B, C], at) => ({
      question,
      options: { B, A, C },
      answer: 'AB'[at],
    })),
    'ARC, with numbers for labels': rows((stem, texts, at) => ({
      question: { stem, choices: texts.map((text, index) => ({ text, label: String(index + 1) })) },
      answerKey: String(at + 1),
    })),
    'options that begin with their letters': rows((question, texts, at) => ({
      question,
      options: lettered(texts, (letter, text) => `(${letter})${text}`),
      label: `(${'AB'[at]})`,
    })),
    'a wrapper': rows((question, choices, answer) => ({ vars: { question, choices, answer } })),
    'columns by letter, the last one empty': grid(['Question', 'A', 'B', 'C', 'D', 'Answer'], (o, at) => [
      ...o,
      '',
      'ab'[at],
    ]),
    'columns out of order': grid(
      ['question', 'Option C', 'Option A', 'Option B', 'Correct option'],
      ([a, b, c], at) => [c, a, b, `Option ${'AB'[at]}`],
    ),
    'columns counted from 1': grid(['question', 'option1', 'option2', 'option3', 'answer'], (o, at) => [
      ...o,
      `${at + 1}.0`,
    ]),
    'a letter here and a text there': grid(['question', 'A', 'B', 'C', 'answer'], (o, at) => [
      ...o,
      at ? o[1] : 'A) Cod',
    ]),
    'JSON in a cell': grid(['question', 'choices', 'answer'], (o, at) => [JSON.stringify(o), `${at}`]),
    'lettered text in a cell': grid(['question', 'choices', 'answer'], (o, at) => [
      lettered(o, (l, t) => `${l}) ${t}`).join(', '),
      'AB'[at],
    ]),
    'bars in a cell': grid(['question', 'choices', 'answer'], (o, at) => [o.join(' | '), 'AB'[at]]),
  };
  it.each(Object.entries(layouts))('from %s', async (_, content) => {
    expect(await questions(content)).toMatchObject(RIGHT);
  });

  it.each(['listed.parquet', 'listed.csv', 'labelled.parquet', 'labelled.csv', 'labelled.xlsx'])(
    'from %s, with the same ids as any other layout',
    async (name) => {
      const dataset = await readQuestions(fixture(name));
      expect(dataset.questions).toStrictEqual(await questions(layouts['a list, and a number from 0']));
      expect(dataset.warnings).toEqual([]);
    },
  );

  it("from tercet's own output, unchanged, though its options are letters", async () => {
    const first = await questions(one(['B', 'A', '1.10'], 0));
    expect(await questions(jsonl(...first))).toStrictEqual(first);
  });

  it('from MMLU with no header, though a row reads like one', async () => {
    const found = await questions(
      'Name the hard part.,Problem,Answer,Input,Label,A\nWhich is even?,1,2,3,5,B\n',
    );
    expect(found.map(({ choices, reference }) => [choices[0], reference])).toEqual([
      ['Problem', 'A'],
      ['1', 'B'],
    ]);
  });

  it('and questions with the same words and other options are not repeats', async () => {
    const dataset = await read(one(['x', 'y'], 'A') + one(['v', 'w'], 'B'));
    expect(dataset.warnings).toEqual([]);
    expect(dataset.questions[1].id).toMatch(/^q-\w{12}$/);
  });
});

describe('a right answer beside wrong ones', () => {
  const header = [
    'Question',
    'Correct Answer',
    'Incorrect Answer 1',
    'Incorrect Answer 2',
    'Incorrect Answer 3',
  ];
  const many = Array.from({ length: 200 }, (_, n) => [`Case ${n}?`, 'right', 'x', 'y', 'z']);

  it('lands on every letter about as often, whatever the order of rows and columns', async () => {
    const found = await questions(csv([header, ...many]));
    for (const { choices, reference } of found) expect(choices['ABCD'.indexOf(reference)]).toBe('right');
    for (const letter of 'ABCD')
      expect(found.filter(({ reference }) => reference === letter).length).toBeGreaterThan(30);
    const turned = many.map(([question, right, ...wrong]) => [question, right, ...wrong.reverse()]).reverse();
    expect((await questions(csv([header, ...turned]))).reverse()).toStrictEqual(found);
  });

  it('is found by its text though that is a letter or a number', async () => {
    for (const right of ['B', '1']) {
      const [{ choices, reference }] = await questions(csv([header, ['Which?', right, 'A', '2', '0']]));
      expect(choices['ABCD'.indexOf(reference)]).toBe(right);
    }
  });
});

describe('a reference that reads two ways', () => {
  it('stops the reading, and `referenceAs` settles it', async () => {
    const content = one(['Elm', 'Wren', 'Bee'], 1);
    const { code, what, fix } = await refusal(read(content));
    expect(code).toBe('ambiguous-option');
    expect(what).toMatch(/from 0 \("Wren"\) or .* from 1 \("Elm"\)/);
    expect(fix).toContain('`referenceAs: from-0` or `referenceAs: from-1`');
    expect(await references(content, { referenceAs: 'from-0' })).toEqual(['B']);
    expect(await references(content, { referenceAs: 'from-1' })).toEqual(['A']);
    expect((await refusal(read(one(['3', '9', '6'], 3)))).fix).toContain('`referenceAs: text`');
  });

  it('is settled by another row of the file, even outside the sample', async () => {
    const content = one(['Elm', 'Wren', 'Bee'], 1) + one(['Cod', 'Owl', 'Ant'], 3);
    expect(await references(content)).toEqual(['A', 'C']);
    expect(await references(content, { sample: { size: 1, seed: 0 } })).toHaveLength(1);
  });
});

describe('what is wrong with options', () => {
  it.each([
    ['a letter past the last', one(['x', 'y'], 'A') + one(['v', 'w'], 'E'), /"E" names none of the row's 2/],
    ['numbers from both 0 and 1', one(['x', 'y'], 0) + one(['v', 'w'], 2), /names none/],
    ['a hidden key', one(['x', 'y'], -1), /"-1" names none/],
    ['several right options', one(['x', 'y', 'z'], ['A', 'C']), /several options/],
    ['several letters in a cell', 'question,A,B,C,answer\nWhich?,x,y,z,"A, C"\n', /several options/],
    ['one option', one(['x'], 'A'), /has 1 option/],
    [
      '27 options',
      one(
        Array.from({ length: 27 }, (_, n) => `x${n}`),
        'A',
      ),
      /has 27 options/,
    ],
    ['a cell that is no list', 'question,choices,answer\nWhich?,"x, y",A\n', /no list of options/],
  ])('is an error for %s', async (_, content, what) => {
    expect((await refusal(read(content))).what).toMatch(what);
  });

  it('is a warning for an empty option, a repeated one, and a row with none', async () => {
    const content = one(['x', '', 'z'], 'C') + one(['v', 'v'], 'A') + one([], 'Oslo');
    expect(await references(content)).toEqual(['C', 'A', 'Oslo']);
    expect(await warnings(content)).toMatch(/is empty.*line 1.*\n.*the same.*line 2.*\n.*no options.*line 3/);
  });

  it('leaves columns alone that the references have nothing to do with, and says so', async () => {
    const dataset = await read('question,a,b,answer\nAdd them.,12,30,42\n');
    expect(dataset.questions).toMatchObject([{ reference: '42', fields: { a: '12', b: '30' } }]);
    expect(dataset.warnings).toEqual([expect.stringContaining('"a", "b" are not part of the question')]);
  });
});

describe('settings', () => {
  const content = 'question,W,X,answer\nWhich?,Cod,Owl,Owl\n';
  it('name the options, the wrong options, or none', async () => {
    const chosen = await questions(content, { columns: { choices: ['X', 'W'] } });
    expect(chosen).toMatchObject([{ choices: ['Owl', 'Cod'], reference: 'A' }]);
    const [shuffled] = await questions(content, { columns: { wrongChoices: 'W' } });
    expect(shuffled.choices.toSorted()).toEqual(['Cod', 'Owl']);
    expect(await read(one(['x', 'y'], 1), { columns: { choices: '' } })).toMatchObject({
      questions: [{ reference: '1', fields: { choices: ['x', 'y'] } }],
      warnings: [],
    });
  });

  it('need edition 2, and say how to get there', async () => {
    const { fix } = await refusal(read(content, { edition: 1, columns: { choices: ['W', 'X'] } }));
    expect(fix).toContain('grader: { edition: 2 }');
  });
});
