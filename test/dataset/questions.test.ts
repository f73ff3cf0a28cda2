import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { csv, jsonl, questions, read, references, refusal, warnings } from './support.js';

describe('columns', () => {
  it.each([
    ['Problem,Solution,Answer', { question: 'Problem', reference: 'Answer' }],
    ['INPUT,TARGET,note', { question: 'INPUT', reference: 'TARGET' }],
    ['prompt,ideal,uuid', { question: 'prompt', reference: 'ideal', id: 'uuid' }],
    [
      'Question text,Correct Answer (USD),Passage',
      { question: 'Question text', reference: 'Correct Answer (USD)', context: 'Passage' },
    ],
    ['question,answer,ground_truth', { question: 'question', reference: 'ground_truth' }],
    ['instruction,input,output', { question: 'instruction', context: 'input', reference: 'output' }],
    ['Q,A,question_type', { question: 'Q', reference: 'A' }],
  ])('guesses %s', async (header, columns) => {
    expect((await read(`${header}\nx,y,z\n`)).columns).toStrictEqual(columns);
  });

  it('does not take the first of several choices for the answer', async () => {
    expect((await refusal(read('question,A,B\nx,y,z\n'))).code).toBe('no-reference-column');
  });

  it('warns of a second likely column until one is given', async () => {
    const content = 'question,answer,reference\nx,y,z\n';
    expect(await warnings(content)).toMatch(/"answer" could be it too.*`columns.reference`/);
    expect(await read(content, { columns: { reference: 'ANSWER' } })).toMatchObject({
      questions: [{ reference: 'y', fields: { reference: 'z' } }],
      warnings: [],
    });
  });

  it('warns when chat messages or choices will not reach the model as meant', async () => {
    const found = await warnings(
      `input,ideal,choices\n"[{'role': 'user', 'content': 'A?'}",cod,cod or owl\n`,
    );
    expect(found).toMatch(/Chat messages saved as text.*\n"choices" is not part of the question/);
  });

  it('finds a header of given names below a title', async () => {
    expect(
      await references('Our set,v2\nAsk,Want\nx,y\n', { columns: { question: 'Ask', reference: 'Want' } }),
    ).toEqual(['y']);
  });

  it('lists the columns when one is missing', async () => {
    expect(await refusal(read('x,y\n1,2\n'))).toMatchObject({
      code: 'no-question-column',
      what: expect.stringContaining('"x", "y"'),
    });
    expect((await refusal(read(csv(), { columns: { context: 'filing' } }))).code).toBe('unknown-column');
  });
});

describe('references', () => {
  it('refuses an empty reference that nothing explains, and names the row', async () => {
    const error = await refusal(read('question,answer\n"A\nB?",a\nC?,\nD?, \n'));
    expect(error).toMatchObject({ code: 'empty-reference', where: 'f, line 4 and 1 more' });
  });

  it.each([{ answer: null }, { answers: [] }, { reference: '' }, { reference: null, answerable: true }])(
    'does not take %j for unanswerable',
    async (row) => {
      expect((await refusal(read(jsonl({ question: 'A?', ...row })))).code).toBe('empty-reference');
    },
  );

  it("takes `reference: null`, tercet's own way to say it, for unanswerable", async () => {
    expect(await questions(jsonl({ question: 'A?', reference: null }))).toMatchObject([
      { answerable: false },
    ]);
  });

  it('keeps an overruled reference, and the column that overruled it', async () => {
    const unanswerableWhen = { column: 'type', equals: 'assumption' };
    expect(
      await questions('id,question,answer,Type\n1,A?,a, Assumption\n2,B?,b,basic\n', { unanswerableWhen }),
    ).toStrictEqual([
      {
        id: '1',
        question: 'A?',
        reference: null,
        answerable: false,
        originalReference: 'a',
        fields: { Type: 'Assumption' },
      },
      { id: '2', question: 'B?', reference: 'b', answerable: true, fields: { Type: 'basic' } },
    ]);
  });

  it('says so when `unanswerableWhen` marks nothing', async () => {
    expect(await warnings(csv(), { unanswerableWhen: { column: 'topic', equals: 'spy' } })).toMatch(
      /marks no row.*"spies"/,
    );
  });

  it('refuses a flag that is neither yes nor no', async () => {
    expect(await refusal(read('question,answer,answerable\nA?,a,maybe\n'))).toMatchObject({
      code: 'bad-answerable',
      where: 'f, line 2',
    });
  });

  it('reads a column of printed lists as aliases, unless told not to', async () => {
    const lists = [
      `['a', "b's"]`,
      '["\\u00e9"]',
      "['c'\n 'd']",
      "{'text': array(['e'], dtype=object), 'answer_start': array([3])}",
    ];
    const content = csv([['question', 'answers'], ...lists.map((list) => [`${list}?`, list])]);
    expect(await references(content)).toEqual([['a', "b's"], ['é'], ['c', 'd'], ['e']]);
    expect(await references(content, { referenceLists: false })).toEqual(lists);
  });

  it('keeps a list that is one answer among others as text', async () => {
    expect(await references(`question,answer\nA?,['a']\nB?,"[1, 2]"\n`)).toEqual(["['a']", '[1, 2]']);
  });

  it('splits aliases and drops working when asked', async () => {
    expect(await references('question,answer\nA?,UK | Britain\nB?,b\n', { aliasSeparator: '|' })).toEqual([
      ['UK', 'Britain'],
      'b',
    ]);
    expect(await references('question,answer\nA?,"6 x 12\n#### 72"\n', { referenceAfter: '####' })).toEqual([
      '72',
    ]);
  });

  it.each([
    ['#REF!', "spreadsheet's error"],
    ['1.23457E+15', 'shortened'],
    ['6 x 12\n#### 72', '`referenceAfter'],
    ['N/A', '`unanswerableWhen`'],
    ['01/02/2024', 'reads two ways'],
  ])('keeps %j as written, with a warning', async (reference, warning) => {
    const dataset = await read(
      csv([
        ['question', 'answer'],
        ['A?', reference],
      ]),
      { edition: reference.includes('####') ? 1 : 2 },
    );
    expect(dataset).toMatchObject({
      questions: [{ reference }],
      warnings: [expect.stringContaining(warning)],
    });
  });
});

