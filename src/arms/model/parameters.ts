import { asNumber, asRecord } from '../../digest/json.js';
import { type Endpoint, isOpenAiApi, type ModelArm } from '../../schema/arm.js';
import type { JsonObject } from '../../schema/basics.js';
import { TercetError } from '../../schema/error.js';
import { SECRET_NAME } from '../env.js';
import { type Api, type Body, mergeBodies } from '../protocols/api.js';
import { chooseApi } from '../protocols/index.js';

const BUDGET_KEYS = ['max_tokens', 'max_completion_tokens', 'max_output_tokens'];
/** An arm's own keys, with their names in chat completions. */
const NAMED = {
  temperature: 'temperature',
  topP: 'top_p',
  seed: 'seed',
  stop: 'stop',
  reasoningEffort: 'reasoning_effort',
} as const;

type Settings = Endpoint & Partial<Pick<ModelArm, keyof typeof NAMED | 'maxOutputTokens'>>;

const listNamed = (settings: Settings): [key: string, name: string, value: unknown][] =>
  Object.entries(NAMED).flatMap(([key, name]) => {
    const value = settings[key as keyof typeof NAMED];
    return value === undefined ? [] : [[key, name, value]];
  });

/** What an arm or a gate adds to each request, under the API's own names. */
export function collectParameters(settings: Settings): JsonObject {
  const api = chooseApi(settings);
  const { parameters = {} } = settings;
  // Series have been measured with OpenAI's APIs getting these as they are written.
  const own = isOpenAiApi(api.name) ? parameters : api.translate(parameters);
  const named = Object.fromEntries(listNamed(settings).map(([, name, value]) => [name, value]));
  return mergeBodies(own, api.translate(named)) as JsonObject;
}

/** The output budget, where a request or its parameters set one. */
export function findOutputBudget(parameters: Body = {}): number | undefined {
  const budgets = [
    ...BUDGET_KEYS.map((key) => parameters[key]),
    asRecord(parameters.generationConfig).maxOutputTokens,
  ];
  return budgets.map(asNumber).find((budget) => budget !== undefined);
}

/** The parameters with a budget, unless they have their own. */
export function addBudget(api: Api, parameters: Body, budget = api.defaultBudget): Body {
  if (budget === undefined || findOutputBudget(parameters) !== undefined) return parameters;
  return mergeBodies(parameters, api.translate({ max_tokens: budget }));
}

function objection(api: Api, key: string, value: unknown): string | undefined {
  if (key === 'model') return 'Set `model` on the arm instead.';
  const isPrompt = isOpenAiApi(api.name)
    ? /^(messages|input)$/
    : /^(messages|contents|system(_?instruction)?)$/i;
  if (isPrompt.test(key)) return 'Use `system` and `prompt` instead.';
  if (key === 'stream' && value) return 'Set `stream: true` beside `model` instead.';
  if (key === 'background' && value) return 'Remove it: tercet stores whole replies.';
  if (key === 'n' && value !== 1) return 'Remove it, and raise `runs` for more samples.';
  if (SECRET_NAME.test(key) && /api|auth|secret|passw/i.test(key)) {
    return 'Parameters are published. Pass a key through `apiKeyEnv` or `headers`.';
  }
  return undefined;
}

/** Refuses what would break a request, and what the API would ignore while tercet published it as measured. */
export function checkParameters(settings: Settings, where: string): void {
  const api = chooseApi(settings);
  const { parameters = {}, headers = {}, maxOutputTokens } = settings;
  const refuse = (place: string, what: string, fix: string | undefined): void => {
    if (fix) throw new TercetError({ code: 'bad-parameter', what, where: `${where}.${place}`, fix });
  };
  // Only a judge has no `access`, and its format is translated.
  const isTranslated = (key: string): boolean => key === 'response_format' && !('access' in settings);
  const refuseIgnored = (place: string, name: string, value: unknown): void => {
    if (isOpenAiApi(api.name) || isTranslated(name)) return;
    const fix = name === 'response_format' ? 'Use `answerIn: json`.' : api.objectTo?.(name, value, headers);
    const what = `The ${api.name} API does not take "${place.replace('parameters.', '')}" like this.`;
    refuse(place, `${what} It would be published as measured.`, fix);
  };
  for (const [key, value] of Object.entries(parameters)) {
    const budget = findOutputBudget({ [key]: value });
    const twice = budget !== undefined && budget !== (maxOutputTokens ?? budget);
    const fix = twice ? 'Remove it, or `maxOutputTokens`: they disagree.' : objection(api, key, value);
    refuse(`parameters.${key}`, `The request parameter "${key}" cannot be set like this.`, fix);
    refuseIgnored(`parameters.${key}`, key, value);
  }
  for (const [key, name, value] of listNamed(settings)) refuseIgnored(key, name, value);
}
