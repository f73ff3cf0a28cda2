import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { echoed, jsonLines, linesOf } from '../arms/batch-server.js';
import { batched, opened, thrown } from '../arms/support.js';

describe('a gate on a batch', () => {
  it('scores and saves the rows that have come back, while the rest are awaited', async () => {
    const gate = { kind: 'module', module: 'gate.mjs' };
    const files = { 'gate.mjs': 'export default ({ question }) => /\\d/.exec(question)[0] / 10;' };
    const arm = { kind: 'openai', model: 'm', access: 'context', batch: { folder: 'out' }, gate };
    const run = await batched(undefined, 3, 1, await opened(arm, { files }));
    await thrown(run.go());
    const folder = join(run.context.dir, 'out');
    const name = readdirSync(folder).find((one) => one.endsWith('.requests.jsonl'));
    const results = linesOf(readFileSync(join(folder, name), 'utf8')).map(echoed);

    writeFileSync(join(folder, 'some.jsonl'), jsonLines(results.slice(1)));
    expect((await thrown(run.go())).code).toBe('awaiting-results');
    expect(run.saved.map(({ id, gate }) => [id, gate.score])).toEqual([
      ['q1', 0.1],
      ['q2', 0.2],
    ]);
  });
});
