import { readdir } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { readOptions } from '../../dataset/choices/cell.js';
import { type Cell, findColumn } from '../../dataset/index.js';
import { NAMES } from '../../dataset/names.js';
import { printedList } from '../../dataset/printed-lists.js';
import { asList, asNumber, asRecord, asString, asText, isRecord } from '../../digest/json.js';
import { TercetError } from '../../schema/error.js';
import { findOption, withChoices } from './choices.js';
import {
  type FoundRow,
  type FoundRun,
  groupedBy,
  type ReadOptions,
  readTime,
  type SourceFile,
  toReference,
} from './found.js';
import { damagedSource, readJsonFile } from './json.js';
import { readMessages } from './messages.js';
import { collectSampling, findSecrets } from './scrub.js';

type Fields = Record<string, unknown>;

export const LM_EVAL_SAMPLES = 'a samples file of lm-evaluation-harness';
const RESULTS = 'a results file of lm-evaluation-harness';
const SAMPLES_NAME = /^samples_(.+)_(\d{4}-\d\d-\d\dT[\d.-]+)\.jsonl(?:\.gz)?$/;
const NO_METRIC = /^(?:doc_id|doc|target|arguments|resps|filtered_resps|filter|metrics|\w+_hash)$/;

export const isLmEvalSample = (value: unknown): value is Fields =>
  isRecord(value) && 'doc_id' in value && Array.isArray(value.resps ?? value.filtered_resps);
export const isLmEvalResults = (value: unknown): boolean =>
  isRecord(value) && isRecord(value.results) && isRecord(value.configs);

/** The harness names a run's results and its samples with the same time. */
export async function samplesBeside(results: string): Promise<string[]> {
  const names = (await readdir(dirname(results))).sort();
  const own = names.filter((name) => results.endsWith(`_${SAMPLES_NAME.exec(name)?.[2]}.json`));
  if (own.length > 0) return own.map((name) => join(dirname(results), name));
  throw new TercetError({
    code: 'no-answers',
    what: `The file is ${RESULTS}. It holds totals only, and no samples file of its run is beside it.`,
    where: results,
    fix: 'Run the harness with --log_samples, and import its samples_*.jsonl.',
  });
}

async function resultsBeside(samples: string, time: string | undefined): Promise<Fields | undefined> {
  const name = time && (await readdir(dirname(samples))).find((one) => one.endsWith(`_${time}.json`));
  return name ? asRecord((await readJsonFile(join(dirname(samples), name), RESULTS)).value) : undefined;
}

/** Each request's context and continuation. Older versions wrote lists, and newer ones write objects. */
const readRequests = (sample: Fields): unknown[][] =>
  Object.values(sample.arguments ?? {}).map((request) => Object.values(request ?? {}));

/** Multiple choice by likelihood has no reply, so the answer is the choice that the metric takes. */
function chosen(sample: Fields, byLength: boolean, where: string): { answer: string; choices: string[] } {
  const requests = readRequests(sample).filter(([context], index) => index === 0 || context !== '');
  if (requests.length < 2) {
    throw new TercetError({
      code: 'no-answers',
      what: `The file is ${LM_EVAL_SAMPLES} for a task that measures likelihood, so it holds no answers.`,
      where,
      fix: 'Import a task whose output_type is generate_until or multiple_choice.',
    });
  }
  // Some tasks vary the context and keep the continuation.
  const varied = new Set(requests.map(([, continuation]) => continuation)).size > 1 ? 1 : 0;
  const choices = requests.map((request) => asText(request[varied]).trim());
  const likelihoods = choices.map((choice, index) => {
    const [likelihood] = asList(asList(sample.filtered_resps)[index]);
    return Number(likelihood) / (byLength ? choice.length : 1);
  });
  return { answer: choices[likelihoods.indexOf(Math.max(...likelihoods))] ?? '', choices };
}

/** `ranked` holds what the model chose among, where the task goes by likelihood. */
type Reply = Pick<FoundRow, 'answer' | 'reference'> & { ranked?: string[] };

function readReply(sample: Fields, where: string, scorer = ''): Reply {
  const target = asText(sample.target);
  const listed = printedList(target);
  const targets =
    Array.isArray(listed) && listed.every((one) => typeof one === 'string') ? listed : undefined;
  const replies = asList(asList(sample.resps)[0]);
  if (Array.isArray(replies[0])) {
    const { answer, choices } = chosen(sample, scorer.startsWith('acc_norm'), where);
    const named = (one: string): string => (/^\d+$/.test(one) ? (choices[Number(one)] ?? one) : one);
    return { answer, reference: toReference((targets ?? [target]).map(named)), ranked: choices };
  }
  // Of several replies to one request, as in a majority vote, the filter's pick is the answer.
  const answer = replies.length === 1 ? replies[0] : asList(sample.filtered_resps).flat()[0];
  const reference = toReference((targets ?? [target.split('\n#### ').at(-1)]).map(asText));
  return { answer: asText(answer), reference };
}

/** The options, and the places of the right ones. Tasks such as MMLU rank letters, and the document has the texts. */
function readChoices(doc: Fields, { reference, ranked }: Reply): [choices: string[], right: number[]] {
  const targets = [reference ?? []].flat();
  const listed =
    readOptions(doc[findColumn(Object.keys(doc), ['choices', 'options']) ?? ''] as Cell)?.texts ?? [];
  if (!ranked) return [listed, targets.map((target) => findOption(target, listed))];
  const right = targets.map((target) => ranked.indexOf(target));
  const letters = ranked.map(() => '');
  if (!ranked.every((text, index) => findOption(text, letters) === index)) return [ranked, right];
  return [listed.length === ranked.length ? listed : [], right];
}

