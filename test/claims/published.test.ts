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

  it('give a comment, and a site whose ranks and trend check.py recomputes', async () => {
    expect(space.read('comment.md')).toContain('| assistant-vs-assistant@1.correct | −50.0 points |');
    const { claims, fault } = await checkInPython(space.path('dist'));
    expect(fault).toBeUndefined();
    expect(claims['arithmetic/small.rank']).toMatchObject({ mean: 3, lower: 1, upper: 3 });
    expect(claims['support/assistant-vs-assistant@1.correct'].mean).toBe(-0.5);
  });

  it('give a site where forged ranks and trends are the only faults, with every hash made anew', async () => {
    const forged = {
      'small.rank': { upper: 1 },
      'assistant@1.correct': { mean: 0 },
      'assistant-vs-assistant@1.correct': { mean: 0.5 },
    };
    const forger = new Forger(files).json('claims.json', ({ studies }) => {
      for (const claim of studies.flatMap(({ claims }) => claims)) Object.assign(claim, forged[claim.id]);
    });
    const resealed = forger.reseal().files;
    expect(faultsOf(await audited(resealed)).split('\n')).toEqual(
      Object.keys(forged).map((id) => expect.stringMatching(`^wrong-claim .*/${id}`)),
    );
    expect((await checkInPython(written(resealed).root)).fault).toContain('small.rank');
  });
});
