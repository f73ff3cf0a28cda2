import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { jsonValues } from '../../src/dataset/json-values.js';
import {
  CLEAN,
  csv,
  HEADER,
  jsonl,
  questions,
  ROWS,
  read,
  references,
  refusal,
  warnings,
} from './support.js';

const RECORDS = ROWS.map((row) => Object.fromEntries(HEADER.map((name, index) => [name, row[index]])));
const byColumn = (shape) =>
  Object.fromEntries(HEADER.map((name, at) => [name, shape(ROWS.map((row) => row[at]))]));
const json = (value) => JSON.stringify(value, null, 2);

describe('layouts', () => {
  it.each([
    ['a list', json(RECORDS)],
    ['lines', jsonl(...RECORDS)],
    ['lines with a mark, CRLF and gaps', `\ufeff${jsonl(...RECORDS).replaceAll('\n', '\r\n\r\n')}`],
    ['indented objects in a row', RECORDS.map(json).join('\n')],
    ['comments and a last comma', `// ours\n${json(RECORDS).replace(/\n]$/, ', /* end */\n]')}`],
    ['a Markdown fence', `\`\`\`json\n${json(RECORDS)}\n\`\`\`\n`],
    ['a wrapper', json({ id: 'set', prompt: 'Answer this', authors: [{ name: 'x' }], examples: RECORDS })],
    ['a wrapper called questions', json({ questions: RECORDS })],
    ['lists by column', json(byColumn((values) => values))],
    ['the default of pandas', json(byColumn((values) => ({ ...values })))],
    ['pandas by index', json({ ...RECORDS })],
    ['pandas split', json({ columns: HEADER, index: [0, 1, 2], data: ROWS })],
    [
      'rows from Hugging Face',
      json({ features: [{ name: 'x' }], rows: RECORDS.map((row, row_idx) => ({ row_idx, row })) }),
    ],
    ['values from Google Sheets', json({ range: 'A1:E4', values: [HEADER, ...ROWS] })],
  ])('gives the questions and ids of the CSV for %s', async (_, content) => {
    expect((await read(content, {}, 'f.json')).questions).toStrictEqual(await questions(csv()));
  });

  it('reads JSON that is named as CSV', async () => {
    expect(await read(jsonl(...RECORDS), {}, 'f.csv')).toMatchObject({ format: 'jsonl', questions: CLEAN });
  });

  it('takes ids from the keys of an object of rows', async () => {
    expect((await questions(json({ a: RECORDS[0], b: RECORDS[1] }))).map(({ id }) => id)).toEqual(['a', 'b']);
  });

  it('asks which of several lists to read', async () => {
    const content = json({ train: [RECORDS[0]], test: [RECORDS[1]] });
    expect((await refusal(read(content))).fix).toContain('`sheet`');
    expect(await references(content, { sheet: 'test' })).toEqual(['1.10']);
  });

  it("unfolds SQuAD's articles and paragraphs", async () => {
    const qas = [
      {
        id: 'a',
        question: 'Where?',
        answers: [{ text: 'Oslo' }, { text: 'in Oslo' }, { text: 'Oslo' }],
        is_impossible: false,
      },
      { id: 'b', question: 'When?', answers: [], is_impossible: true },
    ];
    const shared = { context: 'It is in Oslo.', fields: { title: 'Museum' } };
    const data = [{ title: 'Museum', paragraphs: [{ context: shared.context, qas }] }];
    expect(await questions(json({ version: 'v2.0', data }))).toStrictEqual([
      { id: 'a', question: 'Where?', reference: ['Oslo', 'in Oslo'], answerable: true, ...shared },
      { id: 'b', question: 'When?', reference: null, answerable: false, ...shared },
    ]);
  });
});

