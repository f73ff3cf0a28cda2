import { isRecord } from '../digest/json.js';
import { findKind, NEWEST } from '../editions/index.js';
import { isModelKind } from '../schema/arm.js';
import { OUTCOME_IDS } from '../schema/outcome.js';
import { Study } from '../schema/study.js';
import { suggestName } from './nearest.js';
import { checkScorers } from './study-scorers.js';
import type { YamlFile } from './yaml-file.js';

const TEXT_KEYS = [
  'version',
  'title',
  'formerly',
  'dataset.asOf',
  'dataset.exclude.*',
  'dataset.unanswerableWhen.equals',
  'dataset.groupBy',
  'dataset.clusterBy',
  'arms.*.model',
  'arms.*.name',
  'scorers.*.model',
  'comparisons.*.*',
];

/** A judge or a rubric may name its API as an arm does, as in `kind: anthropic`. */
function nameApi(given: Record<string, unknown>, kind: string): Record<string, unknown> {
  if (!isModelKind(given.kind)) return given;
  return { api: given.kind === 'openai' ? undefined : given.kind, ...given, kind };
}

/** `dataset: FILE` and `grader: KIND` stand for the longer forms. */
function withoutShorthand(value: unknown): unknown {
  if (!isRecord(value)) return value;
  const { dataset, grader, scorers } = value;
  return {
    ...value,
    ...(typeof dataset === 'string' && { dataset: { path: dataset } }),
    ...(typeof grader === 'string' && { grader: { kind: grader } }),
    ...(isRecord(grader) && { grader: { kind: 'rules', ...nameApi(grader, 'judge') } }),
    ...(isRecord(scorers) && {
      scorers: Object.fromEntries(
        Object.entries(scorers).map(([name, one]) => [name, isRecord(one) ? nameApi(one, 'rubric') : one]),
      ),
    }),
  };
}

/** A kind may say where a model answers, as `ceiling` does. */
function withKindDefaults(value: unknown): unknown {
  if (!isRecord(value) || !isRecord(value.arms)) return value;
  const answerIn = NEWEST.kinds.find(({ id }) => id === value.kind)?.defaults?.answerIn;
  if (!answerIn) return value;
  const filled = (arm: unknown): unknown =>
    isRecord(arm) && isModelKind(arm.kind) ? { answerIn, ...arm } : arm;
  return {
    ...value,
    arms: Object.fromEntries(Object.entries(value.arms).map(([id, arm]) => [id, filled(arm)])),
  };
}

function checkArms({ arms }: Study, file: YamlFile): void {
  const ids = Object.keys(arms);
  if (ids.length === 0) {
    throw file.error(['arms'], {
      code: 'no-arms',
      what: 'The study has no arm.',
      fix: 'Add one, such as `baseline: { kind: openai, model: NAME }`.',
    });
  }
  for (const id of ids) {
    const twin = ids.find((other) => other.toLowerCase() === id.toLowerCase());
    const what = id.includes('-vs-')
      ? 'An arm\'s name cannot hold "-vs-", which marks a comparison.'
      : twin !== id && `"${id}" and "${twin}" would share a folder on some disks.`;
    if (what) throw file.error(['arms', id], { code: 'bad-name', what, fix: 'Rename the arm.' });
  }
}

function checkPairs(study: Study, file: YamlFile): void {
  const ids = Object.keys(study.arms);
  const pair = (path: PropertyKey[], names: string[]): void => {
    const unknown = names.find((name) => !ids.includes(name));
    if (unknown !== undefined) {
      const what = `The study has no arm "${unknown}".`;
      const ofSeries = "Only an expectation can name a series, and only one of its own arm's.";
      const fix = unknown.includes('@') ? ofSeries : suggestName(unknown, ids);
      throw file.error(path, { code: 'unknown-arm', what, fix });
    }
    if (names[0] !== names[1]) return;
    throw file.error(path, {
      code: 'bad-value',
      what: 'An arm is compared with itself.',
      fix: 'Name two arms.',
    });
  };
  const listed = Array.isArray(study.comparisons) ? study.comparisons : [];
  for (const [index, names] of listed.entries()) pair(['comparisons', index], names);
  const rates = ['correct', ...OUTCOME_IDS];
  for (const [index, { arm, against, outcome }] of study.expectations.entries()) {
    const isOwnSeries = against.replace(/@\d+$/, '') === arm;
    pair(['expectations', index], isOwnSeries ? [arm] : [arm, against]);
    if (study.kind !== 'answers' || rates.includes(outcome)) continue;
    const what = `There is no outcome "${outcome}".`;
    throw file.error(['expectations', index, 'outcome'], {
      code: 'bad-value',
      what,
      fix: suggestName(outcome, rates),
    });
  }
}

/** A study with its defaults filled in, those of its kind's `scoring` too. */
export function parseStudy(file: YamlFile): Study {
  for (const key of TEXT_KEYS) file.keepText(key.split('.'));
  const study = file.parse(Study, withKindDefaults(withoutShorthand(file.value())));
  checkArms(study, file);
  // The ledger writes an arm's previous series as the arm's own id.
  for (const one of study.expectations) {
    if (one.against === 'previous' && !Object.hasOwn(study.arms, 'previous')) one.against = one.arm;
  }
  checkPairs(study, file);
  checkScorers(study, file);
  const { scoring } = findKind(NEWEST, study.kind, file.place(['kind']));
  return {
    ...study,
    dataset: { ...study.dataset, groupBy: study.dataset.groupBy ?? study.groupBy },
    scoring: file.parse(Study.pick({}).extend({ scoring }), { scoring: study.scoring }).scoring,
  };
}
