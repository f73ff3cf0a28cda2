import { readFileSync } from 'node:fs';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { readQuestions } from '../../src/dataset/index.js';
import { csv, fixture, questions, read, references, refusal } from './support.js';

const readFixture = (name, settings = {}) => readQuestions(fixture(name), settings, 'f');

function workbook(rows, properties = '') {
  const parts = {
    'xl/workbook.xml': `<x:workbook>${properties}<x:sheets><x:sheet name="One" r:id="a"/></x:sheets></x:workbook>`,
    'xl/_rels/workbook.xml.rels':
      '<Relationships><Relationship Id="a" Type="worksheet" Target="/xl/one.xml"/></Relationships>',
    'xl/styles.xml': '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>',
    'xl/one.xml': `<worksheet><row><c t="str"><v>question</v></c><c t="str"><v>answer</v></c></row>${rows}</worksheet>`,
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])), {
    level: 0,
  });
}
const row = (answer) => `<row><c t="inlineStr"><is><t>A?</t></is></c>${answer}</row>`;

it.each(
  ['none', 'snappy', 'gzip', 'brotli', 'zstd', 'lz4']
    .map((codec) => `${codec}.parquet`)
    .concat('pandas.xlsx'),
)('gives the questions and ids of the CSV for %s, under any name', async (name) => {
  expect((await read(readFileSync(fixture(name)), {}, 'f.csv')).questions).toStrictEqual(
    await questions(csv()),
  );
});

it.each(['snappy.parquet', 'pandas.xlsx'])('refuses %s when it is cut short', async (name) => {
  expect((await refusal(read(readFileSync(fixture(name)).subarray(0, 900)))).code).toBe('damaged-file');
});

it('keeps the decimals, long integers, dates and nested answers of Parquet', async () => {
  expect((await readFixture('types.parquet')).questions).toEqual([
    {
      id: '1152921504606846977',
      question: 'First?',
      reference: ['x', 'y'],
      answerable: true,
      fields: { price: '1.10', share: 1.1, day: '2024-03-04', score: null },
    },
    {
      id: '2',
      question: 'Second?',
      reference: null,
      answerable: false,
      fields: { price: '-0.05', share: null, day: null, score: 3 },
    },
  ]);
});

describe('xlsx', () => {
  it('reads cells as the sheet shows them, and dates as ISO 8601', async () => {
    const dataset = await readFixture('formats.xlsx', { decimalMark: 'comma' });
    expect(
      Object.fromEntries(dataset.questions.map(({ question, reference }) => [question, reference])),
    ).toEqual({
      percent: '12.5%',
      'built-in percent': '50%',
      zeros: '007',
      decimals: '1.10',
      date: '2024-03-04',
      'date and time': '2024-03-04 12:00',
      month: 'March 2024',
      time: '12:00',
      accounting: '$1,234.50',
      euros: '€ 1,234.50',
      loss: '-1,234',
      'binary noise': '0.3',
      rounded: '3.14',
      boolean: 'TRUE',
      escapes: '😀 a\nb <&>',
      formula: '3',
    });
  });

  it('finds the sheet and the header, and says what it chose and what is hidden', async () => {
    expect((await readFixture('formats.xlsx')).warnings).toEqual([
      expect.stringContaining('"Q & A" was read, and not "Read me".'),
      expect.stringContaining('header is on row 3'),
      expect.stringContaining('rows are read too (row 31)'),
      expect.stringContaining('hides digits (row 16)'),
    ]);
  });

  it('gives a merged record to each row that it spans', async () => {
    const [first, second, third] = (await readFixture('formats.xlsx')).questions;
    expect([first.context, second.context, third.context]).toEqual([
      ...Array(2).fill('One record for two questions'),
      undefined,
    ]);
  });

  it('reads the sheet that is named or numbered, and lists the sheets otherwise', async () => {
    for (const sheet of ['old', '3']) expect((await readFixture('formats.xlsx', { sheet })).total).toBe(1);
    expect((await refusal(readFixture('formats.xlsx', { sheet: 'New' }))).what).toContain(
      '"Read me", "Q & A", "Old"',
    );
  });

  it.each(['no-results.xlsx', 'zero-results.xlsx'])(
    'refuses the uncalculated formula in %s',
    async (name) => {
      expect(await refusal(readFixture(name))).toMatchObject({
        code: 'formula-without-result',
        where: 'f, row 2',
      });
    },
  );

  it('counts dates from 1904 where the workbook does', async () => {
    expect(
      await references(workbook(row('<c s="1"><v>43893</v></c>'), '<x:workbookPr date1904="1"/>')),
    ).toEqual(['2024-03-04']);
  });

  it('joins rich text, without its phonetic guide', async () => {
    const cell =
      '<c t="inlineStr"><is><r><t>東京</t></r><r><t> &#x1F5FC;</t></r><rPh><t>とうきょう</t></rPh></is></c>';
    expect(await references(workbook(row(cell)))).toEqual(['東京 🗼']);
  });

  it('refuses a value in a column beyond the limit, but not an empty cell there', async () => {
    expect(await references(workbook(row('<c><v>1</v></c><c r="XFD2" s="1"/>')))).toEqual(['1']);
    expect((await refusal(read(workbook(row('<c r="XFD2"><v>1</v></c>'))))).code).toBe('too-many-columns');
  });

  it('refuses a part that would unpack beyond the limit', async () => {
    const bytes = Buffer.from(workbook(''));
    // The last name is in the archive's directory, 22 bytes after the part's unpacked size.
    bytes.writeUInt32LE(2 ** 30, bytes.lastIndexOf('xl/one.xml') - 22);
    expect((await refusal(read(bytes))).code).toBe('unpacked-too-large');
  });

  it('reads a workbook with bytes after its end, and refuses one with a changed digit', async () => {
    const bytes = Buffer.from(workbook(row('<c><v>1234</v></c>')));
    expect(await references(Buffer.concat([bytes, Buffer.from('\r\n')]))).toEqual(['1234']);
    bytes.write('9', bytes.indexOf('1234'));
    expect((await refusal(read(bytes))).what).toContain('checksum');
  });

  it('says that another zip archive is no workbook', async () => {
    expect((await refusal(read(zipSync({ 'a.csv': strToU8(csv()) })))).code).toBe('unknown-format');
  });
});
