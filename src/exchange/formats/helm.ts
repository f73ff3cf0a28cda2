import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { asList, asNumber, asRecord, asString, asText } from '../../digest/json.js';
import { LETTERS } from '../../schema/choices.js';
import { TercetError } from '../../schema/error.js';
import { withChoices } from './choices.js';
import { type FoundRow, type FoundRun, groupedBy, readTime, toReference } from './found.js';
import { damagedSource, readJsonFile } from './json.js';
import { collectSampling, findSecrets, publicName } from './scrub.js';

type Fields = Record<string, unknown>;

export const HELM_STATE = 'scenario_state.json';
export const HELM_FILES = [
  HELM_STATE,
  'run_spec.json',
  'scenario.json',
  'stats.json',
  'per_instance_stats.json',
];
const HELM_RUN = 'part of a HELM run';

/** HELM lists its bookkeeping among its metrics. */
const NO_GRADE = /^(?:num_|training_|finish_reason_|inference_|batch_size|prompt_truncated|max_prob|logprob)/;

/** A perturbed copy of an instance keeps its id. */
function makeId(id: unknown, perturbation: unknown): string {
  const { name, seed } = asRecord(perturbation);
  return [id, name, seed].map(asText).filter(Boolean).join('-');
}

function readGrades(entries: unknown[]): Map<string, Fields> {
  const grades = new Map<string, Fields>();
  for (const entry of entries.map(asRecord)) {
    const key = `${asNumber(entry.train_trial_index) ?? 0} ${makeId(entry.instance_id, entry.perturbation)}`;
    const stats = asList(entry.stats)
      .map(asRecord)
      .map(({ name, mean }): [string, unknown] => [asText(asRecord(name).name), mean])
      .filter(([name, mean]) => !NO_GRADE.test(name) && mean != null);
    grades.set(key, { ...grades.get(key), ...Object.fromEntries(stats) });
  }
  return grades;
}

function readFinish(state: Fields, completion: Fields): string | undefined {
  // Multiple choice asks for a letter, so a budget that ends after the letter cuts nothing off.
  if (asText(completion.text).trim() in asRecord(state.output_mapping)) return 'stop';
  const reason = asString(asRecord(completion.finish_reason).reason);
  if (reason && reason !== 'unknown') return reason;
  const tokens = asList(completion.tokens).length;
  const budget = asNumber(asRecord(state.request).max_tokens);
  if (!tokens || !budget) return undefined;
  return tokens >= budget ? 'length' : 'stop';
}

function readRow(state: Fields, grades: Map<string, Fields>): FoundRow {
  const instance = asRecord(state.instance);
  const request = asRecord(state.request);
  const result = asRecord(state.result);
  const completion = asRecord(asList(result.completions)[0]);
  const id = makeId(instance.id, instance.perturbation);
  const right = asList(instance.references)
    .map(asRecord)
    .filter(({ tags }) => asList(tags).includes('correct'))
    .map(({ output }) => asText(asRecord(output).text));
  const choices = Object.entries(asRecord(state.output_mapping));
  const letters = choices.filter(([, text]) => right.includes(asText(text))).map(([letter]) => letter);
  const asked = asText(asRecord(instance.input).text);
  const inline = {
    question: [asked, ...choices.map((pair) => pair.join('. '))].join('\n'),
    reference: toReference([...letters, ...right]),
  };
  const isLettered = choices.every(([letter], index) => letter === LETTERS[index]);
  const options = isLettered ? choices.map(([, text]) => asText(text)) : [];
  const places = letters.map((letter) => LETTERS.indexOf(letter));
  const seconds = asNumber(result.request_time);
  const chat = asList(request.messages).map(asRecord);
  return {
    id,
    ...withChoices(inline, asked, options, places),
    labels: { split: instance.split, sub_split: instance.sub_split, ...asRecord(instance.extra_data) },
    messages:
      chat.length > 0
        ? chat.map(({ role, content }) => ({ role: asText(role), content: asText(content) }))
        : [{ role: 'user', content: asText(request.prompt) }],
    answer: asText(completion.text),
    scores: grades.get(`${asNumber(state.train_trial_index) ?? 0} ${id}`) ?? {},
    at: readTime(result.request_datetime),
    ms: seconds === undefined ? undefined : seconds * 1000,
    finishReason: readFinish(state, completion),
    model: asString(request.model),
    usage: { output: asList(completion.tokens).length || undefined },
    cached: result.cached === true,
    error: result.success ? undefined : (asString(result.error) ?? 'The request has no result.'),
  };
}

/** Each training trial of a run folder is a run. */
export async function readHelm(folder: string): Promise<FoundRun[]> {
  const optional = async (name: string): Promise<unknown> =>
    existsSync(join(folder, name)) ? (await readJsonFile(join(folder, name), HELM_RUN)).value : undefined;
  const { value, path, sha256 } = await readJsonFile(join(folder, HELM_STATE), HELM_RUN);
  const adapter = asRecord(asRecord(value).adapter_spec);
  const states = asList(asRecord(value).request_states).map(asRecord);
  if (states.length === 0 || states.some(({ instance }) => !asRecord(instance).id)) {
    throw damagedSource(HELM_RUN, 'it lists no requests, or one without its instance', path);
  }
  if (/separate|language_modeling|ranking/.test(asText(adapter.method))) {
    throw new TercetError({
      code: 'no-answers',
      what: `This HELM run uses the method ${asText(adapter.method)}, which measures likelihoods and holds no answers.`,
      where: folder,
      fix: 'Import a run whose method is generation, chat or multiple_choice_joint.',
    });
  }
  const grades = readGrades(asList(await optional('per_instance_stats.json')));
  const spec = asRecord(await optional('run_spec.json'));
  const task = publicName(asText(spec.name).split(':')[0] ?? '') || undefined;
  const trials = groupedBy(states, (state) => asNumber(state.train_trial_index) ?? 0);
  const splits = new Set(states.map(({ instance }) => asRecord(instance).split));
  const parameters = { ...collectSampling(adapter), examples: asNumber(adapter.max_train_instances) ?? 0 };
  return [...trials].map(([trial, own]) => ({
    file: folder,
    sha256,
    tool: 'HELM',
    unranked: true,
    part: `trial ${trial + 1}`,
    partial:
      grades.size > states.length ? `it grades ${grades.size} replies and holds ${states.length}` : undefined,
    title: task,
    task,
    system: { model: asString(adapter.model), prompt: asString(adapter.instructions), parameters },
    access: 'closed-book',
    groupBy: splits.size > 1 ? 'split' : undefined,
    rows: own.map((state) => readRow(state, grades)),
    cannotShow: {},
    secrets: findSecrets(spec),
  }));
}
