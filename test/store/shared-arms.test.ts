import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { knowing, planOf, RESPONDER } from '../claims/graded.js';
import { workspace } from '../support/workspace.js';

const ARMS = stringify({ a: knowing(5), b: knowing(8) });
const sharing = (arms, files = {}, settings = {}) =>
  workspace({ 'content/arms.yaml': ARMS, 'content/responder.js': RESPONDER, ...files }).study('s', {
    arms,
    ...settings,
  });

describe('a file of arms', () => {
  it('serves several studies, and its paths start from its own folder', async () => {
    const space = sharing('../arms.yaml', { 'content/s/responder.js': 'export default () => "0";' });
    await space.study('t', { arms: '../arms.yaml' }).run();
    for (const id of ['s', 't']) {
      const { claims } = await space.gate(id);
      expect(claims.find((claim) => claim.id === 'b.correct').mean).toBe(0.8);
    }
  });

  it("leaves the study's tools to the study's folder", async () => {
    const files = {
      'arms.yaml': stringify({ a: { ...knowing(5), module: 'content/responder.js', access: 'tools' } }),
      'content/s/data.txt': '',
    };
    const tools = { declare: { look: { description: 'Looks' } }, sources: ['data.txt'] };
    const [{ settings }] = (await planOf(sharing('../../arms.yaml', files, { tools }))).arms;
    expect([settings.module, Object.keys(settings.tools.sources)]).toEqual([
      'content/responder.js',
      ['data.txt'],
    ]);
  });

  it.each([
    [['../arms.yaml'], 'a,b'],
    [{ include: '../nested.yaml' }, 'a,b'],
    [{ from: '../arms.yaml', c: { kind: 'imported' } }, 'a,b,c'],
    [{ from: { kind: 'imported' } }, 'from'],
  ])('may be named as %j', async (arms, ids) => {
    const nested = stringify({ arms: { a: knowing(5), b: knowing(8) } });
    const { study } = await planOf(sharing(arms, { 'content/nested.yaml': nested }));
    expect(Object.keys(study.arms).join()).toBe(ids);
  });

  it('keeps a model such as 4.10 as it was typed', async () => {
    const { study } = await planOf(
      sharing('../arms.yaml', { 'content/arms.yaml': 'a: { kind: imported, model: 4.10 }' }),
    );
    expect(study.arms.a.model).toBe('4.10');
  });

  it.each([
    [
      '../arms.yaml',
      'a:\n  kind: imported\n  modle: x\n',
      /no key "modle"/,
      'content/arms.yaml, line 3 (a.modle)',
    ],
    ['../arms.yaml', 'a: { kind: module, module: none.js }', /none\.js/, 'content/arms.yaml'],
    ['../arms.yaml', 'a: 1\n b: [', /not valid YAML/, 'content/arms.yaml, line 1'],
    ['../arms.yaml', '', /must hold the arms/, 'content/arms.yaml'],
    ['../arms.yaml', 'arms: other.yaml', /must hold the arms/, 'content/arms.yaml, line 1'],
    ['arms.yaml', ARMS, /no file of arms at content\/s\/arms\.yaml/, 'content/s/study.yaml, line 2'],
    ['../../../arms.yaml', ARMS, /outside the workspace/, 'content/s/study.yaml, line 2'],
    [
      { from: '../arms.yaml', a: knowing(1) },
      ARMS,
      /twice.* content\/arms\.yaml, line 1/,
      'study.yaml, line 4',
    ],
  ])('names the file and line at fault: %j %#', async (arms, text, message, where) => {
    await expect(planOf(sharing(arms, { 'content/arms.yaml': text }))).rejects.toMatchObject({
      message: expect.stringMatching(message),
      where: expect.stringContaining(where),
    });
  });
});
