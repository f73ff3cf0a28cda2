import { InvalidArgumentError } from 'commander';
import type { ImportOptions, ScoreSetting } from '../exchange/import/options.js';
import { TercetError } from '../schema/error.js';

const NUMBER = String.raw`-?(?:\d+(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?`;
const RANGE = new RegExp(
  String.raw`^(?:(\S.*)=)?\[? ?(${NUMBER})(?: | ?(?:,|:|\.\.|-|to) ?)(${NUMBER}) ?\]?$`,
);

/**
 * `--range 1,5`, `--range 1 5` or `--range rating=1..5`. It takes every word up to the next option, so those
 * that follow its ranges are files.
 */
export function parseRanges(words: string[]): { range: ImportOptions['range']; files: string[] } {
  const range: ScoreSetting<[number, number]>[] = [];
  const left = [...words];
  while (left.length > 0) {
    const size = [1, 2, 3].find((count) => RANGE.test(left.slice(0, count).join(' ')));
    if (size === undefined) break;
    const [, score, least, most] = RANGE.exec(left.splice(0, size).join(' ')) ?? [];
    range.push({ score, value: [Number(least), Number(most)] });
  }
  const isSound = range.every(({ value: [least, most] }) => least < most && Math.max(-least, most) <= 1e15);
  if (range.length > 0 && isSound) return { range, files: left };
  throw new TercetError({
    code: 'bad-value',
    what: `${JSON.stringify(words.join(' '))} is not a range.`,
    where: '--range',
    fix: 'Give the least score and then the greatest, as in --range 1,5.',
  });
}

export function addBetter(text: string, earlier: ImportOptions['better'] = []): ImportOptions['better'] {
  const [, score, value] = /^(?:(.+)=)?(higher|lower)$/.exec(text) ?? [];
  if (value === 'higher' || value === 'lower') return [...earlier, { score, value }];
  throw new InvalidArgumentError('Give higher or lower, or NAME=lower for one of several scores.');
}
