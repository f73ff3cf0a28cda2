import { rmSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { beforeAll, describe, expect, it } from 'vitest';
import { folderFiles } from '../../src/audit/node/folder.js';
import { audit } from '../../src/audit/node/index.js';
import { Release } from '../../src/schema/release.js';
import { hex } from '../../src/site/charts/palette.js';
import { writeClaims, writeStudyData } from '../../src/site/files/data.js';
import { Output } from '../../src/site/files/output.js';
import { openStudy } from '../../src/site/model/study.js';
import { publish } from '../../src/site/publish.js';
import { Forger } from '../audit/forger.js';
import { filesIn, written } from '../audit/site.js';
import { checkInPython } from '../review/support.js';
import { lacks } from '../support/needs.js';
import { jsonLines, workspace } from '../support/workspace.js';
import { attribute, elementsOf, siteIn } from './built.js';
import { follow } from './explorer.cases.js';
import { brokenLinks } from './hosting.cases.js';
import { addStudy, arm, items } from './showcase.js';

const space = workspace({ 'content/site.yaml': 'pages: lean\n' });
const site = siteIn(space);
const SHORT =
  "export default ({ response }) => ({ score: 1 / response.length, reason: '<b>counted</b> letters' });";
const BEFORE = [
  { role: 'system', content: 'Speak like a clerk.' },
  { role: 'user', content: 'Is the report in?' },
  { role: 'assistant', content: 'It came today.' },
];
let files;

beforeAll(async () => {
  const rows = items(8, 2, (n) => ({ topic: n % 2 ? 'Odd' : 'Even' }));
  rows[0].question = [...BEFORE, { role: 'user', content: rows[0].question }];
  const scorers = { short: { kind: 'module', module: 'short.js' } };
  const arms = { a: arm({ right: 0.5 }), b: arm({ right: 0.9 }) };
  addStudy(space, 's', { dataset: { groupBy: 'topic' }, scorers, arms }, rows.slice(0, 7));
  await space.write('content/s/short.js', SHORT).run({}, 's');
  await space.write('content/s/questions.jsonl', jsonLines(rows)).run({ extend: true }, 's');
  const needs = items(2, 0, (n) => ({ capability: n === 1 ? 'none' : 'search' }));
  const bare = arm({ right: 0 }, { access: 'closed-book', answerIn: 'text' });
  await addStudy(space, 'ceiling', { kind: 'ceiling', arms: { bare } }, needs).run({}, 'ceiling');
  await publish({ root: space.root });
  files = filesIn(space.path('dist'));
}, 600_000);

const auditFiles = (some) => audit(written(some).root, { study: 's' });
const listFaults = async (forger) =>
  (await auditFiles(forger.reseal().files)).faults.map(({ code, file }) => `${code} ${file}`);

describe('a lean site', () => {
  it("draws each cell of the grid in its outcome's colour, in few paths", () => {
    const cells = parse(site.read('s/charts/moved.csv'), { columns: true, bom: true });
    const paths = elementsOf(site.read('s/charts/moved.svg')).filter((one) =>
      /v11h/.test(attribute(one, 'd')),
    );
    const colours = paths.flatMap((path) =>
      attribute(path, 'd')
        .match(/v11h/g)
        .map(() => attribute(path, 'fill')),
    );
    expect(colours.sort()).toEqual(cells.map(({ outcome }) => hex(outcome)).sort());
    expect(paths.length).toBeLessThan(cells.length / 4);
  });

  it('gives every claim a page or a row, which leads to the rows that it counts', () => {
    const { claims } = JSON.parse(site.read('claims.json')).studies.find(({ id }) => id === 's');
    const paged = claims.filter(({ id }) => site.has(`s/claims/${id}`));
    expect(paged.map(({ id }) => id)).toEqual(
      expect.arrayContaining(['a.invented', 'b-vs-a.correct', 'a.short']),
    );
    expect(paged.filter(({ group, series, unit }) => group || series || unit === 'ms')).toEqual([]);
    for (const claim of claims.filter((one) => !paged.includes(one))) {
      const table = site.read(`s/tables/${claim.arm.slice(0, 1)}/`);
      const [, way] = new RegExp(`<tr id="${claim.id}">.*?href="([^"]+)"`).exec(table);
      expect(way, claim.id).toContain('/questions/');
      if (claim.count !== undefined && ['rate', 'score'].includes(claim.unit))
        expect(follow(site, way).total, claim.id).toBeCloseTo(claim.count, 9);
    }
    expect(site.files('s/questions/').filter((path) => !/[0-9a-f]{16}/.test(path))).toHaveLength(2);
    expect(brokenLinks(site, '/')).toEqual([]);
  });

  it('fails the audit where a table misstates a claim or leaves one out, or a row misstates a score', async () => {
    const table = 's/tables/a/index.html';
    const forger = new Forger(files)
      .replace(table, /(data-claim="s\/a\.correct\.odd" data-part="mean">)[^<]+/, '$199.9%')
      .replace(table, /<tr id="a\.wrong\.even">.*?<\/tr>/, '')
      .remove('s/tables/b/')
      .replace('s/rows.csv', /,0\.\d+,q1,/, ',1,q1,');
    expect((await listFaults(forger)).sort()).toEqual([
      'missing-file s/tables/b/index.html',
      `unmarked-number ${table}`,
      'wrong-data s/rows.csv, row 1',
      `wrong-number ${table}`,
    ]);
  });
});

describe('data files in parts', () => {
  const LIMIT = 6000;
  let split;
  beforeAll(async () => {
    const copy = written(files);
    const { open } = folderFiles(copy.root);
    const release = Release.parse(JSON.parse(site.read('release.json')));
    const opened = await Promise.all(release.studies.map((study) => openStudy(release, study, open)));
    rmSync(copy.path('claims.json'));
    writeClaims(opened, new Output(copy.root), LIMIT);
    for (const study of opened) await writeStudyData(study, new Output(copy.root), LIMIT);
    split = new Forger(filesIn(copy.root)).reseal().files;
  });

  it.each(['s/rows', 's/claims'])('hold all of %s.csv, each with its header and within the limit', (name) => {
    const parts = [];
    while (split.has(`${name}-${parts.length + 1}.csv`))
      parts.push(split.get(`${name}-${parts.length + 1}.csv`));
    expect([split.has(`${name}.csv`), parts.length > 1]).toEqual([false, true]);
    expect(parts.flatMap((part) => parse(part, { columns: true }))).toEqual(
      parse(site.read(`${name}.csv`), { columns: true }),
    );
    const sizes = [...split]
      .filter(([path]) => /(claims|rows)-\d+\./.test(path))
      .map(([, bytes]) => bytes.length);
    expect(Math.max(...sizes)).toBeLessThanOrEqual(LIMIT);
  });

  it('pass the audit, and fail it with the last part gone or a stray one added', async () => {
    expect(await listFaults(new Forger(split))).toEqual([]);
    const last = (pattern) =>
      [...split.keys()]
        .filter((path) => pattern.test(path))
        .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }))
        .at(-1);
    const forger = new Forger(split)
      .remove(last(/^s\/rows-/))
      .remove(last(/^claims-/))
      .write('s/rows-99.csv', 'arm\r\n');
    expect(new Set(await listFaults(forger))).toEqual(
      new Set(['wrong-data s/rows.csv', 'wrong-claim claims.json', 'extra-file s/rows-99.csv']),
    );
  });

  it.skipIf(lacks('python3'))('pass check.py', async () => {
    expect(await checkInPython(written(split).root)).toMatchObject({ ok: true });
  });
});

