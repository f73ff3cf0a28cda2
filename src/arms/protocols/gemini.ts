import type { Content, FunctionDeclaration, GenerationConfig, Part } from '@google/genai';
import { asList, asRecord, asString, asText } from '../../digest/json.js';
import { type Api, type Body, closeResults, type Fold, listStops, mergeBodies, splitSystem } from './api.js';

type Config = Partial<Record<keyof GenerationConfig, unknown>>;

/** What a request may hold at its top, beside what tercet writes. */
const OWN_KEYS =
  /^(generationConfig|safetySettings|tools|toolConfig|cachedContent|serviceTier|store|labels)$/;
const TRANSLATED =
  /^(max_(completion_|output_)?tokens|temperature|top_[pk]|seed|stop|reasoning_effort|(frequency|presence)_penalty)$/;

const getCandidate = (body: Body): Body => asRecord(asList(body.candidates)[0]);
const listParts = (candidate: Body): Body[] => asList(asRecord(candidate.content).parts).map(asRecord);
const isBlocked = (body: Body): boolean => Boolean(asRecord(body.promptFeedback).blockReason);

function toContent(item: object): object {
  const { role, content } = asRecord(item);
  if (typeof content !== 'string') return item;
  return { role: role === 'assistant' ? 'model' : 'user', parts: [{ text: content }] } satisfies Content;
}

/** A signature belongs to the very part that it came in, so such a part is joined to no other. */
const isPlainText = (part: Body): boolean =>
  'text' in part && Object.keys(part).every((key) => key === 'text' || key === 'thought');

function startFold(): Fold {
  const parts: Body[] = [];
  let head: Body = {};
  let candidate: Body = {};
  return {
    add(event) {
      const usageMetadata = { ...asRecord(head.usageMetadata), ...asRecord(event.usageMetadata) };
      head = { ...head, ...event, usageMetadata };
      candidate = { ...candidate, ...getCandidate(event) };
      for (const part of listParts(getCandidate(event))) {
        const last = parts.at(-1);
        if (isPlainText(part) && last && isPlainText(last) && !last.thought === !part.thought) {
          last.text = asText(last.text) + asText(part.text);
        } else if (!isPlainText(part) || part.text) parts.push(part);
      }
      return false;
    },
    finish() {
      if (!candidate.finishReason) return isBlocked(head) ? head : undefined;
      return { ...head, candidates: [{ ...candidate, content: { role: 'model', parts } }] };
    },
  };
}

export const gemini: Api = {
  name: 'gemini',
  home: {
    url: 'https://generativelanguage.googleapis.com/v1beta',
    keyVariable: 'GEMINI_API_KEY',
    urlVariable: 'GOOGLE_GEMINI_BASE_URL',
    keyHeader: 'x-goog-api-key',
  },
  findRoot(path) {
    const root = path.replace(/\/(openai|models(\/[^/]+:\w+)?)$/, '');
    return /\/v\d\w*(\/|$)/.test(root) ? root : `${root}/v1beta`;
  },
  locate(model, isStreamed) {
    const [, folder = 'models', name = ''] = /^(?:(models|tunedModels)\/)?(.*)$/s.exec(model) ?? [];
    return `/${folder}/${encodeURIComponent(name)}:${isStreamed ? 'streamGenerateContent?alt=sse' : 'generateContent'}`;
  },

  frame(_, items) {
    const { system, rest } = splitSystem(items);
    return {
      ...(system && { systemInstruction: { parts: [{ text: system }] } }),
      contents: rest.map(toContent),
    };
  },
  translate(given) {
    const generationConfig: Config = {
      maxOutputTokens: given.max_tokens ?? given.max_completion_tokens ?? given.max_output_tokens,
      temperature: given.temperature,
      topP: given.top_p,
      topK: given.top_k,
      seed: given.seed,
      stopSequences: listStops(given.stop),
      frequencyPenalty: given.frequency_penalty,
      presencePenalty: given.presence_penalty,
      thinkingConfig: { thinkingLevel: asString(given.reasoning_effort)?.toUpperCase() },
    };
    const own = Object.entries(given).filter(([key]) => !TRANSLATED.test(key));
    return mergeBodies(Object.fromEntries(own), { generationConfig });
  },
  objectTo(key, value) {
    if (key !== 'generationConfig') {
      if (OWN_KEYS.test(key) || TRANSLATED.test(key)) return undefined;
      return 'Remove it, or write it as the API does, as in `parameters: { generationConfig: { topK: 40 } }`.';
    }
    const config = asRecord(value);
    // tercet could not tell that the budget or the format was set.
    const misspelt = Object.keys(config).find((name) => name.includes('_'));
    if (misspelt) return `Write "${misspelt}" in camel case.`;
    return (config.candidateCount ?? 1) === 1 ? undefined : 'Remove `candidateCount`, and raise `runs`.';
  },
  format: (_, responseJsonSchema) => ({
    generationConfig: { responseMimeType: 'application/json', responseJsonSchema } satisfies GenerationConfig,
  }),
  hasFormat(parameters) {
    const { responseSchema, responseJsonSchema, responseMimeType } = asRecord(parameters.generationConfig);
    return Boolean(
      responseSchema ?? responseJsonSchema ?? (responseMimeType ?? 'application/json') !== 'application/json',
    );
  },
  offer(tools) {
    const functionDeclarations = tools.map(
      ({ name, description, parameters }): FunctionDeclaration => ({
        name,
        description,
        parametersJsonSchema: parameters,
      }),
    );
    return [{ functionDeclarations }];
  },
  force: (name) => ({ toolConfig: { functionCallingConfig: { mode: 'ANY', allowedFunctionNames: [name] } } }),
  forbidding: { toolConfig: { functionCallingConfig: { mode: 'NONE' } } },

  answerCalls(reply, calls, { closing }) {
    const parts = listParts(getCandidate(reply));
    const ids = parts
      .filter((part) => part.functionCall)
      .map((part) => asString(asRecord(part.functionCall).id));
    const results = closeResults(calls, closing).map(
      ({ name, result, isError }, at): Part => ({
        functionResponse: { id: ids[at], name, response: { [isError ? 'error' : 'output']: result } },
      }),
    );
    // Calls are signed, so the turn goes back untouched.
    return [
      { role: 'model', parts },
      { role: 'user', parts: results },
    ];
  },

  streaming: {},
  startFold,

  isReply: (body) => Boolean(getCandidate(body).finishReason) || isBlocked(body),
  findInnerError: (body) =>
    getCandidate(body).finishReason === 'PUP_LIMITED_DISABLED'
      ? { code: 403, message: 'The account is restricted (PUP_LIMITED_DISABLED).' }
      : undefined,
};