/** A document has one line for each answer filter, all with the same reply. */
function readRow(lines: Fields[], where: string, scorer: string | undefined): FoundRow {
  const first = lines.find(({ filter }) => scorer?.split(',').includes(asText(filter))) ?? lines[0] ?? {};
  const doc = asRecord(first.doc);
  const prompt = readRequests(first)[0]?.[0];
  const messages = readMessages(prompt);
  const asked = asString(doc[findColumn(Object.keys(doc), NAMES.question) ?? '']);
  const scores = lines.flatMap((line) => {
    const metrics = Array.isArray(line.metrics)
      ? line.metrics.map(asText)
      : Object.keys(line).filter((key) => !NO_METRIC.test(key));
    const filter = asString(line.filter) && line.filter !== 'none' ? `,${line.filter}` : '';
    return metrics.map((metric) => [metric + filter, line[metric]]);
  });
  const reply = readReply(first, where, scorer);
  const { answer, reference } = reply;
  const question = asked ?? messages.findLast(({ role }) => role === 'user')?.content ?? asText(prompt);
  return {
    id: asText(first.doc_id),
    ...withChoices({ question, reference }, question, ...readChoices(doc, reply)),
    inline: { question: asked ?? asText(prompt), reference },
    labels: doc,
    messages,
    scores: Object.fromEntries(scores),
    answer,
  };
}

/** Older versions do not name the filter. There a document's nth line is its nth filter, if the reply is one. */
function byFilter(lines: Fields[]): Fields[][] {
  const oneReply = new Set(lines.map(({ resps }) => JSON.stringify(resps))).size === 1;
  const named = lines.map((line, index) =>
    lines.length > 1 && oneReply && !('filter' in line) ? { ...line, filter: `filter-${index + 1}` } : line,
  );
  const filters = new Set(named.map(({ filter }) => filter));
  // Anything else is a document that was answered twice, which `complete` must see.
  return filters.size === named.length ? [named] : named.map((line) => [line]);
}

function findModel(results: Fields, path: string): string | undefined {
  const folder = basename(dirname(resolve(path)));
  const named = /(?:pretrained|model)=([^,]+)/.exec(asText(asRecord(results.config).model_args))?.[1];
  return (
    asString(results.model_name) ??
    named ??
    (/^[^_].*__/.test(folder) ? folder.replaceAll('__', '/') : undefined)
  );
}

export async function readLmEval(
  values: unknown[],
  file: SourceFile,
  options: ReadOptions,
): Promise<FoundRun[]> {
  if (!values.every(isLmEvalSample)) throw damagedSource(LM_EVAL_SAMPLES, 'a line is no sample', file.path);
  const [, task, time] = SAMPLES_NAME.exec(basename(file.path)) ?? [];
  const found = await resultsBeside(file.path, time);
  if (!found)
    options.note(`${file.path} has no results file beside it, to say how many samples it should hold.`);
  const replies = asList(asList(values[0]?.resps)[0]);
  if (replies.length > 1 && typeof replies[0] === 'string') {
    const kept = "The harness grades only its filter's pick, so that is the answer, and the file is one run.";
    options.note(`${file.path} holds ${replies.length} replies to a question. ${kept}`);
  }
  const results = found ?? {};
  const config = asRecord(results.config);
  const taskConfig = asRecord(asRecord(results.configs)[task ?? '']);
  const model = findModel(results, file.path);
  const at = readTime(results.date);
  const documents = groupedBy(values, ({ doc_id }) => Number(doc_id));
  const rows = [...documents]
    .sort(([a], [b]) => a - b)
    .flatMap(([, lines]) => byFilter(lines))
    .map((lines) => ({
      ...readRow(lines, file.path, options.scorer ?? (options.score ?? options.kept)?.[0]),
      model,
      at,
    }));
  const expected =
    asNumber(asRecord(asRecord(results['n-samples'])[task ?? '']).effective) ?? Number(rows.at(-1)?.id) + 1;
  const modelArguments = asText(config.model_args)
    .split(',')
    .map((pair) => pair.split('='));
  const parameters = collectSampling(readRequests(values[0] ?? {})[0]?.[1]);
  if (asNumber(taskConfig.num_fewshot)) parameters.num_fewshot = Number(taskConfig.num_fewshot);
  if (asString(results.chat_template_sha)) parameters.chat_template = asText(results.chat_template_sha);
  return [
    {
      file: file.path,
      sha256: file.sha256,
      tool: 'lm-evaluation-harness',
      version: asString(results.lm_eval_version),
      // Greedy decoding writes the same bytes each time, so the run's own time tells a rerun from a copy.
      part: at && `run of ${at}`,
      partial:
        documents.size < expected ? `the file holds ${documents.size} of ${expected} samples` : undefined,
      title: task,
      task,
      label: model ? undefined : 'lm-eval',
      system: { model, prompt: asString(results.system_instruction), parameters },
      access: 'closed-book',
      rows,
      cannotShow: config.use_cache
        ? { fresh: 'the harness ran with a cache, and does not record its hits' }
        : {},
      secrets: findSecrets([config, Object.fromEntries(modelArguments)]),
    },
  ];
}
