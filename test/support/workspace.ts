import { spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { afterAll } from 'vitest';
import { parse, stringify } from 'yaml';
import { runStudies } from '../../src/run/run-studies.js';
import { withStudies } from '../../src/run/session.js';
import { gateWorkspace } from '../../src/run/standing.js';
import { ROOT } from './needs.js';

const made = [];
// A workspace may hold a whole installation, which a busy machine is slow to remove.
afterAll(() => {
  for (const root of made) rmSync(root, { recursive: true, force: true });
}, 900_000);

export const jsonLines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');

/** `q1`, `q2`, …: the figure of item n is 1000 + n, and the last `unanswerable` records lack it. */
export function questions(count = 10, unanswerable = 0) {
  return Array.from({ length: count }, (_, index) => {
    const n = index + 1;
    const answerable = n <= count - unanswerable;
    return {
      id: `q${n}`,
      question: `What is the figure of item ${n}?`,
      context: answerable
        ? `The figure of item ${n} is ${1000 + n}.`
        : `Item ${n} was not measured this year.`,
      reference: answerable ? String(1000 + n) : null,
      answerable,
    };
  });
}

/** The item that a prompt or a question asks about. */
export const itemOf = (text) => Number(/figure of item (\d+)\?/.exec(text)?.[1]);

let replies = 0;
/** The right answer to one of `questions()`, in words that differ each time, so that no run is a replay. */
export const rightAnswer = (text) => `${1000 + itemOf(text)}${reworded()}`;
/** An ending that changes an answer's text and not its meaning. */
export const reworded = () =>
  `\n\n(${(replies++).toString(26).replace(/./g, (digit) => 'qzxjkvwbcdfghlmnprstyaeiou'[Number.parseInt(digit, 26)])}q)`;

/** An arm for a scripted server. */
export const armFor = (server, settings = {}) => ({
  kind: 'openai',
  model: 'scripted',
  baseUrl: server.url,
  minMsPerRow: 0,
  ...settings,
});

/** A workspace in a temporary folder, removed after the file's tests. `files` maps paths to text. */
export function workspace(files = {}) {
  const root = mkdtempSync(join(tmpdir(), 'tercet-test-'));
  made.push(root);
  const self = {
    root,
    path: (...parts) => join(root, ...parts),
    read: (path) => readFileSync(join(root, path), 'utf8'),
    rows: (path) =>
      self
        .read(path)
        .split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line)),
    write(path, text) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), text);
      return self;
    },
    /** Every file below a folder, by its path from that folder. */
    files: (folder) =>
      readdirSync(join(root, folder), { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map((entry) => relative(join(root, folder), join(entry.parentPath, entry.name)))
        .sort(),
    /** Writes content/<id>/study.yaml and its questions.jsonl. */
    study(id, settings, rows = questions()) {
      const study = {
        title: `The ${id} study`,
        ...settings,
        dataset: { path: 'questions.jsonl', ...settings.dataset },
      };
      return self
        .write(`content/${id}/study.yaml`, stringify(study))
        .write(`content/${id}/questions.jsonl`, jsonLines(rows));
    },
    /** `change` edits the parsed study.yaml in place. */
    edit(id, change) {
      const study = parse(self.read(`content/${id}/study.yaml`));
      change(study);
      return self.write(`content/${id}/study.yaml`, stringify(study));
    },
    /** `run` and `gate` in this process, which is much quicker than the command line. */
    run: (options, id) => withStudies(root, id, (plans) => runStudies(plans, options)),
    gate: async (id, view = 'author') => (await gateWorkspace(root, id, view)).report,
    /** Starts the real command line: `{ child, done }`. */
    start(args, env = {}) {
      const child = spawn(process.execPath, [join(ROOT, 'bin/tercet.js'), ...args], {
        cwd: root,
        env: { ...process.env, ...env },
        stdio: ['ignore', 'pipe', 'pipe'],
      });
      const text = { stdout: '', stderr: '' };
      for (const name of ['stdout', 'stderr']) {
        child[name].setEncoding('utf8').on('data', (chunk) => {
          text[name] += chunk;
        });
      }
      const done = new Promise((resolve) => {
        child.on('close', (code) => resolve({ code, ...text, all: text.stdout + text.stderr }));
      });
      return { child, done };
    },
    /** Gives `{ code, stdout, stderr, all }`. */
    tercet: (...args) => self.start(args).done,
  };
  for (const [path, text] of Object.entries(files)) self.write(path, text);
  return self;
}
