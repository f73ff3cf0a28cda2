import { expect, it } from 'vitest';
import { renderSpec } from '../../src/site/charts/vega.js';

const saying = (text) => ({ data: { values: [{}] }, mark: { type: 'text', text } });

it('gives each spec its own drawing, and draws on after one that fails', async () => {
  await expect(renderSpec({})).rejects.toThrow('Invalid specification');
  const [first, second] = await Promise.all([renderSpec(saying('first')), renderSpec(saying('second'))]);
  expect(first).toContain('>first<');
  expect(second).toContain('>second<');
});
