import type {
  RawContentBlockDelta,
  RawMessageStreamEvent,
} from '@anthropic-ai/sdk/resources/messages/messages';
import { asList, asRecord, asText, parseJson } from '../../digest/json.js';
import type { Body, Fold } from './api.js';

interface Block {
  whole: Body;
  /** A call's input, as far as it has come. */
  json: string;
}

function addDelta(block: Block, delta: Body): void {
  const { whole } = block;
  const type = delta.type as RawContentBlockDelta['type'];
  if (type === 'text_delta') whole.text = asText(whole.text) + asText(delta.text);
  else if (type === 'thinking_delta') whole.thinking = asText(whole.thinking) + asText(delta.thinking);
  else if (type === 'signature_delta') whole.signature = asText(whole.signature) + asText(delta.signature);
  else if (type === 'citations_delta') whole.citations = [...asList(whole.citations), delta.citation];
  else if (type === 'input_json_delta') block.json += asText(delta.partial_json);
}

/** Input that the budget cut short is no JSON, and stays text. */
const closeBlock = ({ whole, json }: Block): Body =>
  json ? { ...whole, input: parseJson(json) ?? json } : whole;

export function startAnthropicFold(): Fold {
  const blocks = new Map<unknown, Block>();
  let message: Body | undefined;
  let isStopped = false;
  let hasGap = false;
  return {
    add(event) {
      const type = event.type as RawMessageStreamEvent['type'];
      const block = blocks.get(event.index);
      if (type === 'message_start') {
        // A gateway that starts over sends a second message.
        hasGap ||= blocks.size > 0;
        message = asRecord(event.message);
      } else if (type === 'content_block_start') {
        blocks.set(event.index, { whole: asRecord(event.content_block), json: '' });
      } else if (type === 'content_block_delta') {
        if (block) addDelta(block, asRecord(event.delta));
        else hasGap = true;
      } else if (type === 'message_delta' && message) {
        const counted = Object.entries(asRecord(event.usage)).filter(([, count]) => count !== null);
        const usage = { ...asRecord(message.usage), ...Object.fromEntries(counted) };
        message = { ...message, ...asRecord(event.delta), usage };
      }
      isStopped ||= type === 'message_stop';
      return isStopped;
    },
    finish: () =>
      message && isStopped && !hasGap
        ? { ...message, content: [...blocks.values()].map(closeBlock) }
        : undefined,
  };
}
