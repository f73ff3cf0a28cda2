import { once } from 'node:events';
import { parse } from 'csv-parse/sync';
import { strToU8, zipSync } from 'fflate';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { csvLine } from '../../src/exchange/export/csv.js';
import { readSheet } from '../../src/review/sheet.js';
import { BROWSERS, launchBrowser } from '../support/browser.js';
import { opened } from '../support/fixtures.js';
import { lacks } from '../support/needs.js';
import { claimOf } from '../support/scripted.js';
import { fillSheet, labelTruly, ranStudy } from './support.js';

const COLUMNS = ['item', 'question', 'record', 'reference', 'answer', 'label', 'note'];

function toWorkbook(rows) {
  const cell = (text) =>
    `<c t="inlineStr"><is><t>${text.replace(/[<&]/g, (one) => `&#${one.charCodeAt(0)};`)}</t></is></c>`;
  const parts = {
    'xl/workbook.xml': '<workbook><sheets><sheet name="Sheet1" sheetId="1" r:id="r1"/></sheets></workbook>',
    'xl/_rels/workbook.xml.rels':
      '<Relationships><Relationship Id="r1" Target="worksheets/sheet1.xml"/></Relationships>',
    'xl/worksheets/sheet1.xml': `<worksheet><sheetData>${rows.map((row) => `<row>${row.map(cell).join('')}</row>`).join('')}</sheetData></worksheet>`,
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}

describe('a review by sheet', () => {
  let space;
  let sheet;
  const ledger = () => space.read('runs/s/ledger.jsonl');
  const toGrid = (rows) => [COLUMNS, ...rows.map((row) => COLUMNS.map((name) => row[name]))];
  const toCsv = (rows) => toGrid(rows).map(csvLine).join('');
  const filled = () => sheet.map((row) => ({ ...row, label: labelTruly(row) }));

  beforeAll(async () => {
    space = await ranStudy();
    expect((await space.tercet('gate')).stdout).toContain('nobody has checked the grader on this study');
    const { code, all } = await space.tercet('review', '--size', '20', '--sheet', 'sheet.csv');
    expect(code, all).toBe(0);
    sheet = parse(space.read('sheet.csv'), { columns: true });
  });

  it("is blind, has each question's answers together, and has identical ones once", () => {
    expect(Object.keys(sheet[0])).toEqual(COLUMNS);
    expect(space.read('sheet.csv')).not.toMatch(/plain|coy|correct|wrong/);
    const asked = sheet.map(({ question }) => question);
    expect(asked.filter((one, at) => one !== asked[at - 1])).toEqual([...new Set(asked)]);
    expect(new Set(sheet.map(({ question, answer }) => question + answer)).size).toBe(sheet.length);
    expect(JSON.parse(ledger().trim().split('\n').at(-1))).toMatchObject({ type: 'draw', size: 20 });
  });

  it('reads the same when it comes back sorted, in capitals, with semicolons or as a workbook', async () => {
    const read = async (name, content) => {
      space.write(name, content);
      return (
        await readSheet(space.path(name), (item) => sheet.find((row) => row.item === item)?.reference !== '')
      ).marks;
    };
    const clean = await read('back.jsonl', fillSheet(sheet));
    const shouted = toGrid(filled().reverse()).map((row) =>
      row.map((cell) => ` ${cell.toUpperCase()} `).reverse(),
    );
    const semicolons = [['Labels for the study'], [], ...shouted].map((row) =>
      row.map((cell) => `"${cell}"`).join(';'),
    );
    expect(clean.size).toBe(sheet.length);
    expect(await read('back.csv', toCsv(filled()))).toEqual(clean);
    expect(await read('back.txt', Buffer.from(`\ufeff${semicolons.join('\r\n')}`, 'utf16le'))).toEqual(clean);
    expect(await read('back.xlsx', toWorkbook(toGrid(filled())))).toEqual(clean);
  });

  it.each([
    ['an unknown label', { label: 'maybe' }, /"maybe" is no label/],
    ['an unknown item', { item: 'i0123456789abcdef' }, /No draw of this study has the item/],
  ])('exits 2 for %s, names the row and seals nothing', async (_, change, message) => {
    const before = ledger();
    space.write(
      'bad.jsonl',
      fillSheet(
        filled().map((row, at) => (at === 2 ? { ...row, ...change } : row)),
        (row) => row.label,
      ),
    );
    const { code, stderr } = await space.tercet('review', '--labels', 'bad.jsonl', '--by', 'A vendor');
    expect([code, ledger()]).toEqual([2, before]);
    expect(stderr).toMatch(message);
    expect(stderr).toContain('bad.jsonl, line 3');
  });

  it('refuses a label of the other side, two labels for one item, and a sheet with none', async () => {
    const read = (rows) => readSheet(space.write('bad.csv', toCsv(rows)).path('bad.csv'), () => true);
    const [row] = sheet;
    await expect(read([{ ...row, label: 'answered' }])).rejects.toThrow(
      /no label for an answerable question/,
    );
    await expect(read(['correct', 'wrong'].map((label) => ({ ...row, label })))).rejects.toThrow(
      /An earlier row/,
    );
    await expect(read(sheet)).rejects.toThrow(/No row has a label/);
  });

  it('never writes over labels', async () => {
    space.write('mine.csv', toCsv(filled()));
    expect((await space.tercet('review', '--sheet', 'mine.csv')).code).toBe(2);
    expect(space.read('mine.csv')).toBe(toCsv(filled()));
  });

  it('shows no verdict while it is half done, and then the agreement, the disagreements and what more would give', async () => {
    space.write('half.csv', toCsv(filled().map((row, at) => (at % 2 ? row : { ...row, label: '' }))));
    const half = await space.tercet('review', '--labels', 'half.csv', '--by', 'A vendor');
    expect(half.stdout).toMatch(/The review of \w+ is open: \d+ of 26 answers have labels/);
    expect(half.stdout).not.toMatch(/grader|reviewed_/);

    const { stdout } = await space.tercet('review', '--labels', 'mine.csv', '--by', 'a VENDOR');
    const agrees = claimOf(await space.gate('s'), 'coy.grader_agrees');
    expect(agrees.review.reviewers).toEqual([{ by: 'A vendor', kind: 'person' }]);
    expect(stdout).toMatch(new RegExp(`coy.grader_agrees +${agrees.count} of 26`));
    expect(stdout).toMatch(
      /\d+ disagreements?\..*\n\n {2}q\d+ in coy-\d.*\n +reference +10\d\d\n +answer +A thousand more/,
    );
    const gain =
      /With 30 labels \(--size 30\).*coy.reviewed_correct.*about ([\d.]+) points wide, and not (\d+\.\d)/;
    const [, then, now] = gain.exec((await space.tercet('gate')).stdout);
    expect(Number(then)).toBeLessThan(Number(now));
  });
});

it('tells a study on edition 1 the way to a review', async () => {
  const { code, stderr } = await opened('symbols').tercet('review', '--sheet', 'sheet.csv');
  expect([code, stderr]).toEqual([2, expect.stringMatching(/edition: 2.*tercet regrade symbols/)]);
});

describe.skipIf(lacks(...BROWSERS))('a review in the page', () => {
  it('loses no label when the command is killed, goes on from there, and seals at the end', async () => {
    const space = await ranStudy({ answerable: 3, unanswerable: 0 });
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    async function open() {
      const started = space.start(['review', '--by', 'A reviewer']);
      onTestFinished(() => started.child.kill('SIGKILL'));
      let said = '';
      while (!/http:\S+\n/.test(said)) said += await once(started.child.stdout, 'data');
      await page.goto(/http:\S+/.exec(said)[0]);
      return { ...started, left: Number(/(\d+) answers? to label/.exec(said)[1]) };
    }
    async function labelOne() {
      // The page ignores a key that comes before its answer could have been read.
      const saved = page.waitForResponse((response) => response.request().method() === 'POST');
      await page
        .getByRole('button', { name: /correct/i })
        .first()
        .waitFor();
      await page.waitForTimeout(600);
      await page.keyboard.press('c');
      await saved;
    }

    const first = await open();
    await labelOne();
    await labelOne();
    first.child.kill('SIGKILL');
    await first.done;

    const second = await open();
    expect(second.left).toBe(first.left - 2);
    for (let left = second.left; left > 0; left--) await labelOne();
    await page.waitForTimeout(600);
    await page.keyboard.press('Enter');
    expect(await second.done).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('coy.grader_agrees'),
    });
    expect(claimOf(await space.gate('s'), 'coy.reviewed_correct')).toMatchObject({
      mean: 1,
      review: { labels: 3 },
    });
  });
});