describe('ids', () => {
  const byId = (found) => Object.fromEntries(found.map((question) => [question.id, question]));

  it('refuses two rows with one id, naming it and both rows', async () => {
    expect(await refusal(read('id,question,answer\nq7,A?,a\nq8,B?,b\nq7,C?,c\n'))).toMatchObject({
      code: 'duplicate-question-id',
      what: 'Two questions have the id "q7".',
      where: 'f, line 2 and line 4',
    });
  });

  it('makes ids from the content when told to ignore the column', async () => {
    const [first] = await questions('id,question,answer\nq7,a,x\nq7,b,y\n', { columns: { id: '' } });
    expect(first).toMatchObject({ id: 'q-4162fddd39a3', fields: { id: 'q7' } });
  });

  it('keeps an id when the reference or another column is mended, but not the record', async () => {
    const id = async (row) => (await questions(`question,answer,context,topic\n${row}\n`))[0].id;
    expect(await id('A?,new,Record,new')).toBe(await id('A?,old,Record,old'));
    expect(await id('A?,old,Other,old')).not.toBe(await id('A?,old,Record,old'));
  });

  it('keeps every copy of a repeated question, and warns', async () => {
    const dataset = await read('question,answer\na,x\na,x\n');
    expect(dataset.questions.map(({ id }) => id)).toEqual(['q-4162fddd39a3', 'q-4162fddd39a3-2']);
    expect(dataset.warnings).toEqual([expect.stringContaining('line 2 and line 3')]);
  });

  it('changes no id and no sample when rows are reordered, repeats included', async () => {
    const word = fc.constantFrom('a', 'b', 'c');
    const orders = fc
      .array(fc.tuple(word, word, word), { minLength: 1, maxLength: 12 })
      .chain((rows) => fc.tuple(fc.constant(rows), fc.shuffledSubarray(rows, { minLength: rows.length })));
    await fc.assert(
      fc.asyncProperty(orders, fc.integer(), async (both, seed) => {
        const [one, other] = both.map((rows) => csv([['question', 'answer', 'topic'], ...rows]));
        expect(byId(await questions(other))).toEqual(byId(await questions(one)));
        const sample = { size: 3, seed };
        expect(await questions(other, { sample })).toEqual(await questions(one, { sample }));
      }),
      { seed: 4, numRuns: 100 },
    );
  });
});

describe('sampling', () => {
  const MANY = csv([
    ['id', 'question', 'answer'],
    ...Array.from({ length: 1000 }, (_, n) => [`${n}`, `${n}?`, 'x']),
  ]);
  const ids = async (size, seed) =>
    (await questions(MANY, { sample: { size, seed } })).map(({ id }) => Number(id));

  it('draws from the whole file, by the seed', async () => {
    const drawn = await ids(200, 7);
    expect(new Set(drawn).size).toBe(200);
    expect(Math.abs(drawn.filter((id) => id < 500).length - 100)).toBeLessThan(25);
    expect(await ids(200, 8)).not.toEqual(drawn);
    expect(await ids(20, 7)).toEqual(drawn.slice(0, 20));
  });

  it('counts the questions before sampling, and warns of a sample larger than the file', async () => {
    expect((await read(MANY, { sample: { size: 5, seed: 1 } })).total).toBe(1000);
    expect(await warnings(MANY, { sample: { size: 1001, seed: 1 } })).toContain('only 1000');
  });
});
