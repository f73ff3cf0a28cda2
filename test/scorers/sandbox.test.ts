import { describe, expect, it } from 'vitest';
import { startThread } from '../../src/sandbox/node/thread.js';
import { Sandbox } from '../../src/sandbox/sandbox.js';
import { bundleModule, listLacking } from '../../src/scorers/bundle.js';
import { workspace } from '../support/workspace.js';

const bundle = async (source, files = {}) =>
  (await bundleModule('mine.ts', workspace({ 'mine.ts': source, ...files }).root, 'here')).text;

async function run(source, inputs = [{}], seconds = undefined) {
  const sandbox = new Sandbox(startThread, await bundle(source), 1, seconds);
  return sandbox.score(inputs).finally(() => sandbox.close());
}

describe('the sandbox', () => {
  it('passes text whole, and waits for an async scorer', async () => {
    const response = 'a\0b\u{1F600}\ud800"\\';
    const source =
      'export default async ({ response }) => ({ score: await response.length, reason: response });';
    expect(await run(source, [{ response }])).toEqual([{ value: { score: 8, reason: response } }]);
  });

  it('starts the module afresh for each answer', async () => {
    const source = `let seen = 0;
      export default () => { globalThis.n = (globalThis.n ?? 0) + 1; return ++seen + (globalThis.n ?? 0); };`;
    expect(await run(source, [{}, {}, {}])).toEqual([{ value: 2 }, { value: 2 }, { value: 2 }]);
  });

  it.each([
    ['loops', 'for (;;) {}', /budget of steps/],
    ['loops, and catches the stop', 'for (;;) { try { for (;;) {} } catch {} }', /budget of steps/],
    ['fills memory', 'const all = []; for (;;) all.push(new Uint8Array(1 << 23));', /128 MB/],
    ['doubles a text', 'let text = "x"; for (;;) text = (text + text).toUpperCase();', /128 MB/],
    ['calls itself', 'const again = () => again() + 1; return again();', /stack/],
    ['reads the clock', 'return Date.now();', /used Date, which the sandbox lacks/],
    ['throws dice', 'return Math.random();', /used Math.random, which/],
    [
      'looks for the process',
      'return (() => {}).constructor("return process")().pid;',
      /used process, which/,
    ],
    ['looks for the network', 'return fetch;', /used fetch, which/],
    [
      'catches the lack of a parser',
      'try { return +!!new URL("a:b"); } catch { return 0; }',
      /used URL, which/,
    ],
    [
      'catches the lack of chance',
      'return (async () => Math.random())().catch(() => 0);',
      /used Math.random/,
    ],
    ['never settles', 'return new Promise(() => {});', /never comes/],
  ])('stops a scorer that %s', async (_, body, why) => {
    expect(await run(`export default () => { ${body} };`, [{}, {}])).toEqual([
      { failed: expect.stringMatching(why) },
    ]);
  });

  it('lets a library keep a global, and find out what is lacking as it loads', async () => {
    const source = `'use strict';
      (globalThis.seen ??= []).push(1);
      try { new TextDecoder(); } catch {}
      export default () => { console.table([]); return typeof URL === 'undefined' ? seen.length : 9; };`;
    expect(await run(source, [{}, {}])).toEqual([{ value: 1 }, { value: 1 }]);
  });

  it('has no global beyond the language', async () => {
    const [{ value }] = await run('export default () => Object.getOwnPropertyNames(globalThis);');
    const functions =
      /^(?:(?:de|en)codeURI|(?:un)?escape|parse|is[FN]|eval|undefined|globalThis|console|[A-Z])/;
    expect(value.filter((name) => !functions.test(name) || /^(Date|WeakRef|Fin)/.test(name))).toEqual([]);
  });

  it('cannot tell, once its deadline has passed', async () => {
    const [result] = await run('export default () => { for (;;) "x".repeat(1e7).split("y"); };', [{}], 0.5);
    expect(result).toEqual({ unknown: 'was still at work after 0.5 s' });
  });
});

describe('a bundle', () => {
  it('holds its imports, and no path of this machine', async () => {
    const text = await bundle("import { half } from './lib/half.js'; export default () => half;", {
      'lib/half.ts': 'export const half: number = 0.5;',
    });
    expect(text).toMatch(/\/\/ lib\/half.ts\n.*0\.5/);
    expect(text).not.toContain('tercet-test');
  });

  it.each([
    [
      "import fs from 'node:fs'; export default () => fs;",
      /imports "node:fs", which the sandbox lacks \(mine.ts, line 1/,
    ],
    ["export default () => require('child_process');", /imports "child_process", which the sandbox lacks/],
    ['export const score = () => 1;', /No matching export .* "default"/],
    ['export default (\n=> 1', /mine.ts, line 2/],
  ])('is refused for %j', async (source, why) => {
    await expect(bundle(source)).rejects.toThrow(why);
  });

  it('is searched for what the sandbox lacks, on paths that no trial takes', async () => {
    const source = `export default ({ response, fetch }) =>
      response === 'process' ? new Date() + Math.random() + fetch : typeof window;`;
    expect(listLacking(await bundle(source))).toEqual(['Date', 'Math.random']);
  });
});
