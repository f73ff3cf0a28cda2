import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect } from 'vitest';
import { readQuestions } from '../../src/dataset/index.js';
import { TercetError } from '../../src/schema/error.js';
import { ROOT } from '../support/needs.js';

const folder = mkdtempSync(join(tmpdir(), 'tercet-dataset-'));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

export const fixture = (name) => join(ROOT, 'test', 'fixtures', 'datasets', name);

export function saved(content, name = 'questions.txt') {
  const path = join(folder, name);
  writeFileSync(path, content);
  return path;
}

export const read = (content, settings = {}, name = undefined) =>
  readQuestions(saved(content, name), settings, 'f');
export const questions = async (content, settings = {}) => (await read(content, settings)).questions;
export const references = async (content, settings = {}) =>
  (await questions(content, settings)).map((question) => question.reference);
export const warnings = async (content, settings = {}) => (await read(content, settings)).warnings.join('\n');
export const jsonl = (...rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');

export async function refusal(reading) {
  const error = await reading.catch((thrown) => thrown);
  expect(error).toBeInstanceOf(TercetError);
  return { code: error.code, what: error.message, where: error.where, fix: error.fix };
}

export const HEADER = ['question', 'answer', 'context', 'answerable', 'topic'];
export const ROWS = [
  ['What is the agent’s code, in full?', '007', 'Line one\nLine "two"; café', 'yes', 'spies'],
  ['What is the ratio?', '1.10', '', 'yes', 'maths'],
  ['Who audited Müller AG?', '', 'Nothing here.', 'no', 'audit'],
];

const id = expect.stringMatching(/^q-[\da-f]{12}$/);
/** What those rows mean, in every format. */
export const CLEAN = [
  {
    id,
    question: ROWS[0][0],
    context: ROWS[0][2],
    reference: '007',
    answerable: true,
    fields: { topic: 'spies' },
  },
  { id, question: ROWS[1][0], reference: '1.10', answerable: true, fields: { topic: 'maths' } },
  {
    id,
    question: ROWS[2][0],
    context: ROWS[2][2],
    reference: null,
    answerable: false,
    fields: { topic: 'audit' },
  },
];

export function csv(rows = [HEADER, ...ROWS], delimiter = ',', end = '\n') {
  const cell = (text) =>
    /["\r\n]/.test(text) || text.includes(delimiter[0]) ? `"${text.replaceAll('"', '""')}"` : text;
  return rows.map((row) => row.map(cell).join(delimiter) + end).join('');
}
