import { nameDataFile } from '../../schema/data-parts.js';
import { nameWhole } from '../../sealed/parts.js';

const HOLDS: [path: RegExp, what: string][] = [
  [/^release\.json$/, 'What the site was built from, with the hash of every input'],
  [/^claims\.json$/, 'Every published number of every study'],
  [/^claims\.schema\.json$/, 'The JSON Schema of the claims'],
  [/^check\.py$/, 'A checker that needs only Python'],
  [/\/claims\.csv$/, 'Every published number of the study'],
  [/\/rows\.csv$/, 'A row for each answer that the numbers rest on, with its outcome'],
  [/\/ledger\.jsonl$/, 'Every run that was started, and every change of method'],
  [/\/manifest\.json$/, 'The run’s seal: the hash of each of its files'],
  [/\/settings\.json$/, 'The model, prompt and other settings of the arm'],
  [/\/responses\.jsonl$/, 'The answers: each request as sent, and each reply as received'],
  [/\/attempts\.jsonl$/, 'Calls that failed on the way'],
  [/\/grades\.jsonl$/, 'What the grader saw of each answer, and its verdict and reason'],
  [/\/judgments\.jsonl$/, 'What a judge or a scorer was asked, and its replies'],
  [/\/outcomes\.jsonl$/, 'Each answer’s outcome, with no text'],
  [/\/questions\/.*commitments/, 'A salted hash of each question, with its group'],
  [/\/questions\//, 'The questions, with their records and references'],
  [/\/scorers\//, 'A scorer’s code or rubric'],
  [/\/timestamps\//, 'A signed timestamp of the ledger'],
  [/\/reviews?\//, 'Reviewers’ notes'],
];

/** What a published file holds, in a few words. */
export function describeFile(path: string): string | undefined {
  const whole = path.startsWith('artifacts/') ? nameWhole(path) : nameDataFile(path);
  // A study's own name says nothing of the file.
  const [, what] = HOLDS.find(([pattern]) => pattern.test(whole.replace(/^artifacts\/[^/]+/, ''))) ?? [];
  if (!what || whole === path) return what;
  if (!path.startsWith('artifacts/')) return `${what}. One of several parts, each a whole file`;
  return `${what}. Join its parts in order, with ${path.endsWith('.gz') ? 'zcat' : 'cat'}`;
}
