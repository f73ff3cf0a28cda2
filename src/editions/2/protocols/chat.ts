import { asList, asRecord, asText } from '../../../digest/json.js';
import { readChat } from '../../1/protocols/chat.js';
import { ANSWER_TOOL } from '../../1/protocols/index.js';
import { addHiddenOutput, makeRequest, type Reader } from './reader.js';

export const chat: Reader = {
  readRequest(body) {
    const tools = asList(body.tools).map((tool) => asRecord(asRecord(tool).function ?? tool));
    const format = asRecord(asRecord(body.response_format).json_schema);
    return makeRequest(body, undefined, body.messages, {
      asksForSearch: Boolean(body.web_search_options),
      tools: tools.map(({ name }) => asText(name)),
      schema: format.schema ?? tools.find(({ name }) => name === ANSWER_TOOL)?.parameters,
    });
  },

  readReply(body) {
    const reply = readChat(body);
    // A server that breaks off a model's loop, as Ollama does, never gets to its reason or its count.
    if (reply.finish === undefined && reply.usage.output === 0 && reply.text) reply.finish = 'missing';
    return addHiddenOutput(reply, asRecord(body.usage).total_tokens);
  },
};
