import { beforeAll, describe, expect, it } from 'vitest';
import { audit } from '../../src/audit/node/index.js';
import { Forger } from '../audit/forger.js';
import { faultsOf, filesIn, written } from '../audit/site.js';
import { siteIn } from '../site/built.js';
import { BROWSERS, launchBrowser } from '../support/browser.js';
import { lacks } from '../support/needs.js';
import { jsonLines, workspace } from '../support/workspace.js';
import { checkInPython, labelTruly, ranStudy } from './support.js';

const space = workspace();
const site = siteIn(space);
let report;

async function tercet(...args) {
  const { code, all, stdout } = await space.tercet(...args);
  expect(code, all).toBe(0);
  return stdout;
}

async function review(id, size, by, { kind = 'person', every = 1 } = {}) {
  const path = `${id}-${size}.jsonl`;
  await tercet('review', id, '--size', String(size), '--sheet', path);
  const rows = space.rows(path).filter((_, at) => at % every === 0);
  space.write(
    path,
    jsonLines(rows.map((row) => ({ ...row, label: labelTruly(row), note: `<i>noted</i> in ${id}` }))),
  );
  await tercet('review', id, '--labels', path, '--by', by, '--kind', kind);
}

beforeAll(async () => {
  const small = { space, answerable: 6, unanswerable: 0 };
  await ranStudy({ space, id: 'done', answerable: 15, unanswerable: 4, study: { headline: 'coy.correct' } });
  await ranStudy({ ...small, id: 'secret', study: { dataset: { publish: 'hashes' } } });
  await ranStudy({ ...small, id: 'half', study: { requireReview: true }, unanswerable: 2 });
  await ranStudy({ ...small, id: 'never', answerable: 2 });
  await review('done', 5, 'A vendor');
  space.edit('done', (study) =>
    Object.assign(study, { version: '2', dataset: { ...study.dataset, exclude: ['q1'] } }),
  );
  await tercet('regrade', 'done', '--reason', 'The first question was a sample');
  await review('done', 12, 'A vendor');
  await review('secret', 5, 'scripted-labeller', { kind: 'model' });
  await review('half', 6, 'A vendor', { every: 4 });
  await tercet('publish');
  report = await audit(space.path('dist'));
});

const claimsOf = (id) => report.studies.find((study) => study.id === id).claims;

describe('the site of a reviewed study', () => {
  it("leads with the reviewed number, with the grader's beside it, who labelled and how many", () => {
    const big = /class="big"><a [^>]*data-claim="([^"]+)"/.exec(site.read('done/'))[1];
    expect(big).toBe('done/coy.reviewed_correct');
    for (const page of ['done/', '']) {
      expect(site.words(page)).toContain(
        'The grader alone gives 50.0%. A blind sample of 12 answers was labelled by A vendor.',
      );
    }
  });

  it("keeps the grader's figures apart from the review's", () => {
    const words = site.words('done/');
    expect(words).toMatch(/The grader alone gives 50\.0%.{0,80}On unanswerable questions it answered/);
    for (const heading of ['Outcomes', 'Comparisons', 'Rates'])
      expect(words).toMatch(RegExp(`${heading} ?These figures are the grader’s alone`));
  });

  it('has every label next to its answer, as text, and keeps the earlier estimate', () => {
    const words = site.words('done/review/coy/');
    expect(words).toContain('The sample: 16 answers');
    expect(words).toMatch(
      /Answer ?A thousand more than its <b>own<\/b> number.*?Wrong.*?Label ?Correct differs from the grader/,
    );
    expect(words).toContain('“<i>noted</i> in done”');
    expect(site.holding('correct, as labelled by A vendor', 'done/questions/').length).toBeGreaterThan(5);
    expect(site.words('done/')).toContain('Correct, reviewed, as it stood under methodology 1.0');
  });

  it('says that a half-done review is open, and gives no reviewed number', () => {
    expect(claimsOf('half').filter(({ review, metric }) => review || metric === 'correct')).toEqual([]);
    expect(site.words('half/')).toMatch(/The review of plain is open\. .*This study requires a review/);
  });

  it('says that nobody has checked the grader, where nobody has', () => {
    expect(site.words('never/')).toContain('Nobody has checked the grader on this study.');
    expect(site.words('done/')).not.toContain('Nobody has checked');
  });

  it("calls a model's labels model-labelled, and gives a private study's labels and no text", () => {
    expect(site.words('secret/')).toContain('model-labelled by scripted-labeller');
    expect(site.words('secret/review/coy/')).toContain('Correct, model-labelled by scripted-labeller');
    expect(site.holding('noted').filter((path) => /secret/.test(path))).toEqual([]);
    for (const folder of ['secret/', 'artifacts/secret/']) {
      expect([...site.holding('figure of item', folder), ...site.holding('A thousand', folder)]).toEqual([]);
    }
  });
});

