import { LIMITS } from '../../dataset/index.js';
import type { ZipEntry } from '../../dataset/zip.js';
import { asList, asNumber, asRecord, asString, asText, isRecord } from '../../digest/json.js';
import type { JsonObject } from '../../schema/basics.js';
import { describeError, TercetError } from '../../schema/error.js';
import {
  type FoundRun,
  groupedBy,
  type ReadOptions,
  readTime,
  type SourceFile,
  type System,
} from './found.js';
import { readSample, type Sample } from './inspect-sample.js';
import { damagedSource, wholeJson } from './json.js';
import { collectSampling, findSecrets, isSecretName, publicName } from './scrub.js';

type Fields = Record<string, unknown>;

export const INSPECT_LOG = 'an Inspect log';
// A log that is still being written, or whose process was killed, has only the second.
const HEADERS = ['header.json', '_journal/start.json'];
// Entries are unpacked one at a time, so the whole may be larger than any one of them.
const MOST_IN_ALL = 4 * LIMITS.unpackedBytes;
const VARIES_BY_RUN = /seed|shuffle|limit|epochs/i;

export const isInspectLog = (value: unknown): value is Fields =>
  isRecord(value) && isRecord(value.eval) && 'task' in value.eval;
export const isInspectArchive = (entries: Map<string, ZipEntry>): boolean =>
  HEADERS.some((name) => entries.has(name));

function readSystem(header: Fields): System {
  const spec = asRecord(header.eval);
  const plan = asRecord(header.plan);
  const steps = asList(plan.steps).map(asRecord);
  const templates = [
    asRecord(plan.config).system_message,
    ...steps.flatMap(({ params }) => [asRecord(params).template, asRecord(params).prompt]),
  ].flatMap((template) => asString(template) ?? []);
  const taskArguments = Object.entries(asRecord(spec.task_args))
    .filter(([name, value]) => typeof value !== 'object' && !isSecretName(name) && !VARIES_BY_RUN.test(name))
    .map(([name, value]) => [name, typeof value === 'string' ? publicName(value) : value]);
  const parameters: JsonObject = {
    ...collectSampling(spec.model_generate_config, plan.config),
    solvers: steps.map(({ solver }) => publicName(asText(solver))),
    ...(taskArguments.length > 0 && { task: Object.fromEntries(taskArguments) }),
  };
  // A template may be given as the name of its file.
  const prompt = templates.map((text) => (/\s/.test(text) ? text.trim() : publicName(text))).join('\n\n');
  return { model: asString(spec.model), prompt: prompt || undefined, parameters };
}

/** Why an epoch is not whole. A log that lacks a whole epoch may have lost its worst, so none of it is. */
function shortfall(header: Fields, epochs: Map<number, Sample[]>, samples: Sample[]): string | undefined {
  const status = asString(header.status) ?? 'started';
  if (status !== 'success') return `the log's status is ${/^\w+$/.test(status) ? status : 'unknown'}`;
  const spec = asRecord(header.eval);
  const planned = asNumber(asRecord(spec.config).epochs) ?? 1;
  if (epochs.size < planned) return `the log holds ${epochs.size} of its ${planned} epochs`;
  const total = asNumber(asRecord(header.results).total_samples) ?? 0;
  const expected = asList(asRecord(spec.dataset).sample_ids).length || Math.floor(total / epochs.size);
  return samples.length < expected ? `the epoch holds ${samples.length} of ${expected} samples` : undefined;
}

function groupRuns(header: Fields, samples: Sample[], file: SourceFile, { note }: ReadOptions): FoundRun[] {
  if (samples.length === 0) {
    throw new TercetError({
      code: 'no-answers',
      what: `The file is ${INSPECT_LOG} with no samples. Its status is ${asText(header.status ?? 'started')}.`,
      where: file.path,
      fix: 'Run the task again, to its end and without --no-log-samples.',
    });
  }
  const spec = asRecord(header.eval);
  const reducers = asList(asRecord(spec.config).epochs_reducer);
  const epochs = groupedBy(samples, ({ epoch }) => epoch);
  if (epochs.size > 1 && reducers.length > 0 && !reducers.includes('mean')) {
    note(
      `${file.path} reduces its epochs by ${reducers.join(', ')}. tercet takes their mean, which differs.`,
    );
  }
  const task = publicName(asText(spec.task));
  const shared = {
    file: file.path,
    sha256: file.sha256,
    tool: 'Inspect AI',
    version: asString(asRecord(spec.packages).inspect_ai),
    title: task,
    task,
    system: readSystem(header),
    access: samples.some(({ hadTools }) => hadTools) ? ('tools' as const) : ('closed-book' as const),
    at: readTime(spec.created),
    attempt: asString(spec.task_id),
    cannotShow: {},
    secrets: findSecrets([spec, header.plan]),
  };
  const byId = new Intl.Collator('en', { numeric: true });
  return [...epochs]
    .sort(([a], [b]) => a - b)
    .map(([epoch, own]) => ({
      ...shared,
      part: `epoch ${epoch}`,
      partial: shortfall(header, epochs, own),
      rows: own.map(({ row }) => row).sort((a, b) => byId.compare(a.id, b.id)),
    }));
}

function parseSample(value: unknown, where: string): Sample {
  if (isRecord(value) && asText(value.id) !== '' && 'input' in value) return readSample(value);
  throw damagedSource(INSPECT_LOG, 'a sample has no id or no input', where);
}

export function readInspectJson(log: Fields, file: SourceFile, options: ReadOptions): FoundRun[] {
  const samples = asList(log.samples).map((sample) => parseSample(sample, file.path));
  return groupRuns(log, samples, file, options);
}

function checkSizes(entries: ZipEntry[], where: string): void {
  const total = entries.reduce((sum, { size }) => sum + size, 0);
  if (total <= MOST_IN_ALL && entries.every(({ size }) => size <= LIMITS.unpackedBytes)) return;
  throw new TercetError({
    code: 'unpacked-too-large',
    what:
      `Unpacked, the archive is over the limit of ${LIMITS.unpackedBytes / 2 ** 20} MiB for one entry, ` +
      `or ${MOST_IN_ALL / 2 ** 20} MiB for all.`,
    where,
    fix: 'Write a smaller log, for example one without images.',
  });
}

export function readInspectArchive(
  entries: Map<string, ZipEntry>,
  file: SourceFile,
  options: ReadOptions,
): FoundRun[] {
  checkSizes([...entries.values()], file.path);
  const read = ([name, entry]: [string, ZipEntry]): unknown => {
    let text: string;
    try {
      text = entry.unpack().toString();
    } catch (error) {
      throw damagedSource(INSPECT_LOG, `${name} cannot be unpacked (${describeError(error)})`, file.path);
    }
    return wholeJson(text, INSPECT_LOG, `${file.path}, ${name}`);
  };
  const all = [...entries];
  const [header] = HEADERS.flatMap((wanted) => all.filter(([name]) => name === wanted))
    .slice(0, 1)
    .map(read);
  if (!isInspectLog(header)) throw damagedSource(INSPECT_LOG, 'its header names no task', file.path);
  const samples = all
    .filter(([name]) => /^samples\/.*\.json$/s.test(name))
    .map((entry) => parseSample(read(entry), `${file.path}, ${entry[0]}`));
  return groupRuns(header, samples, file, options);
}
