import { readdirSync, readFileSync } from 'node:fs';
import { parse } from 'yaml';

const FOLDER = new URL('./cases/', import.meta.url);
const VERDICTS = ['correct', 'wrong', 'declined', 'blank', 'answered'];
const read = (name) => readFileSync(new URL(name, FOLDER), 'utf8');

function rowsOf(name) {
  if (name.endsWith('.jsonl')) {
    return read(name)
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  }
  return parse(read(name)).flatMap(({ question, reference, ...responses }) =>
    VERDICTS.flatMap((label) =>
      (responses[label] ?? []).map((response) => ({ question, reference, response, label })),
    ),
  );
}

/** Model-labelled cases, by file. A YAML file lists the responses to each question under their verdicts. */
export const CASES = readdirSync(FOLDER)
  .sort()
  .map((name) => ({ name, rows: rowsOf(name) }));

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
