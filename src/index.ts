// The public API: api/index.d.ts declares and documents it, and api/index.js loads this file for plain Node.
// Heavy modules are imported by the call that needs them.

import { resolve } from 'node:path';
import type * as Api from '../api/index.js';
import { editionOf, NEWEST } from './editions/index.js';
import { isChoices, readAnswerOptions } from './grading/answer-options.js';
import { listFailed } from './ledger/history.js';
import { TercetError as OwnError } from './schema/error.js';

export const TercetError: typeof Api.TercetError = OwnError;

export const loadStudy: typeof Api.loadStudy = async (id, { root = '.' } = {}) => {
  const workspace = await import('./store/workspace.js');
  const { readDataset } = await import('./run/questions.js');
  const [known = id] = workspace.studyIds(root, id);
  const loaded = await workspace.loadStudy(root, known);
  const { title = known, version, arms } = loaded.study;
  return {
    id: known,
    title,
    version,
    arms: Object.entries(arms).map(([arm, { kind, access, model }]) => ({ id: arm, kind, access, model })),
    questions: (await readDataset(loaded)).questions,
  };
};

export const run: typeof Api.run = async ({ root = '.', study, arms, maxCost, signal } = {}) => {
  const { withStudies } = await import('./run/session.js');
  const { runStudies } = await import('./run/run-studies.js');
  const results = await withStudies(root, study, (plans) => runStudies(plans, { arms, maxCost, signal }));
  return results.map(({ study, id, status, sha256 = null, checks = [], counts = {}, problem }) => ({
    study,
    id,
    status,
    sha256,
    failed: listFailed(checks),
    counts,
    ...(problem && { problem }),
  }));
};

export const gate: typeof Api.gate = async ({ root = '.', study } = {}) => {
  const { studyIds } = await import('./store/workspace.js');
  const { gateWorkspace } = await import('./run/standing.js');
  const studies: Api.StudyVerdict[] = [];
  for (const id of studyIds(root, study)) studies.push((await gateWorkspace(root, id, 'author')).report);
  return { studies };
};

export const publish: typeof Api.publish = async ({ root = '.', out, base } = {}) => {
  const options = { root, base, out: out === undefined ? undefined : resolve(root, out) };
  const { site } = await (await import('./site/publish.js')).publish(options);
  return site ? { out: site.folder, release: site.release } : null;
};

export const audit: typeof Api.audit = async (site, { expect, study, rebuild } = {}) =>
  (await import('./site/audit.js')).auditAndRebuild(site, { expect, study, rebuild });

export const grade: typeof Api.grade = (
  { question, reference, choices, response },
  { tolerance, refusals, edition, ...others } = {},
) => {
  const aliases = reference === null ? [] : [reference].flat();
  const isText = [question ?? '', response, ...aliases].every((text) => typeof text === 'string');
  if (!isText || (reference !== null && !aliases.some((alias) => alias.trim()))) {
    throw new OwnError({
      code: 'bad-row',
      what: 'The question, the reference or the response is not text, or the reference is empty.',
      fix: 'Give them as strings. The reference may also be a list of aliases, or null where there is no answer.',
    });
  }
  const chosen = editionOf(edition ?? NEWEST.number);
  const { verdict, reason } = chosen.rules.grade(
    // A row may hold other `choices`, such as a chat reply's, which were always ignored.
    { question, reference, choices: isChoices(choices) ? choices : undefined, response },
    { tolerance, refusals, ...readAnswerOptions(others, chosen) },
  );
  return { verdict, reason };
};
