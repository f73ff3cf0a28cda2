import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { asText, listOf, numberOf, recordOf, stringOf } from '../../grade/reply/reply.js';
import { TercetError } from '../../schema/error.js';
import { type FoundRow, type FoundRun, groupedBy, referenceOf, timeOf } from './found.js';
import { damagedSource, readJsonFile } from './json.js';
import { publicName, samplingOf, secretsIn } from './scrub.js';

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
function idOf(id: unknown, perturbation: unknown): string {
  const { name, seed } = recordOf(perturbation);
  return [id, name, seed].map(asText).filter(Boolean).join('-');
}

function gradesOf(entries: unknown[]): Map<string, Fields> {
  const grades = new Map<string, Fields>();
  for (const entry of entries.map(recordOf)) {
    const key = `${numberOf(entry.train_trial_index) ?? 0} ${idOf(entry.instance_id, entry.perturbation)}`;
    const stats = listOf(entry.stats)
      .map(recordOf)
      .map(({ name, mean }): [string, unknown] => [asText(recordOf(name).name), mean])
      .filter(([name]) => !NO_GRADE.test(name));
    grades.set(key, { ...grades.get(key), ...Object.fromEntries(stats) });
  }
  return grades;
}

function finishOf(state: Fields, completion: Fields): string | undefined {
  // Multiple choice asks for a letter, so a budget that ends after the letter cuts nothing off.
  if (asText(completion.text).trim() in recordOf(state.output_mapping)) return 'stop';
  const reason = stringOf(recordOf(completion.finish_reason).reason);
  if (reason && reason !== 'unknown') return reason;
  const tokens = listOf(completion.tokens).length;
  const budget = numberOf(recordOf(state.request).max_tokens);
  if (!tokens || !budget) return undefined;
  return tokens >= budget ? 'length' : 'stop';
}

function rowOf(state: Fields, grades: Map<string, Fields>): FoundRow {
  const instance = recordOf(state.instance);
  const request = recordOf(state.request);
  const result = recordOf(state.result);
  const completion = recordOf(listOf(result.completions)[0]);
  const id = idOf(instance.id, instance.perturbation);
  const right = listOf(instance.references)
    .map(recordOf)
    .filter(({ tags }) => listOf(tags).includes('correct'))
    .map(({ output }) => asText(recordOf(output).text));
  const choices = Object.entries(recordOf(state.output_mapping));
  const letters = choices.filter(([, text]) => right.includes(asText(text))).map(([letter]) => letter);
  const seconds = numberOf(result.request_time);
  const chat = listOf(request.messages).map(recordOf);
  return {
    id,
    question: [recordOf(instance.input).text, ...choices.map((pair) => pair.join('. '))]
      .map(asText)
      .join('\n'),
    reference: referenceOf([...letters, ...right]),
    labels: { split: instance.split, sub_split: instance.sub_split, ...recordOf(instance.extra_data) },
    messages:
      chat.length > 0
        ? chat.map(({ role, content }) => ({ role: asText(role), content: asText(content) }))
        : [{ role: 'user', content: asText(request.prompt) }],
    answer: asText(completion.text),
    scores: grades.get(`${numberOf(state.train_trial_index) ?? 0} ${id}`) ?? {},
    at: timeOf(result.request_datetime),
    ms: seconds === undefined ? undefined : seconds * 1000,
    finishReason: finishOf(state, completion),
    model: stringOf(request.model),
    usage: { output: listOf(completion.tokens).length || undefined },
    cached: result.cached === true,
    error: result.success ? undefined : (stringOf(result.error) ?? 'The request has no result.'),
  };
}

/** Each training trial of a run folder is a run. */
export async function readHelm(folder: string): Promise<FoundRun[]> {
  const optional = async (name: string): Promise<unknown> =>
    existsSync(join(folder, name)) ? (await readJsonFile(join(folder, name), HELM_RUN)).value : undefined;
  const { value, path, sha256 } = await readJsonFile(join(folder, HELM_STATE), HELM_RUN);
  const adapter = recordOf(recordOf(value).adapter_spec);
  const states = listOf(recordOf(value).request_states).map(recordOf);
  if (states.length === 0 || states.some(({ instance }) => !recordOf(instance).id)) {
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
  const grades = gradesOf(listOf(await optional('per_instance_stats.json')));
  const spec = recordOf(await optional('run_spec.json'));
  const task = publicName(asText(spec.name).split(':')[0] ?? '') || undefined;
  const trials = groupedBy(states, (state) => numberOf(state.train_trial_index) ?? 0);
  const splits = new Set(states.map(({ instance }) => recordOf(instance).split));
  const parameters = { ...samplingOf(adapter), examples: numberOf(adapter.max_train_instances) ?? 0 };
  return [...trials].map(([trial, own]) => ({
    file: folder,
    sha256,
    tool: 'HELM',
    part: `trial ${trial + 1}`,
    partial:
      grades.size > states.length ? `it grades ${grades.size} replies and holds ${states.length}` : undefined,
    title: task,
    task,
    system: { model: stringOf(adapter.model), prompt: stringOf(adapter.instructions), parameters },
    access: 'closed-book',
    groupBy: splits.size > 1 ? 'split' : undefined,
    rows: own.map((state) => rowOf(state, grades)),
    cannotShow: {},
    secrets: secretsIn(spec),
  }));
}