describe('values', () => {
  it('keeps a number as it was written in a reference or id, and as a number elsewhere', async () => {
    const content =
      '{"id":12345678901234567890,"question":"Is it 1.10?","answer":[1.10,1e3,0,false],"w":2.50,"n":NaN}';
    expect(await questions(content)).toEqual([
      {
        id: '12345678901234567890',
        question: 'Is it 1.10?',
        reference: ['1.10', '1e3', '0', 'false'],
        answerable: true,
        fields: { w: 2.5, n: null },
      },
    ]);
  });

  it('never reads a JSON number as having a decimal comma', async () => {
    expect(await references('[{"question":"A?","answer":1.234}]', { decimalMark: 'comma' })).toEqual([
      '1.234',
    ]);
  });

  it('agrees with JSON.parse on valid JSON', () => {
    fc.assert(
      fc.property(fc.array(fc.jsonValue({ maxDepth: 4 })), (value) => {
        const text = json(value);
        expect(jsonValues(text, 'f').map((found) => found.value)).toEqual([JSON.parse(text)]);
      }),
      { seed: 3, numRuns: 500 },
    );
  });

  it('asks the last user message of a chat, after the rest', async () => {
    const input = [
      { role: 'system', content: 'Be brief.' },
      { role: 'user', content: 'Two and two?' },
    ];
    const content = jsonl({ input, ideal: ['4', 'four'] });
    expect(await questions(content)).toMatchObject([
      { question: 'Two and two?', reference: ['4', 'four'], history: input.slice(0, 1) },
    ]);
    expect(await warnings(content, { edition: 1 })).toContain('last user message');
  });

  it("takes the assistant's last turn as the reference of a chat that has no other", async () => {
    const messages = [
      { role: 'user', content: [{ type: 'text', text: 'Two and two?' }] },
      { role: 'assistant', content: '4' },
    ];
    expect(await questions(jsonl({ messages }))).toMatchObject([
      { question: 'Two and two?', reference: '4' },
    ]);
  });

  it('reads `answers.text`, where an empty list means unanswerable', async () => {
    const content = jsonl(
      { question: 'A?', answers: { text: ['a'], answer_start: [0] } },
      { question: 'B?', answers: { text: [], answer_start: [] } },
    );
    expect(await references(content)).toEqual([['a'], null]);
    expect(await references(content, { columns: { reference: 'answers.text' } })).toEqual([['a'], null]);
  });

  it('finds columns inside a wrapper, and joins passages', async () => {
    const row = {
      inputs: { question: 'A?', contexts: ['One.', 'Two.'] },
      outputs: { answer: { value: 'a', aliases: ['b'] } },
    };
    expect(await questions(jsonl(row))).toMatchObject([
      { question: 'A?', context: 'One.\n\nTwo.', reference: ['a', 'b'] },
    ]);
  });

  it('keeps a column called __proto__ as data', async () => {
    const [{ fields }] = await questions('{"question":"A?","answer":"a","__proto__":{"x":1}}');
    expect(JSON.stringify(fields)).toBe('{"__proto__":{"x":1}}');
  });

  it('reads its own output back unchanged', async () => {
    const first = await questions(csv(), { unanswerableWhen: { column: 'topic', equals: 'maths' } });
    expect(await questions(jsonl(...first))).toStrictEqual(first);
  });
});

describe('broken JSON', () => {
  const GOOD = '{"question":"A?","answer":"a"}';
  it.each([
    [`${GOOD}\n{"question":"B?","answer":"b"\n${GOOD}\n`, 'invalid-json', 'f, line 2'],
    [`${GOOD}\n\n{"question":"B`, 'invalid-json', 'f, line 3'],
    [`[\n${GOOD},\n{"question":"B?",\n"answer": "b" "c"}\n]`, 'invalid-json', 'f, line 4'],
    ["{'question': 'A?'}", 'invalid-json', 'f, line 1'],
    [`${GOOD}\n"text"\n`, 'not-a-row', 'f, line 2'],
    [`[${GOOD},{"prompt":"B?"}]`, 'empty-question', 'f, item 2'],
    ['{"question":"A?","answer":{"figure":1}}', 'bad-reference', 'f, line 1'],
    ['[]', 'no-questions', 'f'],
  ])('names the place of the fault in %j', async (content, code, where) => {
    expect(await refusal(read(content))).toMatchObject({ code, where });
  });
});
