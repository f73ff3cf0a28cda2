import { expect, it } from 'vitest';
import { SCRIPTED, studied } from '../kinds/support.js';
import { questions } from '../support/workspace.js';

const ARM = `export default ({ question }, { run, options }) => {
  const item = Number(/item (\\d+)/.exec(question)[1]);
  return String(item % 2 === 0 || options.right.includes(run) ? 1000 + item : 7);
};`;

it('calls two arms identical only where each question went the same way as often', async () => {
  const arm = (right) => ({ kind: 'module', module: 'arm.mjs', ...SCRIPTED, options: { right } });
  const arms = { once: arm([1]), twice: arm([1, 2]), later: arm([3]) };
  const { verdict } = await studied({ arms }, questions(4), { 'arm.mjs': ARM });
  expect(verdict.warnings.filter(({ code }) => code === 'identical-arms').map(({ text }) => text)).toEqual([
    'Uniform results: later and once have identical outcomes on every question.',
  ]);
});
