import { asList, asNumber, asRecord, asString, asText } from '../../../digest/json.js';
import { ANSWER_TOOL } from '../../1/protocols/index.js';
import { addCounts, type Fields, makeRequest, type Reader, stampById } from './reader.js';

// The API takes its keys in either case.
const SEARCHES = /^(google_?search|url_?context|google_?maps|file_?search|retrieval|enterprise_?web)/i;
const PROVIDERS_PARTS = ['executableCode', 'codeExecutionResult', 'toolCall', 'toolResponse'];

/** An empty `groundingMetadata` comes with replies that searched nothing. */
const holdsList = (value: unknown): boolean =>
  Object.values(asRecord(value)).some((inner) => asList(inner).length > 0);

function listSearches(candidate: Fields, parts: Fields[]): string[] {
  return [
    ...['groundingMetadata', 'urlContextMetadata'].filter((sign) => holdsList(candidate[sign])),
    ...PROVIDERS_PARTS.filter((sign) => parts.some((part) => part[sign])),
  ];
}

export const gemini: Reader = {
  readRequest(body) {
    const tools = asList(body.tools).map(asRecord);
    const declared = tools.flatMap((tool) => asList(tool.functionDeclarations).map(asRecord));
    const answer = declared.find(({ name }) => name === ANSWER_TOOL);
    const config = asRecord(body.generationConfig);
    return makeRequest(body, asRecord(body.systemInstruction).parts, body.contents, {
      asksForSearch: tools.some((tool) => Object.keys(tool).some((key) => SEARCHES.test(key))),
      tools: declared.map(({ name }) => asText(name)),
      schema: config.responseJsonSchema ?? config.responseSchema ?? answer?.parametersJsonSchema,
    });
  },

  readReply(body) {
    const candidate = asRecord(asList(body.candidates)[0]);
    const parts = asList(asRecord(candidate.content).parts).map(asRecord);
    const blocked = asString(asRecord(body.promptFeedback).blockReason);
    const usage = asRecord(body.usageMetadata);
    return {
      text: parts.map(({ text, thought }) => (thought ? '' : asText(text))).join(''),
      calls: parts
        .filter((part) => part.functionCall)
        .map((part) => asRecord(part.functionCall))
        .map(({ id, name, args }) => ({ id: asString(id), name: asText(name), arguments: asText(args) })),
      searched: listSearches(candidate, parts),
      retrieved: [],
      finish: blocked ? `prompt blocked: ${blocked}` : asString(candidate.finishReason),
      model: asString(body.modelVersion),
      stamp: stampById(body.responseId),
      usage: {
        input: addCounts(usage.promptTokenCount, usage.toolUsePromptTokenCount),
        output: addCounts(usage.candidatesTokenCount, usage.thoughtsTokenCount),
      },
      hiddenOutput: asNumber(usage.thoughtsTokenCount),
    };
  },
};
