import { request } from 'node:http';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { serveReview } from '../../src/review/page/server.js';
import { findProgram, lacks } from '../support/needs.js';

const BROWSERS = ['chromium', 'chromium-browser', 'google-chrome'];
const QUIET = ['gpu', 'quic', 'background-networking', 'component-update', 'sync'].map(
  (name) => `--disable-${name}`,
);
const MARKUP = '<img src=x onerror="document.title=1"></p><script>alert(1)</script> &amp; **Oslo**';
const QUESTIONS = [
  {
    question: 'What is the <b>capital</b> of Norway?',
    choices: ['<i>Oslo</i>', 'Bergen'],
    reference: ['A', '<u>Oslo</u>'],
    answers: [
      { item: 'i1', text: MARKUP, arm: 'careful' },
      { item: 'i2', text: 'It is \u202e21' },
    ],
  },
  {
    question: 'ما هو رقم الحساب؟',
    record: '<h1>A line of the record.</h1>\n'.repeat(700),
    reference: null,
    answers: [{ item: 'i3', text: 'x'.repeat(5000) }],
  },
];

const servers = [];
afterAll(() => Promise.all(servers.map(({ close }) => close())));

async function serve(earlier = {}, port = 0) {
  const disk = { marks: { ...earlier }, saves: 0, isFull: false };
  const save = (item, mark) => {
    if (disk.isFull) throw new Error('The disk is full.');
    disk.saves++;
    if (mark) disk.marks[item] = mark;
    else delete disk.marks[item];
  };
  const marks = new Map(Object.entries(earlier));
  const served = await serveReview(
    { title: '<b>Towns</b>', by: 'me', questions: QUESTIONS, marks, save },
    port,
  );
  servers.push(served);
  return { ...served, disk };
}

function call(url, path, { body, method = body ? 'POST' : 'GET', ...given } = {}) {
  const own = body ? { origin: new URL(url).origin, 'content-type': 'application/json' } : {};
  const headers = JSON.parse(JSON.stringify({ ...own, ...given }));
  return new Promise((resolve, reject) => {
    request(new URL(path, url), { method, headers, agent: false }, async (response) => {
      const text = (await response.toArray()).join('');
      resolve({ status: response.statusCode, headers: response.headers, text });
    })
      .on('error', reject)
      .end(typeof body === 'object' ? JSON.stringify(body) : body);
  });
}

describe('the server of the review', () => {
  const body = { item: 'i1', label: 'correct' };

  it('serves only its own page, and only labels that fit', async () => {
    const { url, disk } = await serve();
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{32}\/$/);
    const refused = [
      [403, '/', {}],
      [403, '/questions/0', {}],
      [403, `/${'0'.repeat(32)}/mark`, { body }],
      [403, 'questions/0', { host: 'example.org' }],
      [403, 'questions/0', { origin: 'https://example.org' }],
      [403, 'mark', { body, origin: 'null' }],
      [403, 'mark', { body, origin: undefined }],
      [404, 'questions/2', {}],
      [404, 'finish', {}],
      [405, 'mark', { body, method: 'PUT' }],
      [415, 'mark', { body, 'content-type': 'text/plain' }],
      [413, 'mark', { body: { ...body, note: 'x'.repeat(200_000) } }],
      [400, 'mark', { body: '{' }],
      [400, 'mark', { body: { item: 'i9', label: 'correct' } }],
      [400, 'mark', { body: { item: 'i1', label: 'fine' } }],
      [400, 'mark', { body: { item: 'i1', label: 'answered' } }],
      [400, 'mark', { body: { item: 'i3', label: 'correct' } }],
      [400, 'mark', { body: { item: 'i1', note: 'no label' } }],
    ];
    for (const [status, path, options] of refused)
      expect((await call(url, path, options)).status, `${path} ${Object.keys(options)}`).toBe(status);
    expect(disk.saves).toBe(0);
    expect((await call(url, 'mark', { body })).status).toBe(200);
    expect(disk.marks).toEqual({ i1: { label: 'correct' } });
  });

  it('lets nothing be cached, referred or loaded from elsewhere, and names no arm', async () => {
    const { headers, text } = await call((await serve()).url, 'questions/0');
    expect(headers).toMatchObject({ 'cache-control': 'no-store', 'referrer-policy': 'no-referrer' });
    expect(headers['content-security-policy']).toMatch(/^default-src 'none'; script-src 'self';/);
    expect(text).toContain('Norway');
    expect(text).not.toContain('careful');
  });

  it('undoes a change to an earlier label, but never takes that label back', async () => {
    const { url, disk } = await serve({ i1: { label: 'wrong', note: 'Close.' } });
    await call(url, 'mark', { body });
    expect(disk.marks.i1).toEqual({ label: 'correct', note: 'Close.' });
    await call(url, 'undo', { body: {} });
    expect((await call(url, 'undo', { body: {} })).text).toBe('null');
    expect(disk.marks.i1).toEqual({ label: 'wrong', note: 'Close.' });
  });

  it('saves nothing once the reviewer has finished', async () => {
    const { url, disk, finished } = await serve();
    await call(url, 'finish', { body: {} });
    await finished;
    expect((await call(url, 'mark', { body })).status).toBe(409);
    expect(disk.saves).toBe(0);
  });
});

