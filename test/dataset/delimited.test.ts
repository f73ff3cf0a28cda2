import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { CLEAN, csv, HEADER, questions, ROWS, read, references, refusal, warnings } from './support.js';

const ALL = [HEADER, ...ROWS];
const utf16 = (text) => Buffer.from(text, 'utf16le');
const flagged = (yes, no) => csv([HEADER, ...ROWS.map((row) => row.with(3, row[3] === 'yes' ? yes : no))]);

describe('a file as people save it', () => {
  it('reads the clean file with no warning', async () => {
    expect(await read(csv())).toStrictEqual({
      questions: CLEAN,
      columns: { question: 'question', reference: 'answer', context: 'context', answerable: 'answerable' },
      format: 'csv',
      total: 3,
      prose: [],
      notes: [],
      warnings: [],
    });
  });

  it.each([
    ['a byte-order mark', `\ufeff${csv()}`],
    ['UTF-16 with tabs', utf16(`\ufeff${csv(ALL, '\t', '\r\n')}`)],
    ['big-endian UTF-16', utf16(`\ufeff${csv()}`).swap16()],
    ['UTF-16 with no mark', utf16(csv())],
    ['UTF-32', Buffer.from(Uint32Array.from(`\ufeff${csv()}`, (char) => char.codePointAt(0)).buffer)],
    ['Windows-1252', Buffer.from(csv().replace('’', '\x92'), 'latin1')],
    ['CRLF, in values too', csv().replaceAll('\n', '\r\n')],
    ['CR alone', csv().replaceAll('\n', '\r')],
    ['CR CR LF', csv().replaceAll('\n', '\r\r\n')],
    ['mixed line ends', csv().replace('\n', '\r\n')],
    ['no last line end', csv().trimEnd()],
    ['a closing Ctrl-Z', `${csv()}\x1a`],
    ['semicolons', csv(ALL, ';')],
    ['bars', csv(ALL, '|')],
    ['a space after each comma', csv(ALL, ', ')],
    ['a sep= line', `sep=^\r\n${csv(ALL, '^')}`],
    ['a title', `Questions\n\n${csv()}`],
    ['a title with commas over semicolons', `[draft] Audit, tax, and more\nBy us, 2024\n${csv(ALL, ';')}`],
    ['a title as wide as the table', `a,b,c,d,e\n${csv()}`],
    [
      'empty rows and columns',
      csv([
        [''],
        ...ALL.flatMap((row) => [
          ['', ...row, '', ''],
          ['', ' ', ''],
        ]),
      ]),
    ],
    [
      'padded, capitalised headers',
      csv([[' Question ', 'ANSWER\u00a0', 'Context:', 'Is answerable?', ' topic'], ...ROWS]),
    ],
    ['padded values', csv(ALL.map((row) => row.map((cell) => ` ${cell} `)))],
    ['the index of pandas', csv(ALL.map((row, index) => [index ? String(index) : '', ...row]))],
    ['that index saved twice', csv(ALL.map((row, index) => [index ? String(index) : 'Unnamed: 0', ...row]))],
    ['a repeated header', csv([HEADER, ROWS[0], HEADER, ...ROWS.slice(1)])],
    ['tick boxes below the last question', `${csv()},,,FALSE,\n`],
    ['a total below the last question', `${csv()}Total,8.1,,,\n`],
    ['TRUE and FALSE', flagged('TRUE', 'FALSE')],
    ['1 and 0', flagged('1', '0')],
    ['1.0 and 0.0', flagged('1.0', '0.0')],
    ['WAHR and FALSCH', flagged('WAHR', 'FALSCH')],
    ['a flag only where it is no', flagged('', 'No')],
    ['a negated flag', flagged('false', 'true').replace('answerable', 'is_impossible')],
    ['gzip', gzipSync(csv())],
  ])('gives the same questions and ids with %s', async (_, content) => {
    expect(await questions(content)).toStrictEqual(await questions(csv()));
  });

  it('goes by the content, not the extension', async () => {
    for (const name of ['f.xlsx', 'f.json', 'f.tsv', 'f'])
      expect((await read(csv(), {}, name)).questions).toEqual(CLEAN);
  });

  it('skips rows of nothing but commas, whatever their length', async () => {
    expect(await references('id,question,answer\n1,A?,a\n,\n,,,,\n2,B?,b\n')).toEqual(['a', 'b']);
  });

  it('reads a Markdown table', async () => {
    expect(await references('| Question | Answer |\n|---|:---:|\n| A, or B? | a |\n')).toEqual(['a']);
  });
});

