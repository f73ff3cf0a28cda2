import { createWriteStream } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { ArmReport } from '../../claims/report.js';
import { createHasher, hashValue } from '../../digest/sha256.js';
import { findBetter } from '../../editions/comparing.js';
import type { Claim, Unit } from '../../schema/claim.js';
import { VERSION } from '../../schema/version.js';
import { type RecordKeys, sampleLines } from './eee-samples.js';
import { countedRuns, type Exported, listCaveats, listClaims, listRunHashes } from './exported.js';

const SCHEMA_VERSION = '0.3.0';
/** The format's validator wants a developer, and refuses "unknown". */
const NO_DEVELOPER = 'unspecified';
const UNITS: Record<Unit, string> = {
  rate: 'proportion',
  count: 'proportion',
  score: 'points',
  ms: 'ms',
  tokens: 'tokens',
  money: 'currency',
  rank: 'rank',
};
/** The format wants a direction even where neither is better. */
const UNWANTED =
  /wrong|invent|refus|penalt|regret|brier|differs|moved|limit|calibration|cost|contamin|without_tool/;

/** What the ledger cannot say of a submission. */
export interface Submitter {
  publisher?: string;
  /** For models whose id has no developer before a slash, by id. An empty id stands for all of them. */
  developers?: Map<string, string>;
  note?(text: string): void;
}

/** The schemas allow only strings in their free-form parts. */
const details = (values: Record<string, unknown>): Record<string, string> =>
  Object.fromEntries(
    Object.entries(values).flatMap(([key, value]) =>
      value === undefined || value === '' ? [] : [[key, String(value)]],
    ),
  );

function toResult(one: Exported, claim: Claim): object {
  const { unit, count, of, min, max, lower, upper, group } = claim;
  const { source, licence, asOf, split } = one.about.dataset;
  const isShare = UNITS[unit] === 'proportion';
  const range = claim.range ?? (isShare ? [0, 1] : undefined);
  const better = findBetter(claim);
  const interval = { lower, upper, confidence_level: 0.95 };
  return {
    evaluation_result_id: claim.id,
    evaluation_name: one.report.id,
    source_data: {
      dataset_name: source ?? one.about.title,
      source_type: 'other',
      additional_details: details({
        licence,
        as_of: asOf,
        split,
        sha256: one.history.method?.questions.text.sha256,
      }),
    },
    metric_config: {
      metric_id: claim.metric === 'correct' ? 'accuracy' : `tercet.${claim.metric}`,
      metric_name: claim.title,
      metric_unit: UNITS[unit],
      metric_parameters: group === undefined ? undefined : { group },
      evaluation_description: claim.formula,
      lower_is_better: better
        ? better === 'lower'
        : UNWANTED.test(claim.metric) || !(isShare || unit === 'score'),
      ...(range && { score_type: 'continuous', min_score: range[0], max_score: range[1] }),
    },
    score_details: {
      score: claim.mean,
      details: details({
        count,
        of,
        band_min: min,
        band_max: max,
        extremes: claim.extremes?.join(' '),
        runs: claim.runs.map(({ id }) => id).join(' '),
        run_sha256: listRunHashes(one, claim).join(' '),
      }),
      uncertainty: {
        num_samples: claim.questions,
        confidence_interval: lower === undefined ? undefined : interval,
      },
    },
  };
}

