import { asList, asRecord, asText } from '../../../digest/json.js';
import { ANSWER_TOOL } from '../../1/protocols/index.js';
import { readResponses } from '../../1/protocols/responses.js';
import { addHiddenOutput, makeRequest, type Reader } from './reader.js';

export const responses: Reader = {
  readRequest(body) {
    const tools = asList(body.tools).map(asRecord);
    const format = asRecord(asRecord(body.text).format);
    return makeRequest(body, body.instructions, body.input, {
      asksForSearch: tools.some(({ type }) => asText(type).startsWith('web_search')),
      tools: tools.map(({ name }) => asText(name)),
      schema: format.schema ?? tools.find(({ name }) => name === ANSWER_TOOL)?.parameters,
    });
  },

  readReply(body) {
    const whole = readResponses(body);
    // Commentary says what the model is about to do. It may still show a search.
    const output = asList(body.output).filter((item) => asRecord(item).phase !== 'commentary');
    const { text, refusal } = readResponses({ output });
    const isBroken = output.some((item) => asRecord(item).status === 'incomplete');
    const finish = isBroken && whole.finish === 'completed' ? 'incomplete' : whole.finish;
    return addHiddenOutput({ ...whole, text, refusal, finish }, asRecord(body.usage).total_tokens);
  },
};
