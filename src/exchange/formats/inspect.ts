import { asText, listOf, numberOf, recordOf, stringOf } from '../../grade/reply/reply.js';
import { isRecord, type JsonObject } from '../../schema/basics.js';
import { messageOf, TercetError } from '../../schema/error.js';
import { type FoundRun, groupedBy, type ReadOptions, type SourceFile, type System, timeOf } from './found.js';
import { readSample, type Sample } from './inspect-sample.js';
import { damagedSource, wholeJson } from './json.js';
import { isSecretName, publicName, samplingOf, secretsIn } from './scrub.js';
import { checkSizes, unpack, type ZipEntry } from './zip.js';

type Fields = Record<string, unknown>;

export const INSPECT_LOG = 'an Inspect log';
// A log that is still being written, or whose process was killed, has only the second.
const HEADERS = ['header.json', '_journal/start.json'];
const VARIES_BY_RUN = /seed|shuffle|limit|epochs/i;

export const isInspectLog = (value: unknown): value is Fields =>
  isRecord(value) && isRecord(value.eval) && 'task' in value.eval;
export const isInspectArchive = (entries: Map<string, ZipEntry>): boolean =>
  HEADERS.some((name) => entries.has(name));

function systemOf(header: Fields): System {
  const spec = recordOf(header.eval);
  const plan = recordOf(header.plan);
  const steps = listOf(plan.steps).map(recordOf);
  const templates = [
    recordOf(plan.config).system_message,
    ...steps.flatMap(({ params }) => [recordOf(params).template, recordOf(params).prompt]),
  ].flatMap((template) => stringOf(template) ?? []);
  const taskArguments = Object.entries(recordOf(spec.task_args))
    .filter(([name, value]) => typeof value !== 'object' && !isSecretName(name) && !VARIES_BY_RUN.test(name))
    .map(([name, value]) => [name, typeof value === 'string' ? publicName(value) : value]);
  const parameters: JsonObject = {
    ...samplingOf(spec.model_generate_config, plan.config),
    solvers: steps.map(({ solver }) => publicName(asText(solver))),
    ...(taskArguments.length > 0 && { task: Object.fromEntries(taskArguments) }),
  };
  // A template may be given as the name of its file.
  const prompt = templates.map((text) => (/\s/.test(text) ? text.trim() : publicName(text))).join('\n\n');
  return { model: stringOf(spec.model), prompt: prompt || undefined, parameters };
}

/** Why an epoch is not whole. A log that lacks a whole epoch may have lost its worst, so none of it is. */
function shortfall(header: Fields, epochs: Map<number, Sample[]>, samples: Sample[]): string | undefined {
  const status = stringOf(header.status) ?? 'started';
  if (status !== 'success') return `the log's status is ${/^\w+$/.test(status) ? status : 'unknown'}`;
  const spec = recordOf(header.eval);
  const planned = numberOf(recordOf(spec.config).epochs) ?? 1;
  if (epochs.size < planned) return `the log holds ${epochs.size} of its ${planned} epochs`;
  const total = numberOf(recordOf(header.results).total_samples) ?? 0;
  const expected = listOf(recordOf(spec.dataset).sample_ids).length || Math.floor(total / epochs.size);
  return samples.length < expected ? `the epoch holds ${samples.length} of ${expected} samples` : undefined;
}

function runsOf(header: Fields, samples: Sample[], file: SourceFile, { note }: ReadOptions): FoundRun[] {
  if (samples.length === 0) {
    throw new TercetError({
      code: 'no-answers',
      what: `The file is ${INSPECT_LOG} with no samples. Its status is ${asText(header.status ?? 'started')}.`,
      where: file.path,
      fix: 'Run the task again, to its end and without --no-log-samples.',
    });
  }
  const spec = recordOf(header.eval);
  const reducers = listOf(recordOf(spec.config).epochs_reducer);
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
    version: stringOf(recordOf(spec.packages).inspect_ai),
    title: task,
    task,
    system: systemOf(header),
    access: samples.some(({ hadTools }) => hadTools) ? ('tools' as const) : ('closed-book' as const),
    at: timeOf(spec.created),
    attempt: stringOf(spec.task_id),
    cannotShow: {},
    secrets: secretsIn([spec, header.plan]),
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

function sampleIn(value: unknown, where: string): Sample {
  if (isRecord(value) && asText(value.id) !== '' && 'input' in value) return readSample(value);
  throw damagedSource(INSPECT_LOG, 'a sample has no id or no input', where);
}

export function readInspectJson(log: Fields, file: SourceFile, options: ReadOptions): FoundRun[] {
  const samples = listOf(log.samples).map((sample) => sampleIn(sample, file.path));
  return runsOf(log, samples, file, options);
}

export function readInspectArchive(
  zip: Buffer,
  entries: Map<string, ZipEntry>,
  file: SourceFile,
  options: ReadOptions,
): FoundRun[] {
  checkSizes([...entries.values()], file.path);
  const read = ([name, entry]: [string, ZipEntry]): unknown => {
    let text: string;
    try {
      text = unpack(zip, entry).toString();
    } catch (error) {
      throw damagedSource(INSPECT_LOG, `${name} cannot be unpacked (${messageOf(error)})`, file.path);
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
    .map((entry) => sampleIn(read(entry), `${file.path}, ${entry[0]}`));
  return runsOf(header, samples, file, options);
}