// Side by side, since each mostly waits for the time that the page allows for reading.
describe.skipIf(lacks(...BROWSERS)).concurrent('the page of the review, in Chromium', () => {
  let browser;
  beforeAll(async () => {
    browser = await chromium.launch({
      executablePath: findProgram(...BROWSERS),
      args: [...QUIET, '--no-first-run'],
    });
  });
  afterAll(() => browser?.close());

  async function open(url) {
    const page = await browser.newPage();
    page.setDefaultTimeout(60_000);
    const problems = [];
    page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
    page.on('pageerror', ({ message }) => problems.push(message));
    await page.goto(url);
    const see = (text) => page.getByText(text).filter({ visible: true }).first().waitFor();
    const read = () =>
      page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done, 420))));
    const press = async (key, text) => {
      if (/^([cwad]|Enter)$/.test(key)) await read();
      await page.keyboard.press(key);
      if (text) await see(text);
    };
    await see('labelled');
    return { page, problems, see, read, press };
  }

  it('takes a whole review by keyboard, with undo, a note and a reload, and shows markup as text', async () => {
    const { url, disk, finished } = await serve();
    const { page, problems, see, press } = await open(url);
    expect(await page.locator('#answer').innerText()).toBe(MARKUP);
    expect(await page.locator('#aliases li').allInnerTexts()).toEqual(['A. <i>Oslo</i>', '<u>Oslo</u>']);
    expect(await page.locator('#title *, .text :not(.piece)').count()).toBe(0);
    await press('n');
    await page.keyboard.type('cwd us\nfar');
    await press('Escape');
    expect(disk.saves).toBe(0);
    await press('w', 'It is \\u202e21');
    expect(disk.marks).toEqual({ i1: { label: 'wrong', note: 'cwd us\nfar' } });

    await page.reload();
    await see('Answer 2 of 2');
    await press('u', 'Undone');
    expect(disk.marks).toEqual({});
    await press('c', 'Answer 2 of 2');
    await press('d', 'This question is unanswerable.');
    expect(await page.locator('#record').textContent()).toBe(QUESTIONS[1].record);
    await press('c', 'press A or D');
    await press('a', 'Every answer has a label');
    await press('ArrowLeft', 'you labelled it answered');
    await press('d', 'Every answer has a label');
    await press('ArrowLeft', 'you labelled it declined');
    await page.getByRole('textbox').fill('Added later.');
    await page.getByRole('button', { name: 'Next' }).click();
    await see('Every answer has a label');
    await press('Enter', 'Finished');
    await finished;
    expect(disk.marks).toEqual({
      i1: { label: 'correct', note: 'cwd us\nfar' },
      i2: { label: 'declined' },
      i3: { label: 'declined', note: 'Added later.' },
    });
    expect(problems).toEqual([]);
  });

  it('labels no unseen answer on a slow reply, a double press or a held key', async () => {
    const { url, disk } = await serve();
    const { page, see, read, press } = await open(url);
    const held = new Promise((resolve) => page.route('**/mark', resolve, { times: 1 }));
    await read();
    await page.keyboard.down('d');
    await see('Waiting for the command');
    await page.keyboard.press('w');
    await see('Answer 1 of 2');
    await (await held).continue();
    await see('Answer 2 of 2');
    await read();
    await page.keyboard.down('d');
    await page.keyboard.up('d');
    await press('ArrowLeft', 'you labelled it declined');
    expect(disk.marks).toEqual({ i1: { label: 'declined' } });

    // The page itself presses as the next answer shows: on a busy machine the test would come too late.
    await page.evaluate(() => {
      const again = () => document.dispatchEvent(new KeyboardEvent('keydown', { key: 'c' }));
      const watcher = new MutationObserver(() => {
        watcher.disconnect();
        again();
      });
      watcher.observe(document.getElementById('status'), { childList: true });
    });
    await press('c', 'came too soon');
    expect(disk.marks).toEqual({ i1: { label: 'correct' } });
  });

  it('says that a save failed or the command is gone, stays, and keeps the note through a restart', async () => {
    const first = await serve({ i1: { label: 'wrong' } });
    const { page, see, read, press } = await open(first.url);
    await page.getByRole('textbox').fill('Reversed digits.');
    await press('Escape');
    first.disk.isFull = true;
    await press('w', 'Your label was not saved. The disk is full.');
    await first.close();
    await press('w', 'has stopped');
    await see('Answer 2 of 2');
    await see('1 of 3 labelled');

    const { url, disk, finished } = await serve(first.disk.marks, Number(new URL(first.url).port));
    await page.goto(url);
    await see('Answer 2 of 2');
    await read();
    await page.getByRole('button', { name: 'Wrong' }).click();
    await see('Question 2 of 2');
    expect(disk.marks.i2).toEqual({ label: 'wrong', note: 'Reversed digits.' });
    await press('s', '1 answer has no label yet');
    await press('Enter', 'Stopped for now');
    await finished;
  });

  it('is accessible, and keeps a long answer and its labels on screen beside a long record', async () => {
    const { page, press } = await open((await serve({ i1: { label: 'wrong' }, i2: { label: 'wrong' } })).url);
    await page.evaluate(axe.source);
    const findFaults = () =>
      page.evaluate(async () => {
        const { violations } = await window.axe.run({ preload: false, resultTypes: ['violations'] });
        const { scrollWidth, clientWidth } = document.documentElement;
        const isOff = (id) => document.getElementById(id).getBoundingClientRect().bottom > innerHeight;
        return [
          ...violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`),
          ...['answer', 'labels'].filter(isOff).map((id) => `#${id} is off the screen`),
          ...(scrollWidth > clientWidth ? ['it scrolls sideways'] : []),
        ];
      });
    for (const [width, colorScheme] of Object.entries({ 1280: 'light', 375: 'dark' })) {
      await page.setViewportSize({ width: Number(width), height: 667 });
      await page.emulateMedia({ colorScheme });
      expect(await findFaults()).toEqual([]);
      expect(await page.locator('#answer-part .more').isVisible()).toBe(true);
    }
    await press('s', 'Stop for now?');
    expect(await findFaults()).toEqual([]);
    await press('?', 'How to label');
    expect(await findFaults()).toEqual([]);
  });
});
