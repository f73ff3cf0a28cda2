import { beforeAll, describe, expect, it } from 'vitest';
import { Forger } from '../audit/forger.js';
import { audited, faultsOf, filesIn, written } from '../audit/site.js';
import { checkInPython } from '../review/support.js';
import { followGuide } from '../support/guide.js';
import { lacks } from '../support/needs.js';
import { serve } from '../support/server.js';
import { reworded } from '../support/workspace.js';

describe.skipIf(lacks('python3', 'sh'))('the guides to a regression check and a leaderboard', () => {
  let space;
  let files;
  beforeAll(async () => {
    const script = ({ model }) => `${/small|next/.test(model) ? 7 : 30}${reworded()}`;
    const server = await serve(script, { delayMs: 60 });
    try {
      ({ space } = await followGuide('docs/guides/regression-check.md', server));
      await followGuide('docs/guides/leaderboard.md', server, space);
    } finally {
      await server.close();
    }
    files = filesIn(space.path('dist'));
  });

  it('give a comment, and a site whose ranks and trend both checkers recompute', async () => {
    expect(space.read('comment.md')).toContain('| assistant-vs-assistant@1.correct | −50.0 points |');
    expect(faultsOf(await audited(files))).toBe('');
    const { claims, fault } = await checkInPython(space.path('dist'));
    expect(fault).toBeUndefined();
    expect(claims['arithmetic/small.rank']).toMatchObject({ mean: 3, lower: 1, upper: 3 });
    expect(claims['support/assistant-vs-assistant@1.correct'].mean).toBe(-0.5);
  });

  it.each([
    ['small.rank', { upper: 1 }],
    ['assistant@1.correct', { mean: 0 }],
    ['assistant-vs-assistant@1.correct', { mean: 0.5 }],
  ])('give a site where a forged %s fails, with every hash made anew', async (id, forged) => {
    const forger = new Forger(files).json('claims.json', ({ studies }) => {
      Object.assign(
        studies.flatMap(({ claims }) => claims).find((claim) => claim.id === id),
        forged,
      );
    });
    const resealed = forger.reseal().files;
    expect(faultsOf(await audited(resealed))).toMatch(new RegExp(`^wrong-claim .*${id}`));
    expect((await checkInPython(written(resealed).root)).fault).toContain(id);
  });
});