function toEvalRecord(
  one: Exported,
  arm: ArmReport,
  { publisher, developers, note }: Submitter,
): { keys: RecordKeys; record: object; developer: string } {
  const { id, version, withheld } = one.report;
  const runs = countedRuns(arm);
  const model = arm.system?.model ?? runs[0]?.model ?? arm.id;
  const stated = model.includes('/') ? model.split('/')[0] : (developers?.get(model) ?? developers?.get(''));
  const developer = stated || NO_DEVELOPER;
  if (!stated)
    note?.(`The developer of ${model} is written as "${NO_DEVELOPER}". Give --developer ${model}=NAME.`);
  // The ledger's own time, so that exporting again writes the same bytes.
  const sealed = String(Date.parse(runs.at(-1)?.sealedAt ?? '') / 1000);
  const shared = { schema_version: SCHEMA_VERSION, evaluation_id: `${id}/${arm.id}/${sealed}` };
  const record = {
    ...shared,
    retrieved_timestamp: sealed,
    source_metadata: {
      source_name: one.about.title,
      source_type: 'evaluation_run',
      source_organization_name: publisher ?? 'unknown',
      evaluator_relationship: 'other',
      additional_details: details({
        methodology_version: version,
        withheld,
        caveats: listCaveats(one, arm.id).join('; '),
      }),
    },
    eval_library: { name: 'tercet', version: VERSION },
    model_info: {
      name: model,
      id: model,
      developer,
      additional_details: details({
        deployment_type: 'unknown',
        model_availability: 'unknown',
        arm: arm.id,
        access: arm.system?.access,
      }),
    },
    evaluation_results: listClaims(one)
      .filter((claim) => claim.arm === arm.id && claim.against === undefined && claim.unit !== 'rank')
      .map((claim) => toResult(one, claim)),
  };
  return { keys: { ...shared, model_id: model, evaluation_name: id }, record, developer };
}

const passing = (studies: Exported[]): [Exported, ArmReport][] =>
  studies.flatMap((one) =>
    one.report.arms.filter(({ passes }) => passes).map((arm): [Exported, ArmReport] => [one, arm]),
  );

/** One line for each arm that passes, without its samples. */
export function everyEvalEverLines(studies: Exported[], submitter: Submitter): string {
  return passing(studies)
    .map(([one, arm]) => `${JSON.stringify(toEvalRecord(one, arm, submitter).record)}\n`)
    .join('');
}

/** data/<study>/<developer>/<model>/<uuid>. The format asks for a random UUID; this one is made from hashes. */
function nameFile(one: Exported, arm: ArmReport, developer: string, model: string): string {
  const hex = hashValue(countedRuns(arm).map(({ sha256 }) => sha256));
  const uuid = hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5');
  // The validator works the folders out from the id: all that follows the developer is one folder.
  const folders = [developer, model.slice(model.indexOf('/') + 1)];
  const portable = folders.map((name) => name.replace(/^\.|^$|[<>:"/\\|?*\p{Cc}]/gu, '_'));
  return ['data', one.report.id, ...portable, uuid].join('/');
}

/** Writes each arm's record and its samples below the folder, and gives their paths from there. */
export async function writeEveryEvalEver(
  studies: Exported[],
  submitter: Submitter,
  folder: string,
): Promise<string[]> {
  const written: string[] = [];
  for (const [one, arm] of passing(studies)) {
    const { keys, record, developer } = toEvalRecord(one, arm, submitter);
    const stem = nameFile(one, arm, developer, keys.model_id);
    await mkdir(dirname(join(folder, stem)), { recursive: true });
    let detailed: object | undefined;
    if (one.about.publish === 'text') {
      const path = `${stem}_samples.jsonl`;
      const hasher = createHasher();
      let rows = 0;
      await pipeline(
        async function* () {
          for await (const line of sampleLines(one, arm, keys)) {
            hasher.update(line);
            rows++;
            yield line;
          }
        },
        createWriteStream(join(folder, path)),
      );
      detailed = {
        format: 'jsonl',
        file_path: path,
        hash_algorithm: 'sha256',
        checksum: hasher.hex(),
        total_rows: rows,
      };
      written.push(path);
    }
    const whole = { ...record, detailed_evaluation_results: detailed };
    await writeFile(join(folder, `${stem}.json`), `${JSON.stringify(whole, null, 2)}\n`);
    written.push(`${stem}.json`);
  }
  return written;
}
