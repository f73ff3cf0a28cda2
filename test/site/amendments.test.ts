import { beforeAll, describe, expect, it } from 'vitest';
import { regrade } from '../../src/run/regrade.js';
import { withStudies } from '../../src/run/session.js';
import { audited, faultsOf, filesIn } from '../audit/site.js';
import { serve } from '../support/server.js';
import { armFor, jsonLines, questions, rightAnswer, workspace } from '../support/workspace.js';
import { siteIn } from './built.js';

const space = workspace();
const site = siteIn(space);
const withReference = (rows, id, reference) =>
  rows.map((row) => (row.id === id ? { ...row, reference } : row));

function amend(id, reason, change, rows) {
  if (rows) space.write(`content/${id}/questions.jsonl`, jsonLines(rows));
  space.edit(id, change);
  return withStudies(space.root, id, ([plan]) => regrade(plan, reason));
}

beforeAll(async () => {
  const server = await serve((_, { prompt }) => rightAnswer(prompt));
  const arms = { a: armFor(server) };
  const mistaken = withReference(questions(4), 'q2', '<b>7731</b>');
  space.study('open', { arms }, mistaken);
  space.study('secret', { arms, dataset: { publish: 'hashes' } }, withReference(questions(4), 'q2', '8842'));
  await space.run();
  for (const id of ['open', 'secret']) {
    await amend(id, 'Item 2 was mistyped', (study) => Object.assign(study, { version: '1.1' }), questions(4));
  }
  await amend('open', 'Item 4 is unclear', (study) => {
    study.version = '1.2';
    study.dataset.exclude = ['q4'];
  });
  await server.close();
  const { code, all } = await space.tercet('publish');
  expect(code, all).toBe(0);
}, 300_000);

describe('the site of an amended study', () => {
  it("gives each changed reference and each moved row on the study's page, linked to its question", () => {
    const words = site.words('open/');
    expect(words).toMatch(/Item 2 was mistyped.*item 2\? ?q2 ?<b>7731<\/b> ?1002/);
    expect(words).toMatch(/item 2\? ?q2 ?Wrong ?Correct[^?]*a-1, a-2, a-3/);
    expect(words).toMatch(/Item 4 is unclear.*item 4\? ?q4 ?Counted ?Excluded.*q4 ?Correct[^?]*Not graded/);
    const [, link] = /href="\/(open\/questions\/\w+\/)#amendments"/.exec(site.read('open/'));
    expect(site.words(link)).toContain('What is the figure of item 2?');
  });

  it("gives them on the question's own page, and on no other question's", () => {
    const touched = site.holding('Item 2 was mistyped', 'open/questions/');
    expect(touched).toHaveLength(1);
    expect(site.words(touched[0])).toMatch(/from 1\.0 to 1\.1.*<b>7731<\/b> ?1002.*Wrong ?Correct/);
    expect(site.read(touched[0])).not.toContain('<b>7731');
  });

  it('says which private question changed and how its rows moved, with none of its text', () => {
    expect(site.words('secret/')).toMatch(/Question 2 ?\w{16} ?Private.*Question 2 ?\w{16} ?Wrong ?Correct/);
    expect(site.words('secret/')).not.toMatch(/\b(8842|1002|q2)\b|figure of item/);
    expect(site.holding('>8842<')).toEqual([]);
  });

  it('passes the audit', async () => {
    expect(faultsOf(await audited(filesIn(space.path('dist'))))).toBe('');
  });
});
