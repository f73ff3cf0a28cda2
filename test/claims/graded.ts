import { planStudy } from '../../src/run/plan.js';
import { regrade } from '../../src/run/regrade.js';
import { loadStudy } from '../../src/store/workspace.js';
import { questions, workspace } from '../support/workspace.js';

/** A scripted responder, and no model: it knows the items up to `knows`, and says `otherwise` of the rest. */
export const RESPONDER = `export default ({ question }, { options }) => {
  const item = Number(/item (\\d+)/.exec(question)[1]);
  return item <= options.knows ? String(1000 + item) : (options.otherwise ?? '7');
};`;

export const knowing = (knows, more = {}) => ({
  kind: 'module',
  module: 'responder.js',
  options: { knows, ...more },
  deterministic: true,
  minMsPerRow: 0,
});

/** The study `s`, whose arms each know so many of its questions. */
export function graded(levels, settings = {}, rows = questions(40)) {
  const arms = Object.fromEntries(Object.entries(levels).map(([id, knows]) => [id, knowing(knows)]));
  return workspace({ 'content/s/responder.js': RESPONDER }).study('s', { arms, ...settings }, rows);
}

/** Changes what an arm knows, and runs its new series. */
export async function change(space, arm, knows, more) {
  await space.edit('s', ({ arms }) => Object.assign(arms, { [arm]: knowing(knows, more) })).run();
}

export const planOf = async (space, id = 's') => planStudy(await loadStudy(space.root, id));

export async function amend(space, edit) {
  space.edit('s', (study) => {
    edit(study);
    study.version = `${Number(study.version ?? 1) + 1}`;
  });
  return regrade(await planOf(space), 'A test asks for it');
}