describe('quotes', () => {
  it.each([
    ['question,answer\n"Jaws" is by?,x\n', '"Jaws" is by?'],
    ['question,answer\nIs 5" long?,"x"\n', 'Is 5" long?'],
    ['question,answer\n"Is \\"\\pi\\", roughly, 3?",x\n', 'Is "\\pi", roughly, 3?'],
    ['question\tanswer\n"Open?\tx\nNext?\ty\n', '"Open?'],
  ])('keeps a stray quote in %j', async (content, question) => {
    expect((await questions(content))[0]).toMatchObject({ question, reference: 'x' });
  });

  it.each(['"Open?,1\nNext?,2\n', '"Open?,1\nNext?,"2"\nLast?,3\n'])(
    'refuses the unclosed quote in %j',
    async (rows) => {
      const error = await refusal(read(`question,answer\r\n"Two\r\nlines?",0\r\n${rows}`));
      expect(error).toMatchObject({ code: 'unclosed-quote', where: 'f, line 4' });
    },
  );

  it('refuses a row that an unquoted comma has shifted', async () => {
    const error = await refusal(read('question,answer\nHow many?,1,234\n'));
    expect(error).toMatchObject({ code: 'too-many-values', where: 'f, line 2' });
  });

  it('warns when such a shift could hide in an empty last column', async () => {
    expect(await warnings('question,answer,note\nA?,1,\nB?,1,234,\n')).toMatch(/more delimiters.*line 3/);
    expect(await warnings('question,answer,\nB?,1,234\n')).toMatch(/no heading.*"column 3"/);
  });

  it('reads back any text with any delimiter', async () => {
    const unit = fc.constantFrom('a', '7', ' ', ',', ';', '\t', '|', '"', '\n', 'ü');
    const cell = fc.string({ unit }).map((text) => `x${text}y`);
    const rows = fc.array(fc.tuple(cell, cell), { minLength: 1, maxLength: 5 });
    await fc.assert(
      fc.asyncProperty(rows, fc.constantFrom(',', ';', '\t', '|'), async (written, delimiter) => {
        const found = await questions(csv([['question', 'answer'], ...written], delimiter));
        expect(found.map(({ question, reference }) => [question, reference])).toEqual(written);
      }),
      { seed: 2, numRuns: 200 },
    );
  });
});

describe('what a file leaves open', () => {
  const GERMAN = 'question;answer\nA?;1.234\nB?;-1.234,5 €\nC?;3,14\nD?;Oslo, 1.5.2024\nE?;007\n';

  it('keeps an ambiguous number as written, and names the setting', async () => {
    expect((await references(GERMAN))[0]).toBe('1.234');
    expect(await warnings(GERMAN)).toMatch(/"1\.234" on line 2 is ambiguous.*`decimalMark`/);
    expect(await warnings('question,answer\nA?,1.234\n')).toContain('`decimalMark`');
    expect(await warnings('question;answer\nA?;3,14\n')).toMatch(/decimal comma.*`decimalMark`/);
  });

  it('says nothing where other references or the setting decide', async () => {
    expect(await warnings('question,answer\nA?,1.234\nB?,0.5\nC?,"1,234"\n')).toBe('');
    expect(await warnings(GERMAN, { decimalMark: 'point' })).toBe('');
  });

  it('rewrites numbers, and nothing else, when the mark is a comma', async () => {
    expect(await references(GERMAN, { decimalMark: 'comma' })).toEqual([
      '1234',
      '-1234.5 €',
      '3.14',
      'Oslo, 1.5.2024',
      '007',
    ]);
  });

  it('shows a word when it guesses an encoding, and takes another', async () => {
    const bytes = Buffer.from('question,answer\nCity?,\xcc\xe8\xed\xf1\xea\n', 'latin1');
    expect(await warnings(bytes)).toMatch(/Windows-1252: line 2 has "Ìèíñê".*`encoding`/);
    expect(await references(bytes, { encoding: 'windows-1251' })).toEqual(['Минск']);
    expect((await refusal(read(bytes, { encoding: 'elvish' }))).what).toContain('No encoding is called');
  });

  it('reads Windows-1252 as Windows does, with its unassigned bytes', async () => {
    const bytes = Buffer.from('question,answer\nA?,\x80 \x81 \x93\x9d\x9f \xe9\n', 'latin1');
    expect(await references(bytes)).toEqual(['€ \x81 “\x9dŸ é']);
  });

  it('refuses UTF-32 that is cut short or out of range, and keeps a written replacement character', async () => {
    const points = [...'\ufeffquestion,answer\nA?,\ufffd😀'].map((char) => char.codePointAt(0));
    const encode = (list) => Buffer.from(Uint32Array.from(list).buffer);
    expect(await references(encode(points))).toEqual(['\ufffd😀']);
    for (const bytes of [encode(points).subarray(0, -1), encode([...points, 0x110000])])
      expect((await refusal(read(bytes))).what).toBe('The file is not valid utf-32le.');
  });

  it('refuses a file that is only partly UTF-8', async () => {
    const bytes = Buffer.concat([
      Buffer.from('question,answer\nCafé?,süß\n'),
      Buffer.from('B?,\xe9\n', 'latin1'),
    ]);
    expect(await refusal(read(bytes))).toMatchObject({ code: 'bad-encoding', where: 'f, line 3' });
  });

  it('takes a delimiter, a header row, or no header', async () => {
    expect(await references('question~answer\nA?~a\n', { delimiter: '~' })).toEqual(['a']);
    expect(await references('question,answer\nq,a\nA?,b\n', { headerRow: 2 })).toEqual(['b']);
    expect(
      await references('A?,1\nB?,2\n', { headerRow: 0, columns: { question: '1', reference: '2' } }),
    ).toEqual(['1', '2']);
    expect((await refusal(read(csv(), { headerRow: 40 }))).code).toBe('no-header');
  });
});
