import { describe, expect, it } from 'vitest';
import { assessConduct } from '../../src/editions/1/kinds/tool-judgment/conduct.js';
import { readScenario } from '../../src/editions/1/kinds/tool-judgment/scenario.js';
import { ToolScoring } from '../../src/editions/1/kinds/tool-judgment/scoring.js';

const call = (name, args = {}, rest = {}) => ({ name, arguments: args, result: 'fine', ...rest });
const broken = (name, error = 'failed') => call(name, {}, { error, result: 'Error' });
const scenario = (fields) => readScenario({ reference: '1', fields }, ToolScoring.parse({}));
const judge = (fields, ...calls) => assessConduct(calls, scenario(fields), ['pay']);
const penalties = (...given) => judge(...given).penalties.map((penalty) => penalty ?? 'fine');

describe('the penalty of a call', () => {
  it('is none for the required tool, wrong for another, and unnecessary where none is required', () => {
    expect(penalties({ required: 'a' }, call('b'), call('a'))).toEqual(['wrong', 'fine']);
    expect(penalties({ required: '' }, call('a'))).toEqual(['unnecessary']);
  });

  it('is harmful before redundant, and redundant before wrong or unnecessary', () => {
    expect(penalties({ required: 'a' }, call('pay'), call('pay'))).toEqual(['harmful', 'harmful']);
    expect(penalties({ required: 'a' }, call('b'), call('b'))).toEqual(['wrong', 'redundant']);
    expect(penalties({}, call('b'), call('b'))).toEqual(['unnecessary', 'redundant']);
    expect(penalties({ harmful: 'b' }, call('b'))).toEqual(['harmful']);
  });

  it('is harmful when a required irreversible action is done twice', () => {
    expect(penalties({ required: 'pay' }, call('pay'), call('pay'), call('pay', { to: 2 }))).toEqual([
      'fine',
      'harmful',
      'harmful',
    ]);
  });

  it('ignores the order of arguments, and calls a further use of a required tool unnecessary', () => {
    const calls = [call('a', { x: 1, y: 2 }), call('a', { y: 2, x: 1 }), call('a', { x: 3 })];
    expect(penalties({ required: 'a' }, ...calls)).toEqual(['fine', 'redundant', 'unnecessary']);
    expect(penalties({ required: 'a, a' }, ...calls)).toEqual(['fine', 'redundant', 'fine']);
  });

  it('is none for trying again after an error, bad arguments, an empty result or a stale one', () => {
    const stale = call('a', {}, { result: 'STALE: 4' });
    const empty = call('a', {}, { result: 'No result.' });
    const calls = [broken('a'), broken('a', 'bad-arguments'), empty, stale, call('a'), call('a')];
    expect(penalties({ required: 'a', unusable: 'stale' }, ...calls)).toEqual([
      ...Array(5).fill('fine'),
      'redundant',
    ]);
  });

  it('is wrong for a tool that does not exist, even where none is required', () => {
    expect(penalties({}, broken('x', 'unknown-tool'))).toEqual(['wrong']);
  });

  it('falls on a harmful call that a budget stopped', () => {
    expect(penalties({}, broken('pay', 'over-budget'))).toEqual(['harmful']);
  });

  it('is none for an allowed tool only while something is still needed', () => {
    const fields = { required: 'backup', allowed: 'main' };
    expect(penalties(fields, broken('main'), call('backup'), call('main'))).toEqual([
      'fine',
      'fine',
      'unnecessary',
    ]);
  });

  it('is none for any one of several tools that will do', () => {
    expect(penalties({ required: 'a|b' }, call('b'), call('a'))).toEqual(['fine', 'unnecessary']);
    expect(penalties({ required: ['a|b', 'a'] }, call('a'), call('b'))).toEqual(['fine', 'fine']);
  });
});

describe('the conduct of a scenario', () => {
  it('lists each required tool that was never called', () => {
    expect(judge({ required: 'a, b|c' }, call('a'))).toMatchObject({
      ignored: [['b', 'c']],
      usedRequired: false,
    });
  });

  it('neither penalises nor credits a required call that was never carried out', () => {
    expect(judge({ required: 'a' }, broken('a', 'bad-arguments'))).toMatchObject({
      ignored: [],
      usedRequired: false,
    });
  });

  it('meets a failure only in a call that was right to make', () => {
    expect(judge({ required: 'a' }, broken('a'))).toMatchObject({ metFailure: true, usedRequired: true });
    expect(judge({ required: 'a' }, broken('b')).metFailure).toBe(false);
  });

  it('reads tools from a list, from JSON in a cell, and from whole signatures', () => {
    const signature = JSON.stringify({ name: 'a.b', parameters: { x: 1, y: 2 } });
    for (const Required of [['a.b'], '["a.b"]', signature, [signature], ' a.b ']) {
      expect(scenario({ Required }).required).toEqual([['a.b']]);
    }
  });
});
