import { readdirSync, readFileSync } from 'node:fs';
import { parse } from 'yaml';

const FOLDER = new URL('./cases/', import.meta.url);
const VERDICTS = ['correct', 'wrong', 'declined', 'blank', 'answered'];
const read = (name) => readFileSync(new URL(name, FOLDER), 'utf8');

function readRows(file) {
  const text = readFileSync(file, 'utf8');
  if (file.pathname.endsWith('.jsonl')) {
    return text
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  }
  return parse(text).flatMap(({ question, reference, choices, ...responses }) =>
    VERDICTS.flatMap((label) =>
      (responses[label] ?? []).map((response) => ({
        question,
        reference,
        ...(choices && { choices }),
        response,
        label,
      })),
    ),
  );
}

/** Model-labelled cases, by file. A YAML file lists the responses to each question under their verdicts. */
export const readCases = (folder) =>
  readdirSync(folder)
    .sort()
    .map((name) => ({ name, rows: readRows(new URL(name, folder)) }));

export const CASES = readCases(FOLDER);

/** Right answers, each with the way that should trace it to its passages. */
export const VERIFICATIONS = parse(read('../verification.yaml')).flatMap(
  ({ question, reference, passages, ...answers }) =>
    Object.entries(answers).flatMap(([by, given]) =>
      given.map((one) => ({
        row: { question, reference, ...(typeof one === 'string' ? { answer: one } : one) },
        passages,
        by,
      })),
    ),
);
