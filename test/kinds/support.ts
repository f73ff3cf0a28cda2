import { expect, onTestFinished } from 'vitest';
import { serve } from '../support/server.js';
import { workspace } from '../support/workspace.js';

export async function served(script) {
  const server = await serve(script);
  onTestFinished(() => server.close());
  return server;
}

/** Scripted arms repeat themselves, and are quick. */
export const SCRIPTED = { minMsPerRow: 0, deterministic: true };

/** Runs the study `s`, and gives its verdict with ways to look things up in it. */
export async function studied(settings, rows, files = {}) {
  const space = workspace().study('s', settings, rows);
  for (const [name, text] of Object.entries(files)) space.write(`content/s/${name}`, text);
  await space.run({});
  return { space, ...lookups(await space.gate('s')) };
}

export function lookups(verdict) {
  const claim = (id) => verdict.claims.find((one) => one.id === id);
  return {
    verdict,
    claim,
    figure: (id) => verdict.figures.find((one) => one.id === id),
    warnings: verdict.warnings.map(({ code }) => code),
    /** `expected` gives each claim's numerator and denominator in one run. */
    expectPerRun(expected) {
      const perRun = (one) =>
        one && [one.count, one.of].map((total) => +(total / one.runs.length).toFixed(9));
      expect(Object.fromEntries(Object.keys(expected).map((id) => [id, perRun(claim(id))]))).toEqual(
        expected,
      );
    },
  };
}

/** The error with which the study is refused. */
export const refusal = (settings, rows) =>
  workspace()
    .study('s', settings, rows)
    .run({})
    .then(
      () => undefined,
      (error) => error,
    );
