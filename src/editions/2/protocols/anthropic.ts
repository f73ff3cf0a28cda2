import { asList, asNumber, asRecord, asString, asText } from '../../../digest/json.js';
import { ANSWER_TOOL } from '../../1/protocols/index.js';
import { addCounts, type Fields, makeRequest, type Reader, stampById } from './reader.js';

/** A tool that the provider ran, or its result. */
const isProviders = ({ type }: Fields): boolean => /._tool_(use|result)$/.test(asText(type));

const joinText = (blocks: Fields[]): string =>
  blocks.map(({ type, text }) => (type === 'text' ? asText(text) : '')).join('');

export const anthropic: Reader = {
  readRequest(body) {
    const tools = asList(body.tools).map(asRecord);
    const format = asRecord(asRecord(body.output_config).format);
    return makeRequest(body, body.system, body.messages, {
      asksForSearch: tools.some(({ type }) => /^web_(search|fetch)/.test(asText(type))),
      tools: tools.map(({ name }) => asText(name)),
      schema: format.schema ?? tools.find(({ name }) => name === ANSWER_TOOL)?.input_schema,
    });
  },

  readReply(body) {
    const blocks = asList(body.content).map(asRecord);
    const usage = asRecord(body.usage);
    const used = Object.entries(asRecord(usage.server_tool_use)).filter(([, count]) => Number(count) > 0);
    return {
      // What comes before the provider's last tool only announces it.
      text: joinText(blocks.slice(blocks.findLastIndex(isProviders) + 1)) || joinText(blocks),
      calls: blocks
        .filter(({ type }) => type === 'tool_use')
        .map(({ id, name, input }) => ({ id: asString(id), name: asText(name), arguments: asText(input) })),
      searched: [
        ...blocks.filter(isProviders).map(({ name, type }) => asText(name ?? type)),
        ...used.map(([name]) => name),
      ],
      retrieved: [],
      finish: asString(body.stop_reason),
      model: asString(body.model),
      stamp: stampById(body.id),
      usage: {
        input: addCounts(
          usage.input_tokens,
          usage.cache_read_input_tokens,
          usage.cache_creation_input_tokens,
        ),
        output: asNumber(usage.output_tokens),
      },
    };
  },
};
