import { describe, expect, it } from 'vitest';
import { scaffold } from '../../src/cli/scaffold.js';
import { planStudy } from '../../src/run/plan.js';
import { loadStudy, studyIds } from '../../src/store/workspace.js';
import { ROOT } from '../support/needs.js';
import { claimOf } from '../support/scripted.js';
import { workspace } from '../support/workspace.js';

describe('init', () => {
  it('writes a study that runs offline, whose program finds, misses and declines', async () => {
    const space = workspace();
    expect((await space.tercet('init')).code).toBe(0);
    expect((await space.tercet('run')).code).toBe(0);
    const verdict = await space.gate('quickstart');
    const counts = ['correct_verified', 'refused_answerable', 'wrong', 'correctly_declined', 'invented'];
    expect(counts.map((id) => claimOf(verdict, `finder.${id}`).count)).toEqual([42, 3, 3, 21, 3]);
  });

  it('leaves a model arm that works once it is uncommented', async () => {
    const space = workspace();
    scaffold(space.root);
    const text = space.read('content/quickstart/study.yaml').replace(/^ {2}# (?=model:| {2})/gm, '  ');
    const { arms } = (await loadStudy(space.root, 'quickstart', text)).study;
    expect(arms.model).toMatchObject({ kind: 'openai', access: 'context' });
  });

  it("replaces none of the user's files, and adds to their .gitignore", () => {
    const space = workspace({ 'content/site.yaml': 'title: Mine\n', '.gitignore': 'secret' });
    scaffold(space.root);
    space.write('content/quickstart/study.yaml', 'edited');
    expect(scaffold(space.root).study).toBeUndefined();
    expect(() => scaffold(space.root, 'quickstart')).toThrow('already exists');
    expect([space.read('content/site.yaml'), space.read('content/quickstart/study.yaml')]).toEqual([
      'title: Mine\n',
      'edited',
    ]);
    expect(space.read('.gitignore')).toBe('secret\n/dist/\n/.dist-*/\n.env\nnode_modules/\n');
    expect(space.read('.gitattributes')).toContain('/runs/** -text');
  });

  it.each(studyIds(ROOT))('writes a valid study from the template %s', async (template) => {
    const { root } = workspace();
    scaffold(root, template);
    expect((await planStudy(await loadStudy(root, template))).set.questions.length).toBeGreaterThan(20);
  });

  it('suggests the template that was meant', () => {
    expect(() => scaffold(workspace().root, 'celing')).toThrow(
      expect.objectContaining({ fix: 'Did you mean "ceiling"?' }),
    );
  });
});
