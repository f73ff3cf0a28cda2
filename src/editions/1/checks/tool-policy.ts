import { asRecord } from '../../../digest/json.js';
import type { ArmSettings } from '../../../schema/run.js';
import type { Check, Graded } from '../../edition.js';
import { ANSWER_TOOL, isAnswerCall } from '../protocols/index.js';
import { rowsText, safeName } from './wording.js';

function findToolUse({ row, request, reply }: Graded): string | undefined {
  const call = row.calls?.[0] ?? reply.calls.find((one) => !isAnswerCall(one));
  if (call) return `called the tool ${safeName(call.name)}`;
  if (reply.searched[0]) return `shows a search (${safeName(reply.searched[0])})`;
  if (request.asksForSearch) return 'asked for a search (web_search_options)';
  return reply.retrieved.length > 0 ? 'retrieved passages' : undefined;
}

function gotTools({ row, request }: Graded, tools: ArmSettings['tools']): boolean {
  if (tools?.via === 'json') {
    const text = JSON.stringify(asRecord(row.turns?.[0]?.request ?? row.request));
    return tools.offered.length === 0 || tools.offered.some(({ name }) => text.includes(name));
  }
  return request.tools.some((name) => name !== ANSWER_TOOL);
}

export const toolPolicy: Check = {
  id: 'tool-policy',
  inspect({ arm }) {
    if (arm.access === 'closed-book') {
      return {
        row: findToolUse,
        end: ({ rows }) => `${rowsText(rows)} looked at for tool calls and searches`,
      };
    }
    // A program may bring its own tools, so only a request that tercet wrote can lack them.
    if (arm.access === 'context' || arm.kind !== 'openai') return { end: () => `access is ${arm.access}` };
    let offered = 0;
    return {
      row(graded) {
        if (gotTools(graded, arm.tools)) offered++;
        return undefined;
      },
      end({ rows }, offend) {
        if (rows > 0 && offered === 0) offend('no request offered a tool');
        return `tools were offered in ${offered} of ${rowsText(rows)}`;
      },
    };
  },
};