describe('the audit of a review', () => {
  it('passes, and so does that of the private text', async () => {
    expect(faultsOf(report)).toBe('');
    await tercet('export', '--private', '--out', 'bundle');
    expect(space.files('bundle').filter((path) => path.endsWith('notes.jsonl'))).toHaveLength(1);
    expect(faultsOf(await audit(space.path('dist'), { private: space.path('bundle') }))).toBe('');
  });

  it.skipIf(lacks('python3'))('gives the same claims in Python', async () => {
    const { ok, fault, stderr, claims } = await checkInPython(space.path('dist'));
    expect([ok, fault, stderr]).toEqual([true, undefined, '']);
    const reviewed = report.studies.flatMap((study) =>
      study.claims.flatMap(({ id, review }) => (review ? `${study.id}/${id}` : [])),
    );
    expect(reviewed).toContain('done/coy-vs-plain.reviewed_correct');
    expect(Object.keys(claims)).toEqual(expect.arrayContaining(reviewed));
  });

  it.skipIf(lacks(...BROWSERS))('passes in the browser', async ({ onTestFinished }) => {
    const { serveSite } = await import('../../src/site/serve.js');
    const [server, browser] = [await serveSite(space.path('dist'), 0), await launchBrowser()];
    onTestFinished(() => Promise.all([browser.close(), server.close()]));
    const page = await browser.newPage();
    await page.goto(`${server.url}audit/`);
    await page.locator('[data-checker] button').first().click();
    await page.locator('[data-checker]').getByText(report.release).waitFor({ timeout: 120_000 });
    expect(await page.locator('[data-checker]').innerText()).not.toMatch(/FAILED/);
  });

  const last = (lines, type) => lines.findLast((line) => line.type === type);
  const editLedger = (change) => (forger) => forger.ledger('done', (lines) => void change(lines));
  // A question of the earlier draw takes the place of one in the later, and no label is left over.
  const pickByHand = (lines) => {
    const [earlier, later] = lines.filter(({ type }) => type === 'draw').map(({ arms }) => arms[1].rows);
    later[0] = earlier.find((row) => !later.some(({ key }) => key === row.key));
    const drawn = JSON.stringify(lines.filter(({ type }) => type === 'draw'));
    for (const { labels = {} } of lines)
      for (const item in labels) if (!drawn.includes(item)) delete labels[item];
  };
  const swapLabel = (lines) => {
    const { item } = last(lines, 'draw').arms[1].rows[0];
    const { labels } = lines.findLast((line) => line.labels?.[item]);
    labels[item] = labels[item] === 'correct' ? 'wrong' : 'correct';
  };

  it.each([
    ['a hand-picked sample', /wrong-draw/, editLedger(pickByHand)],
    [
      'a hand-picked run',
      /wrong-draw/,
      editLedger((lines) => {
        const [row] = last(lines, 'draw').arms[1].rows;
        row.run = row.run === 'coy-1' ? 'coy-2' : 'coy-1';
      }),
    ],
    [
      'a dropped label',
      /wrong-claim/,
      editLedger((lines) => {
        const { labels } = last(lines, 'labels');
        delete labels[Object.keys(labels)[0]];
      }),
    ],
    ['a label changed after sealing', /wrong-claim/, editLedger(swapLabel)],
    [
      'a typed reviewed number',
      /wrong-claim.*reviewed_correct/,
      (forger) =>
        forger.json('claims.json', ({ studies: [{ claims }] }) => {
          claims.find(({ id }) => id === 'coy.reviewed_correct').mean = 0.99;
        }),
    ],
  ])('fails for %s, with every hash made anew', async (_, fault, forge) => {
    const { root } = written(forge(new Forger(filesIn(space.path('dist')))).reseal().files);
    expect(faultsOf(await audit(root))).toMatch(fault);
    if (!lacks('python3')) expect(await checkInPython(root)).toMatchObject({ code: 1, ok: false });
  });

  it('fails where a label is put on another answer than the one that was drawn', async () => {
    const forger = new Forger(filesIn(space.path('dist')));
    const { item } = last(forger.lines('artifacts/done/ledger.jsonl'), 'draw').arms[1].rows[0];
    forger.replace('artifacts/done/ledger.jsonl', new RegExp(item, 'g'), 'i0000000000000000');
    expect(faultsOf(await audit(written(forger.reseal().files).root))).toMatch(
      /wrong-draw .*names another item/,
    );
  });
});

describe('a reviewed claim', () => {
  it('is explained by its strata and its labels, and exported with who gave them', async () => {
    const explained = await tercet('explain', 'done/coy.reviewed_correct');
    expect(explained).toMatch(/\(21 × \d+\/\d+ \+ 21 × \d+\/\d+\) \/ 42 = /);
    expect(explained).toMatch(/Labels +12, by A vendor \(a person\)/);
    expect(explained).toMatch(/coy-\d +wrong +labelled correct +"A thousand more/);
    expect(await tercet('export', 'secret')).toMatch(
      /coy\.reviewed_correct,.*\(model-labelled\).*by scripted-labeller \(a model\)/,
    );
    expect(await tercet('export', 'done', '--format', 'markdown')).toMatch(
      /coy \| Correct, reviewed \| 12 labels \| \d/,
    );
  });
});
