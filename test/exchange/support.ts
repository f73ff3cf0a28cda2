import { existsSync, readFileSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { NEWEST } from '../../src/editions/index.js';
import { importFiles } from '../../src/exchange/import/index.js';
import { workspace } from '../support/workspace.js';

export const EVERY_CHECK = NEWEST.checks.map(({ id }) => id);

/** A workspace that holds these source files. Objects are written as JSON. */
export function importing(files = {}) {
  const space = workspace();
  const put = (more) => {
    for (const [path, content] of Object.entries(more)) {
      space.write(
        path,
        typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content),
      );
    }
  };
  put(files);
  const notes = [];
  return {
    ...space,
    put,
    notes,
    /** Imports into the study `s`, and gives the gate's verdict on it. */
    async import(paths = Object.keys(files), options = {}) {
      const full = paths.map((path) => (isAbsolute(path) ? path : space.path(path)));
      await importFiles(space.root, full, {
        study: 's',
        waive: [],
        note: (text) => notes.push(text),
        ...options,
      });
      return space.gate('s');
    },
    /** Every byte that import may write. */
    snapshot: () =>
      ['content', 'runs']
        .filter((folder) => existsSync(space.path(folder)))
        .map((folder) => [
          folder,
          space.files(folder).map((file) => [file, readFileSync(space.path(folder, file), 'utf8')]),
        ]),
  };
}

export const claim = (verdict, id) => verdict.claims.find((one) => one.id === id);
export const runsOf = (verdict) => verdict.arms.flatMap((arm) => arm.runs);
export const failures = (verdict) => runsOf(verdict).map(({ failed }) => failed.join());
export const rightIn = (verdict) =>
  runsOf(verdict).map(({ counts }) => counts.correct_verified + counts.correct_unverified);
