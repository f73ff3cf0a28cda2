// What a first publication does not have: a trend, leaderboards, scores alone and unusable rows. All read one site.
import { parse as parseCsv } from 'csv-parse/sync';
import { beforeAll, describe, expect, it } from 'vitest';
import { audit } from '../../src/audit/node/index.js';
import { publish } from '../../src/site/publish.js';
import { workspace } from '../support/workspace.js';
import { attribute, elementsOf, siteIn, textOf } from './built.js';
import { fillLiving, LONG_NAME } from './living.js';

const space = workspace();
const site = siteIn(space);
const readChart = (path) =>
  elementsOf(site.read(`${path}.svg`))
    .filter(({ tagName }) => tagName === 'text')
    .map(textOf)
    .join(' ');

beforeAll(async () => {
  await fillLiving(space);
  await publish({ root: space.root });
}, 600_000);

it('passes the audit, which holds every number and mark to its claim', async () => {
  expect((await audit(space.path('dist'))).faults).toEqual([]);
});

it.each([
  ['', 'Since it was last changed, “No gate” is worse on right answers'],
  [
    'trend/',
    /the program “No gate” invented a figure .*its 95% interval.*On answerable questions it refused/,
  ],
  [
    'trend/',
    /Series 3, current.*Why: The index was rebuilt.*on the 44 questions that they share: ?Worse on right/,
  ],
  [
    'trend/',
    /4 questions were added.*answers of series 1\. .*asked on \d+ \w+ \d{4}, and the added questions on \d/,
  ],
  ['trend/', /Right in all 3 tries.*Right in any of 3 tries/],
  ['board/', 'there is no clear winner: “best” or “close” could be first'],
  ['board/', /Cost per question ?Rank ?best.*?1 to 2 of 6 ?close.*?1 to 2 of 6.*?worst.*?6 of 6/],
  ['', /Each model on each benchmark.*best ?100%.*?rank 1 to 2 of 6 ?100%.*close ?97\.5%.*?no result/],
  ['scores/', 'On the score “brevity”, “wordy” did worse than “terse”'],
  [
    'scores/',
    /words ?A program that the publisher ran.*lower is better\. These scores are the publisher’s word/,
  ],
  ['scores/', /Worse on the score “brevity” \(−[\d.]+\), the score “words” \(\+/],
  ['lowered/', /“shy” answered anyway 0% to 1\.7% of the time.*The bar was lowered/],
  [
    'unreplied/',
    /The grades came with the imported runs.*No replies\..*wrong\. No record came with the runs/,
  ],
  ['methodology/', /Five outcomes(?:(?!unverified).)*Shown apart.*Correct, unverified.*Ranks/],
])('/%s says %s', (page, words) => {
  expect(site.words(page)).toMatch(words);
});

describe('a page shows only what its study can', () => {
  it.each([
    ['scores/', /Outcomes|outcome changes|invent|reference answer|unanswerable|refus|checked the grader/],
    ['unreplied/', /graded automatically|are told apart|No arm had a record/],
    ['board/', /invent|Correct and verified|disqualified/i],
    ['lowered/', /invented nothing|never invented|invented no answer|0 \/ 60 ?answers were invented/],
  ])('%s never says %s', (page, words) => {
    expect(site.words(page)).not.toMatch(words);
  });
});

it('does not call a reply empty where the source kept none', () => {
  expect(site.holding('The source kept no reply.', 'unreplied/questions/')).not.toEqual([]);
  expect(site.holding('The reply holds no answer', 'unreplied/')).toEqual([]);
});

it('draws every series of a trend with its interval', () => {
  const marks = elementsOf(site.read('trend/charts/trend-rag.svg')).filter(
    (one) => attribute(one, 'data-mark') === 'interval' && attribute(one, 'data-y').endsWith('.correct'),
  );
  expect(marks.map((one) => attribute(one, 'data-y'))).toEqual(
    [1, 2, 3].map((n) => `trend/rag@${n}.correct`),
  );
});

it('judges each pair of a leaderboard as its difference does, from both sides', () => {
  const cells = parseCsv(site.read('board/charts/pairs.csv'), { columns: true });
  const find = (arm, against) => cells.find((one) => one.arm === arm && one.against === against).is;
  expect(cells).toHaveLength(30);
  expect([find('best', 'worst'), find('worst', 'best'), find('best', 'close')]).toEqual([
    'better',
    'worse',
    'noise',
  ]);
});

it("links a module scorer's published source", () => {
  const link = elementsOf(site.read('scores/')).find(
    (one) => one.tagName === 'a' && textOf(one) === 'Read its source.',
  );
  expect(site.read(attribute(link, 'href').slice(1))).toContain('response.length / 40');
});

it('saves charts and badges that read alone, with whole names', () => {
  const chart = readChart('board/charts/finding');
  expect(chart).toMatch(
    /Could be first.*95% interval.*6 programs were asked 40 questions.*Source: The board study/,
  );
  expect(readChart('board/charts/pairs').split('programs were')[0].replaceAll(' ', '')).toContain(LONG_NAME);
  expect(readChart('lowered/badges/shy.invented')).toContain('0% to 1.7%, n = 20');
});