describe('a question and its rows', () => {
  it('show earlier turns, each score with its reason, and both dates of a carried answer', () => {
    const words = site.words(site.question('s', 'item 1?'));
    expect(words).toMatch(
      /System prompt ?Speak like a clerk\..*It came today\..*What is the figure of item 1\?/,
    );
    expect(words).toMatch(/short ?0\.0\d+ on a scale of 0 to 1 ?<b>counted<\/b> letters/);
    expect(words).toMatch(/Answered on \d+ \w+ \d{4}, and carried into a-4, a-5 and a-6 on \d+ \w+ \d{4}/);
    expect(site.words(site.question('s', 'item 8?'))).not.toContain('carried into');
    expect(site.words('s/runs/a-4/')).toMatch(/Carried over ?7 answers of a-1, which started \d{4}-/);
    const [row] = parse(site.read('s/rows.csv'), { columns: true });
    expect([Number(row['score.short']), row['reason.short']]).toEqual([
      1 / row.answer.length,
      '<b>counted</b> letters',
    ]);
  });

  it('call a question unanswerable for an arm that lacks its tool', () => {
    const rows = parse(site.read('ceiling/rows.csv'), { columns: true });
    expect(new Set(rows.map(({ id, answerable }) => `${id} ${answerable}`))).toEqual(
      new Set(['q1 true', 'q2 false']),
    );
    expect(site.words('ceiling/questions/')).toContain('Reference: 1002. Unanswerable for bare');
  });
});
