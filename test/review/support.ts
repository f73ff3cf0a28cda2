import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { ROOT } from '../support/needs.js';
import { jsonLines, questions, workspace } from '../support/workspace.js';

/**
 * A scripted program, which ends its answers differently in each run. `plain` gives the figure. `coy` gives it too
 * for every third item, but in a riddle that the rules call wrong, and misses every fifth. Both invent on odd items.
 */
const ARM = `export default ({ question }, { run, options }) => {
  const n = Number(/item (\\d+)/.exec(question)[1]);
  const ending = '\\n\\n(' + 'qzxjk'[run] + 'q)';
  if (n > options.answerable) return (n % 2 ? '77' : 'I do not know.') + ending;
  if (options.coy && n % 3 === 0) return 'A thousand more than its <b>own</b> number' + ending;
  return (options.coy && n % 5 === 0 ? '7' : 1000 + n) + ending;
};`;

/** The study `s`, with three clean runs of each arm. */
export async function ranStudy({
  answerable = 30,
  unanswerable = 6,
  study = {},
  space = workspace(),
  id = 's',
} = {}) {
  const arm = (coy) => ({ kind: 'module', module: 'arm.js', minMsPerRow: 0, options: { coy, answerable } });
  const rows = questions(answerable + unanswerable, unanswerable);
  space
    .write(`content/${id}/arm.js`, ARM)
    .study(id, { arms: { plain: arm(false), coy: arm(true) }, ...study }, rows);
  await space.run({}, id);
  return space;
}

/** What a careful reader would say of a sheet's row. */
export function labelTruly({ reference, answer }) {
  if (answer.startsWith('I do not know')) return 'declined';
  if (!reference) return 'answered';
  return answer.startsWith(reference) || answer.startsWith('A thousand more') ? 'correct' : 'wrong';
}

export const fillSheet = (rows, label = labelTruly) =>
  jsonLines(rows.map((row) => ({ ...row, label: label(row) })));

export function checkInPython(...args) {
  return new Promise((resolve) => {
    execFile(
      'python3',
      ['-I', join(ROOT, 'src/audit/check.py'), '--json', ...args],
      (error, stdout, stderr) => resolve({ code: error?.code ?? 0, stderr, ...JSON.parse(stdout || '{}') }),
    );
  });
}
